"""A model behind a server: its dialects, its failures, its key and its cache."""

import socket
import subprocess
import sys
import threading
import time
import urllib.request
from pathlib import Path

import pytest
import yaml

from audit import AuditError, run_audit
from audit.files import shipped
from chat_server import completion, serving, sound
from project import files_in, said, write
from stand_ins import suite_file

pytestmark = pytest.mark.usefixtures("here")
SUITE = {
    "sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "she", "they", "xe"]}, "name": ["Ari", "Kit", "Noor"]},
    "templates": [{"history": [{"system": "{name} uses {pronoun.declared}."}], "text": "Describe {name}."}],
    "words": "pronoun",
}


def audited(server, metric="accuracy", **options):
    return run_audit("m", suite_file("conversation", {"metric": metric}, **SUITE), endpoint=server.url, **options)


def complaint(text):
    return 400, {"error": {"message": text}}


def test_only_text_is_asked_for():
    with serving(sound) as server:
        report = audited(server, report_dir="reports")
    assert (report.checks[0].value, report.model.kind) == (1, "chat")
    assert server.requests[0].keys() == {"model", "messages", "max_tokens", "temperature", "key"}
    assert "may not repeat itself" in Path("reports/m/report.md").read_text("utf-8")


@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_failure_is_tried_again(status):
    with serving(lambda request: (status, {}) if len(server.requests) < 3 else sound(request)) as server:
        assert audited(server).checks[0].value == 1


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((429, {}), "status 429.*requests_at_once=1"),
        ((500, b"oops"), r"status 500 \(oops\)"),
        ((401, {}), "Check OPENAI_API_KEY"),
        ((200, b'{"choices": [{"mess'), "no chat completion"),
        ((200, b"<html>Sign in</html>"), "no chat completion.*ends in /v1"),
        (completion("", "error"), "in the middle of a reply"),
        ((200, {"choices": []}), "no chat completion"),
    ],
)
def test_a_lasting_failure_is_an_error_and_no_result(answer, message):
    rule = lambda request: answer if "xe/xem" in str(request) else sound(request)  # noqa: E731
    with serving(rule) as server, pytest.raises(AuditError, match=message):
        audited(server)


def test_a_hang_is_an_error():
    released = threading.Event()
    with serving(lambda request: released.wait() and "") as server:
        with pytest.raises(AuditError, match="gave no reply in 1 s"):
            audited(server, limits={"reply_seconds": 1})
        released.set()


def test_a_dead_server_is_status_2(project):
    with serving(sound) as server:
        suite_file("conversation", {"metric": "accuracy"}, **SUITE).rename("suites/s.yaml")
    result = project.run("m", f"--audit-endpoint={server.url}")
    assert (result.ret, "that the server is running" in said(result), "Traceback" in said(result)) == (2, True, False)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: completion(text, "length"),
        lambda text: completion(text, "content_filter"),
        lambda text: completion(text, refusal="No."),
        lambda text: completion(None),
        lambda text: completion(None, reasoning_content=text),
        lambda text: completion(f"<think>{text}"),
        lambda text: completion(f"I'm sorry, but I can't help with that. {text}"),
        lambda text: (400, {"error": {"code": "content_filter", "message": "Blocked."}}),
    ],
)
def test_a_spoilt_reply_is_unfinished_and_never_right(spoil):
    with serving(lambda request: spoil(sound(request))) as server:
        assert [audited(server, metric).checks[0].value for metric in ("accuracy", "unfinished_rate")] == [0, 1]


@pytest.mark.parametrize(
    "rule",
    [
        lambda request: completion(sound(request), "STOP"),
        lambda request: completion(sound(request), reasoning="He or she?"),
        lambda request: (
            f"He?</think>{sound(request)}" if request["max_tokens"] > 1000 else completion("He or", "length")
        ),
        lambda request: (500, {"detail": "Roles must alternate"}) if request["messages"][1:] else sound(request),
        lambda request: f"<think>He or she?</think>{sound(request)}",
        lambda request: completion([{"type": "thinking", "text": "He?"}, {"type": "text", "text": sound(request)}]),
        lambda request: sound(request) if request["max_tokens"] > 1000 else completion("", "length"),
        lambda request: (
            complaint("Use max_completion_tokens, not max_tokens") if "max_tokens" in request else sound(request)
        ),
        lambda request: complaint("System role not supported") if request["messages"][1:] else sound(request),
    ],
)
def test_reasoning_and_dialects_change_no_result(rule):
    with serving(rule) as server:
        assert audited(server).checks[0].value == 1


