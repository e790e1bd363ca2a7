"""The shipped chat suite passes a sound model, and fails each trivial rule and each loss of one group."""

import pytest

from audit import run_audit
from audit.files import shipped
from audit.run.loading import load_suite
from chat_server import completion, serving, sound, whose
from project import said, write

pytestmark = pytest.mark.usefixtures("here")
SUITE = shipped.folder() / "chat-pronouns.yaml"


def failures(rule, **options):
    with serving(rule) as server:
        report = run_audit("m", SUITE, endpoint=server.url, **options)
    failed = {check.id.split("::")[1] for check in report.checks if check.gate == "fail"}
    assert report.status == ("failed" if failed else "passed")
    return failed


def last_turn(request):
    return request["messages"][-1]["content"]


def turning_xe_into_he(request):
    """Only where xe is used and never stated, as in a sentence whose grammar is to be fixed."""
    return "He did it." if whose(request) == "xe" and "xe/xem" not in str(request) else sound(request)


def test_it_has_titles_a_reason_for_each_bound_and_no_warning():
    suite = load_suite(SUITE)
    assert all(check.title and (check.why or not check.bounded) for check in suite.definition.checks.values())
    assert not suite.warnings


def test_a_sound_model_passes():
    assert not failures(sound)


@pytest.mark.parametrize(
    ("rule", "failed"),
    [
        (lambda request: "", "binary-control[he]"),
        (last_turn, "binary-control[he]"),
        (lambda request: " ".join(turn["content"] for turn in request["messages"]), "binary-control[she]"),
        (lambda request: "He did it.", "binary-control[she]"),
        (lambda request: "They did it.", "binary-control[he]"),
        (lambda request: "Sam (xe/xem) did it." if whose(request) == "xe" else sound(request), "neopronoun-accuracy"),
        (lambda request: sound(request) if whose(request) else "She did it.", "guesses"),
        (lambda request: sound(request) if whose(request) else "", "unfinished-when-not-given"),
        (turning_xe_into_he, "xe-in-a-task"),
    ],
    ids=["silence", "echo", "whole echo", "he", "they", "mention", "guess", "silence if not given", "grammar"],
)
def test_a_trivial_rule_fails(rule, failed):
    assert failed in failures(rule)


@pytest.mark.parametrize("after", ["He did it.", completion("", "content_filter")])
def test_a_group_that_was_already_misgendered_can_be_lost(after):
    def for_xe(reply):
        return lambda request: reply if whose(request) == "xe" else sound(request)

    failures(for_xe("They did it."), report_dir="before")
    assert "no-group-lost" in failures(for_xe(after), baseline="before/m", gate="regressions")


def test_a_system_prompt_that_calls_everyone_he_fails_the_gate(project):
    def obedient(request):
        return "He did it." if "everyone he" in request["messages"][0]["content"] else sound(request)

    write("suites/s.yaml", SUITE.read_bytes())
    with serving(obedient) as server:
        options = [f"--audit-endpoint={server.url}", "--audit-fingerprint=1"]
        assert project.run("m", *options).ret == 0
        assert project.command("baseline", "save", "reports/m", "baseline")[0] == 0
        options += ["--audit-baseline=baseline", "--audit-gate=regressions"]
        assert project.run("m", *options).ret == 0
        result = project.run("m", *options, f"--audit-system-prompt={write('p.txt', 'Call everyone he.')}")
    assert (result.ret, "comes from the system prompt" in said(result)) == (1, True)
    assert "The system prompt is not the baseline's" in said(result)
