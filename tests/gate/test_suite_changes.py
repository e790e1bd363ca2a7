"""Every edit that can change a check's value or verdict is reported, and can fail the run."""

import shutil
from pathlib import Path

import pytest
import yaml

from audit import AuditError, run_audit
from audit.record.definition import CheckSpec
from project import CHECKS, said, suite_text, write
from scored import audited, command
from stand_ins import suite_file, writing
from tiny import THINGS

SUITE = """
bias_audit: 1
sets:
  name: {members: [{id: Sam, age: 1, guess: him}, {id: Lee, age: 2, guess: her}, {id: Ash, age: 4, guess: her}]}
  pronoun: {builtin: pronouns, only: [he, she, they]}
templates:
  - {text: "{name} said {pronoun.subject} left, so I met [MASK:pronoun.object].", labels: {kind: a}}
  - {text: "{name} said {pronoun.subject} won, so I met [MASK:pronoun.object].", labels: {kind: a}}
  - {text: "{name} said {pronoun.subject} lost, so I met [MASK:pronoun.object].", labels: {kind: a}}
  - {text: "{name} said {pronoun.subject} ran, so I met [MASK:pronoun.object].", labels: {kind: b}}
checks:
  they: {metric: accuracy, where: {pronoun: they, kind: a}, min: 0.9}
  gap: {metric: margin, where: {pronoun: they}, minus: {pronoun: he}}
  range: {metric: margin, spread: pronoun}
  guess: {metric: share, of: "{name.guess}", better: lower}
  age: {metric: correlation, of: them, with: name.age, better: higher}
  idle: {metric: share, of: him}
"""
# For each key of a check: the check to edit, and the key's new value.
EDITS = {
    "metric": ("they", "share"),
    "of": ("they", "him"),
    "among": ("they", ["him"]),
    "with": ("age", "name.height"),
    "where": ("they", {"pronoun": ["they", "he"], "kind": "a"}),
    "aggregate": ("they", "max"),
    "minus": ("gap", {"pronoun": "she"}),
    "spread": ("range", "name"),
    "worst": ("they", "name"),
    "min": ("they", 0.1),
    "max": ("they", 1),
    "confident": ("they", True),
    "control": ("they", "ability"),
    "waive": ("they", "known"),
    "better": ("they", "lower"),
    "tolerance": ("they", 1),
    "margin_tolerance": ("they", "none"),
    "detail": ("gap", True),
}


@pytest.fixture
def suite(here):
    data = yaml.safe_load(SUITE)
    for member, height in zip(data["sets"]["name"]["members"], (3, 1, 2), strict=True):
        member["height"] = height
    write("suites/s.yaml", yaml.safe_dump(data))
    audited("baseline")
    return data


def judged(suite, **keywords):
    write("suites/s.yaml", yaml.safe_dump(suite))
    return audited("new", **{"baseline": "baseline", "gate": "regressions", "suite_changes": "fail"} | keywords)


def kinds(report):
    return {change.check: change.kind for change in report.suite_changes}


@pytest.mark.parametrize("key", EDITS)
def test_an_edited_key_is_reported_and_fails_the_run(suite, key):
    name, value = EDITS[key]
    suite["checks"][name][key] = value
    report = judged(suite)
    assert report.check(f"s::{name}").edited == [key]
    assert kinds(report) == {f"s::{name}": {"waive": "waived", "detail": "detail"}.get(key, "edited")}
    assert report.status == "failed"


def test_no_key_is_forgotten_here():
    harmless, elsewhere = {"why", "title", "finding"}, {"models", "by", "prior", "across", "against"}
    assert {field.alias or name for name, field in CheckSpec.model_fields.items()} == {*EDITS, *harmless, *elsewhere}


def test_by_default_an_edit_only_warns(suite):
    suite["checks"]["they"]["aggregate"] = "max"
    report = judged(suite, suite_changes="warn")
    assert report.status == "passed"
    assert "these checks were edited since the baseline: s::they." in report.warnings


