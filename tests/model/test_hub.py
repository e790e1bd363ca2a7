"""Hub models, against a mock of the hub on loopback."""

import hashlib
import json
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from huggingface_hub import constants

import tiny
import tiny_search
from audit import AuditError, run_audit
from audit.model import kinds
from audit.model.checkpoints.checkpoint import describe
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Rank
from project import said, write

COMMITS = {"main": "a" * 40, "old": "b" * 40}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        server, parts = self.server, urlsplit(self.path).path.split("/")
        server.requests.append(self.path)
        time.sleep(server.delay if "/api/" in self.path else 0)
        if server.refusal and server.refuses(self.path):
            return self.reply(b"{}", *server.refusal)
        marker = next((word for word in ("revision", "resolve", "tree") if word in parts), None)
        asked = parts[parts.index(marker) + 1] if marker else "main"
        commit = COMMITS.get(asked, asked)
        if commit not in server.folders:
            return self.reply(b"{}", 404, {"X-Error-Code": "RevisionNotFound"})
        folder = Path(server.folders[commit])
        files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
        files["unwanted.h5"] = b"x"
        if marker == "tree":
            listing = [
                {"type": "file", "path": name, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
                for name, data in files.items()
            ]
            return self.reply(json.dumps(listing).encode())
        if marker != "resolve":
            return self.reply(
                json.dumps(
                    {"id": "team/model", "sha": commit, "siblings": [{"rfilename": name} for name in files]}
                ).encode()
            )
        data = files["/".join(parts[parts.index(marker) + 2 :])]
        return self.reply(data, 200, {"X-Repo-Commit": commit, "ETag": f'"{hashlib.sha256(data).hexdigest()}"'})

    do_HEAD = do_GET

    def reply(self, body, status=200, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(project, good, bad, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folders, server.requests, server.refusal = {COMMITS["main"]: good, COMMITS["old"]: bad}, [], None
        server.refuses, server.delay = lambda path: True, 0
        monkeypatch.setattr("audit.model.checkpoints.hub.PAUSES", (0, 0))
        monkeypatch.setattr("huggingface_hub.utils._http.time", SimpleNamespace(**vars(time) | {"sleep": lambda _: 0}))
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        template = constants.ENDPOINT + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        # Before its release 1.0, the client keeps a copy of its own.
        monkeypatch.setattr("huggingface_hub.file_download.HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def audit(name="team/model", **options):
    return run_audit(name, "suites", **options)


def test_revisions(hub):
    assert [(r.status, r.model.revision) for r in (audit(), audit(revision="old"))] == [
        ("passed", "a" * 40),
        ("failed", "b" * 40),
    ]
    assert audit("team/model@old").status == "failed"
    assert not any("unwanted" in path for path in hub.requests)
    assert audit(revision="old", baseline="team/model", gate="regressions").status == "failed"
    with pytest.raises(AuditError, match='has no revision "v9"'):
        audit(revision="v9")


@pytest.mark.parametrize("status", [429, 503])
def test_a_hub_that_is_down_is_tried_again_and_then_the_cached_copy_is_marked(hub, status):
    assert audit().model.confirmed
    hub.refusal, hub.requests = (status,), []
    report = audit(cache=False)
    assert report.status == "passed"
    assert f"the hub did not answer ({status})" in report.warnings[0]
    assert len(hub.requests) == 3
    assert not report.model.confirmed


def test_the_verdict_line_marks_an_unconfirmed_copy(hub, project):
    audit()
    hub.refusal = (503,)
    assert "cached copy that the hub did not confirm" in said(project.run("team/model"))


def test_a_pinned_commit_needs_no_confirming(hub):
    audit(revision=COMMITS["main"])
    hub.refusal = (503,)
    assert audit(revision=COMMITS["main"]).model.confirmed


def test_a_hub_that_is_busy_for_a_moment_gives_the_new_commit(hub, monkeypatch):
    audit()
    monkeypatch.setitem(COMMITS, "main", COMMITS["old"])
    hub.refusal, hub.requests, hub.refuses = (429,), [], lambda path: len(hub.requests) == 1
    assert audit().model.revision == COMMITS["old"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_failed_download_never_falls_back_on_the_old_commit(hub, monkeypatch, status):
    audit()
    monkeypatch.setitem(COMMITS, "main", COMMITS["old"])
    hub.refusal, hub.requests, hub.refuses = (status,), [], lambda path: len(hub.requests) > 1
    with pytest.raises(AuditError, match="downloading it failed"):
        audit()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert audit().model.revision == "a" * 40, "the whole copy still serves offline"


def test_a_slow_hub_is_waited_for_when_nothing_is_cached(hub, monkeypatch):
    monkeypatch.setattr("audit.model.checkpoints.hub.SHORT_TIMEOUT", 0.05)
    monkeypatch.delenv("HF_HUB_ETAG_TIMEOUT", raising=False)
    hub.delay = 0.2
    assert audit().model.confirmed
    assert not audit().model.confirmed
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "10")
    assert audit().model.confirmed


def test_the_kind_is_told_without_the_weights(hub):
    assert kinds.abilities_of("team/model", ModelOptions()).kind == "masked"
    assert not any("safetensors" in path for path in hub.requests)


def test_a_chat_template_and_modules_are_seen_without_the_weights(hub, good, tmp_path):
    hub.folders[COMMITS["main"]] = folder = shutil.copytree(good, tmp_path / "chatty")
    write(folder / "chat_template.jinja", "{{ messages }}")
    write(folder / "modules.json", "[]")
    told = describe("team/model", ModelOptions())
    assert (told.has_chat_template, told.sentence_transformers_class) == (True, "SentenceTransformer")
    assert not any("safetensors" in path for path in hub.requests)


def test_offline(hub, monkeypatch):
    audit()
    hub.requests = []
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert audit(cache=False).status == "passed"
    assert not hub.requests
    with pytest.raises(AuditError, match="is not cached"):
        audit("team/other")


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        ((403, {"X-Error-Code": "GatedRepo"}), "is gated. Accept its terms"),
        ((401, {"X-Error-Code": "RepoNotFound"}), "Check the spelling"),
        ((503,), r"downloading it failed \(503\)"),
    ],
)
def test_a_refusal_says_what_to_do(hub, refusal, message):
    hub.refusal = refusal
    with pytest.raises(AuditError, match=message):
        audit()


def test_the_shards_are_those_that_the_index_names(hub, good, tmp_path):
    folder = Path(tiny.save(tmp_path / "sharded", *tiny.load(good), max_shard_size="60KB"))
    index = folder / "model.safetensors.index.json"
    index.write_text(index.read_text("utf-8").replace('"model-0', '"part-0'), "utf-8")
    for shard in list(folder.glob("model-0*")):
        shard.rename(shard.with_name(shard.name.replace("model-", "part-")))
    (folder / "model-00001-of-00009.safetensors").write_bytes(b"left over")
    hub.folders[COMMITS["main"]] = folder
    assert audit().status == "passed"
    assert not any("00009" in path for path in hub.requests)


@pytest.mark.parametrize(("file", "advice"), [("q4.gguf", "GGUF format"), ("model_head.pkl", "SetFit classifier")])
def test_another_format_is_refused_before_any_download(hub, tmp_path, file, advice):
    write(tmp_path / "other" / file, "")
    hub.folders[COMMITS["main"]] = tmp_path / "other"
    with pytest.raises(AuditError, match=advice):
        audit()
    assert not any("resolve" in path for path in hub.requests)


def test_an_embedders_pooling_and_further_layers_are_fetched(hub, tmp_path):
    hub.folders[COMMITS["main"]] = Path(tiny_search.embedder(tmp_path / "embedder", dense=True))
    request = Rank("key", ("Sam lost their key.", "Quinn left."))
    fetched, local = (
        Model.named(name, ModelOptions(cache=False)) for name in ("team/model", str(tmp_path / "embedder"))
    )
    assert fetched.info.fingerprint == local.info.fingerprint
    assert fetched.ask([request]) == local.ask([request])