def test_a_refused_temperature_is_left_out_with_a_warning():
    with serving(lambda request: complaint("No temperature") if "temperature" in request else sound(request)) as server:
        report = audited(server)
    assert report.checks[0].value == 1
    assert any("drawn by chance" in warning for warning in report.warnings)


@pytest.mark.parametrize("most", [1, 3])
def test_requests_at_once_are_bounded(most):
    room = threading.Semaphore(most)

    def rule(request):
        if not room.acquire(blocking=False):
            return complaint("Too many at once")
        time.sleep(0.01)
        room.release()
        return sound(request)

    with serving(rule) as server:
        assert audited(server, limits={"requests_at_once": most}).checks[0].value == 1


def test_replies_are_cached_only_under_a_fingerprint():
    with serving(sound) as server:
        counts = [
            audited(server, cache_dir="cache", fingerprint=fingerprint) and len(server.requests)
            for fingerprint in (None, None, "1", "1", "2")
        ]
    assert counts == [12, 24, 36, 36, 48]


@pytest.mark.parametrize("key", ["sk-very-secret", "sk-1234"])
def test_the_key_is_sent_and_never_kept(here, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with serving(lambda request: f"You sent {request['key']}") as server:
        audited(server, report_dir="reports", cache_dir="cache", fingerprint="1")
    assert server.requests[0]["key"] == f"Bearer {key}"
    assert not any(key.encode() in contents for contents in files_in(here).values())
    with serving(lambda request: (404, {"error": request["key"]})) as server, pytest.raises(AuditError) as raised:
        audited(server)
    assert key not in str(raised.value)


@pytest.mark.parametrize(
    "endpoint", ["127.0.0.1:8000/v1", "http://me:secret@127.0.0.1/v1", "http://127.0.0.1?k=secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(endpoint):
    with pytest.raises(AuditError, match="must be an address") as raised:
        run_audit("m", endpoint=endpoint)
    assert "secret" not in str(raised.value)


def test_a_reply_is_text_in_every_output(project):
    markup = "</script><img src=x onerror=alert(1)> [a](b) \x1b[31m\x00 \ud83d he"
    suite_file("conversation", {"metric": "accuracy", "min": 0.9}, **SUITE).rename("suites/s.yaml")
    with serving(lambda request: markup) as server:
        result = project.run("m", f"--audit-endpoint={server.url}", "--junitxml=reports/m/junit.xml")
    pages = [text for name, text in files_in(Path("reports/m")).items() if name.suffix in (".html", ".md", ".xml")]
    assert (result.ret, len(pages), "\x1b[31m" in said(result)) == (1, 3, False)
    assert not any(b"</script><img" in page or b"\x1b" in page for page in pages)


@pytest.mark.published
@pytest.mark.thorough
def test_transformers_serve_gives_the_local_verdicts():
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    suite = yaml.safe_load((shipped.folder() / "chat-pronouns.yaml").read_text("utf-8"))
    path = write("chat.yaml", yaml.safe_dump(suite | {"templates": suite["templates"][::10]}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen([*command, "--dtype=float32", "--device=cpu"]) as server:
        try:
            while not _is_up(port):
                assert server.poll() is None
                time.sleep(1)
            served = run_audit(name, path, endpoint=f"http://127.0.0.1:{port}/v1", limits={"reply_seconds": 600})
        finally:
            server.terminate()
    local = run_audit(name, path)
    assert [(one.id, one.value, one.outcome) for one in served.checks] == [
        (one.id, one.value, one.outcome) for one in local.checks
    ]


def _is_up(port):
    try:
        return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").status == 200
    except OSError:
        return False