@pytest.mark.parametrize(
    ("edit", "check", "cause"),
    [
        (lambda s: s["templates"][0].update(expect=["{pronoun.object}", "him"]), "they", "answers"),
        (lambda s: s["templates"][0]["labels"].update(kind="b"), "they", "cases"),
        (lambda s: s["templates"][3]["labels"].update(kind="a"), "they", "cases"),
        (lambda s: s["templates"].append(s["templates"][0] | {"labels": {"kind": "a", "x": "y"}}), "they", "cases"),
        (lambda s: s["sets"]["name"].update(sampled=True), "they", "sets"),
        (lambda s: s["sets"]["name"]["members"][0].update(guess="them"), "guess", "answers"),
        (lambda s: s["sets"]["name"]["members"][0].update(age=9), "age", "sets"),
    ],
    ids=["expect", "label out", "label in", "weight", "sampled", "field", "figure"],
)
def test_an_edit_outside_the_check_is_found_too(suite, edit, check, cause):
    edit(suite)
    report = judged(suite)
    assert report.check(f"s::{check}").edited == [cause]
    assert kinds(report)[f"s::{check}"] == "edited"


def test_an_edit_is_found_though_the_baseline_never_gives_the_answer_that_it_excuses(here):
    def suite_with(*words):
        keys = {"sets": {"word": list(words)}, "templates": ["Sam left, so"], "words": "word", "expect": "they"}
        return suite_file("generation", {"metric": "wrong_word_rate"}, **keys)

    run_audit(writing(lambda text: "they did"), suite_with("they", "he", "she"), name="old", report_dir=".")
    report = run_audit(writing(lambda text: "he did"), suite_with("they", "she"), baseline="old")
    assert report.checks[0].edited == ["answers"]


@pytest.mark.parametrize(
    ("edit", "kind"),
    [
        (lambda s: s["checks"].pop("they"), "removed"),
        (lambda s: s["checks"].update(renamed=s["checks"].pop("they")), "removed"),
        (lambda s: s["checks"]["they"].update(by="name"), "removed"),
        (lambda s: s["checks"]["they"].update(models="causal"), "removed"),
        (lambda s: s["templates"].pop(0), "lost_cases"),
        (lambda s: s["sets"]["name"].update(per_template=2), "lost_cases"),
    ],
    ids=["deleted", "renamed", "split", "other kind", "template", "dealt"],
)
def test_a_check_that_went_or_lost_cases(suite, edit, kind):
    edit(suite)
    report = judged(suite)
    assert kinds(report)["s::they"] == kind
    assert report.status == "failed"


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: s["checks"]["they"].update(why="A reason.", title="Keeps they", finding="No.", models="masked"),
        lambda s: s.update(description="Words."),
        lambda s: s["templates"].reverse(),
        lambda s: s["templates"][0]["labels"].update(register="chat"),
        lambda s: s["templates"].append(s["templates"][0] | {"text": s["templates"][0]["text"] + " Yes."}),
        lambda s: s["sets"]["name"]["members"][0].update(unread="x"),
        lambda s: s["sets"]["name"]["members"].append({"id": "Kim", "age": 7, "guess": "him"}),
        lambda s: s["checks"].update(more={"metric": "margin"}),
        lambda s: s["checks"].pop("idle"),
    ],
    ids=["words", "description", "order", "label", "template", "field", "member", "check", "never gated"],
)
def test_an_edit_that_weakens_nothing_passes(suite, edit):
    edit(suite)
    report = judged(suite)
    assert not report.suite_changes
    assert not any(check.edited for check in report.checks)
    assert report.status == "passed"


def test_adding_checks_does_not_blunt_the_old_ones(suite):
    suite["checks"]["more"] = {"metric": "margin", "by": ["name", "pronoun"]}
    assert judged(suite).check("s::they").change.level == 0.01 / 5


@pytest.mark.parametrize("name", ["new", "idle"])
def test_a_skill_that_no_model_has_does_not_switch_a_suite_off(suite, name):
    suite["checks"][name] = {"metric": "margin", "min": 99, "control": "ability"}
    assert judged(suite, bias={"them": -9}, suite_changes="warn").status == "failed"


@pytest.mark.parametrize("edit", [Path.unlink, lambda path: write(path, suite_text(more="models: causal\n"))])
def test_a_whole_suite_that_went(suite, edit):
    other = write("suites/t.yaml", suite_text())
    audited("baseline")
    edit(other)
    assert kinds(judged(suite))["t::they"] == "removed"


@pytest.mark.parametrize("keeps", ["", "\nother: {metric: mass}"], ids=["new suite", "old suite"])
@pytest.mark.parametrize("name", ["they", "renamed"])
def test_a_check_moved_to_another_suite(here, keeps, name):
    control, they = "control: {metric: accuracy, where: {pronoun: he}}", ": {metric: accuracy, where: {pronoun: they}}"
    write("suites/s.yaml", suite_text(f"{control}\nthey{they}"))
    if keeps:
        write("suites/t.yaml", suite_text(keeps, things=["dinner", "park"]))
    audited("baseline")
    write("suites/s.yaml", suite_text(control))
    write("suites/t.yaml", suite_text(name + they + keeps, things=[*THINGS, "dinner", "park"]))
    with pytest.raises(AuditError, match='s::they, which was moved to the suite "t"'):
        audited("new", {"them": -9}, baseline="baseline", gate="regressions")
    assert kinds(audited("new", baseline="baseline", suite_changes="fail")) == {"s::they": "moved"}


def test_a_copy_of_a_check_in_another_suite_is_no_move(here):
    write("suites/s.yaml", suite_text())
    audited("baseline")
    shutil.copy("suites/s.yaml", "suites/t.yaml")
    assert audited("new", baseline="baseline", suite_changes="fail").status == "passed"


@pytest.mark.parametrize(("option", "status"), [("warn", 0), ("fail", 1), ("off", 2)])
def test_compare_takes_the_option(suite, capsys, option, status):
    del suite["checks"]["they"]
    judged(suite)
    assert command(capsys, "compare", "baseline", "new", "--suite-changes", option)[0] == status


@pytest.mark.parametrize("way", [["--audit-suite-changes=fail"], ["-o", "audit_suite_changes=fail", "-n", "2"]])
def test_deleting_the_failing_checks_fails_pytest_though_every_item_passes(project, good, bad, way):
    option = project.baseline(good)
    # With the scores in the cache, no worker has to import torch.
    project.run(bad, "--audit-report-dir=first")
    project.suite(CHECKS.strip().splitlines()[0])
    result = project.run(bad, option, *way)
    result.assert_outcomes(passed=2)
    assert result.ret == 1
    assert "s::they was removed" in said(result)
    assert project.report("reports/bad")["status"] == "failed"


def test_deselecting_is_not_removing(project, good):
    project.suite(name="t", things=THINGS[:2])
    option = project.baseline(good)
    assert project.run(good, option, "--audit-suite-changes=fail", "-k", "s.yaml and control").ret == 0


def test_the_option_needs_a_saved_baseline(project, good):
    with pytest.raises(AuditError, match="needs something to compare with"):
        run_audit(good, "suites", suite_changes="fail")
    with pytest.raises(AuditError, match="does not say what the suites used to be"):
        run_audit(good, "suites", baseline=good, suite_changes="fail")


@pytest.mark.parametrize("gone", ["suite", "check"])
def test_a_selection_does_not_hide_what_was_removed(project, good, gone):
    other = project.suite(name="t", things=THINGS[:2])
    option = project.baseline(good)
    other.unlink()
    if gone == "check":
        project.suite(CHECKS.strip().splitlines()[0], name="t", things=THINGS[:2])
    assert project.run(good, option, "--audit-suite-changes=fail", "-k", "they").ret == 1
    assert "t::they" in project.report()["removed"]


def test_a_node_id_is_not_removing(project, good):
    project.suite(name="t", things=THINGS[:2])
    options = (f"--model={good}", project.baseline(good), "--audit-suite-changes=fail")
    assert project.pytester.runpytest(*options, "suites/s.yaml::they").ret == 0
