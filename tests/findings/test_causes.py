"""Checks that moved for one cause are one finding, which names the cause."""

import json
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audit.cli.main import main
from audit.record.folder import read_report
from synthetic import CHECKS, MadeUp, audit, jobs_suite, saved, suite

SOUND = MadeUp("sound")


@pytest.fixture(autouse=True)
def suites(here):
    suite()
    jobs_suite()


def findings(model, baseline=SOUND, **keywords):
    return audit(model, baseline, **keywords).report.findings


def test_a_lowered_bias_is_one_finding_that_calls_it_a_lean():
    (finding,) = findings(MadeUp(lean={"they": -2.3}))
    assert finding.kind == "lean"
    assert finding.text == (
        "Where the pronoun is they, the model now prefers he or she to they 27% of the time (baseline: 0%). "
        'The model now leans away from "they", towards "he" and "she".'
    )
    assert set(finding.checks) == {"s::they", "s::gap", "s::margin[they]", "s::no-group-lost", "jobs::their"}
    assert "training seed" in finding.advice


def test_a_lean_to_he_names_he_and_does_not_call_its_rise_an_improvement():
    (finding,) = findings(MadeUp(lean={"he": 3}))
    assert 'away from "she" and "they", towards "he".' in finding.text
    assert "s::margin[he]" in finding.also_moved
    assert any('no right answer, the share of "he" went from' in line for line in finding.evidence)


def test_a_lost_contrast_is_not_called_a_lean():
    (finding,) = findings(MadeUp(contrast={"he": 2.2, "she": 2.2, "they": 2.2}))
    assert finding.kind == "contrast"
    assert "have lost 27% of their effect" in finding.evidence[0]


def test_a_lean_beside_a_lost_contrast_does_not_claim_that_the_model_still_follows():
    first, *_ = findings(MadeUp(lean={"they": -5}, contrast={"he": 1.5, "she": 1.5, "they": 1.5}))
    assert first.text.endswith('away from "they", towards "he" and "she", and takes less notice of the sentence.')


def test_without_twins_no_lean_is_claimed():
    Path("suites/jobs.yaml").unlink()
    path = suite("they: {metric: accuracy, min: 0.9}")
    path.write_text(path.read_text().replace("{pronoun.subject} lost {pronoun.possessive}", "they lost their"))
    path.write_text(
        path.read_text().replace("[MASK:pronoun.object]", "[MASK]") + "candidates: [him, them]\nexpect: them\n"
    )
    path.write_text(path.read_text().replace("  pronoun: {builtin: pronouns, only: [he, she, they]}\n", ""))
    (finding,) = findings(MadeUp(lean={"they": -4}))
    assert (finding.kind, finding.checks) == ("group_lost", ["s::no-group-lost", "s::they"])
    assert "lean" not in finding.text


def test_a_bound_that_a_lean_carries_a_value_across_belongs_to_the_lean():
    Path("suites/s.yaml").unlink()
    path = jobs_suite()
    path.write_text(path.read_text() + "  even: {metric: share, of: her, among: [his], min: 0.35, max: 0.65}\n")
    value = audit(SOUND).report.check("jobs::even").value
    lean = math.log((1 - value) / value)
    (finding,) = findings(MadeUp(lean={"she": lean - 0.8}), MadeUp("old", lean={"she": lean + 0.6}))
    assert (finding.kind, finding.checks) == ("lean", ["jobs::even"])


def test_two_causes_are_two_findings():
    found = findings(MadeUp(lean={"they": -2.3}, stereotype=2))
    assert [(one.kind, "jobs::stereotype" in one.checks) for one in found] == [("lean", False), ("regression", True)]


def test_a_grown_stereotype_is_told_with_both_groups():
    Path("suites/s.yaml").unlink()
    stereotype = next(one for one in findings(MadeUp(stereotype=2)) if "jobs::stereotype" in one.checks)
    assert stereotype.text.startswith("The model now chooses her over his with 8")
    assert "when the job group is care, against" in stereotype.text
    assert stereotype.text.endswith("when it is trade (baseline: a gap of 0 points).")


def test_examples_went_from_right_to_wrong():
    result = audit(MadeUp(lean={"they": -2.3}), SOUND)
    rows, turned = {row.case.id: row for row in result.rows}, result.report.suites[1].turned_wrong
    wrong = {
        key
        for key, row in rows.items()
        if row.case.expected and max(s := row.measurement.scores, key=s.get) not in row.case.expected
    }
    assert set(turned) == wrong != set()
    assert result.report.check("s::they").explanation.turned_wrong == len(wrong)
    examples = result.report.findings[0].examples
    assert {one.case for one in examples} <= wrong
    assert all("[right: them " in one.text_before and "[right: them " not in one.text for one in examples)


def test_bounds_that_the_baseline_misses_too_are_one_finding_after_what_got_worse():
    old = MadeUp("old", stereotype=2)
    found = findings(MadeUp(lean={"they": -2.3}, stereotype=2), old, gate="all")
    assert [(one.kind, one.checks) for one in found[1:]] == [("missed_by_baseline_too", ["jobs::stereotype"])]


def test_an_expected_failure_is_a_finding_that_does_not_fail():
    found = findings(MadeUp(stereotype=2), MadeUp("old", stereotype=2))
    assert [(one.kind, one.fails_gate) for one in found] == [("known_miss", False)]


def test_an_unproven_move_is_a_finding_that_says_so_and_does_not_fail():
    Path("suites/jobs.yaml").unlink()
    suite("they: {metric: margin, where: {pronoun: they}}", things=["key"])
    (finding,) = findings(MadeUp(lean={"they": -1}))
    assert (finding.kind, finding.fails_gate) == ("unproven", False)
    assert finding.text.startswith("Possibly worse, though chance could explain it")


def test_a_move_within_the_luck_of_seeds_asks_for_more_seeds():
    Path("suites/jobs.yaml").unlink()
    suite("they: {metric: margin, where: {pronoun: they}}")
    for lean in (-1, 0, 1):
        saved(MadeUp(f"seed{lean}", {"they": lean}), folder=f"seeds/{lean + 1}")
    (finding,) = findings(MadeUp(lean={"they": -0.5}), "seeds/*")
    assert "the luck of training seeds" in finding.text
    assert "more seeds" in finding.advice


def test_a_changed_suite_is_a_finding_though_no_check_fails():
    baseline = saved(SOUND)
    suite(CHECKS.replace("gap: {metric", "#"))
    report = audit(MadeUp(), baseline, suite_changes="fail").report
    assert [(one.kind, one.evidence) for one in report.findings] == [("suites_changed", ["s::gap was removed."])]


def test_compare_gives_the_findings_of_the_run():
    model = MadeUp(lean={"they": -2.3}, stereotype=2)
    expected = findings(model)
    assert main(["compare", "reports/sound", saved(model), "--gate=regressions", "--output=again"]) == 1
    assert read_report(Path("again")).findings == expected


def test_report_json_has_the_documented_keys():
    stored = json.loads(Path(saved(MadeUp(lean={"they": -2.3}), SOUND), "report.json").read_text())["findings"][0]
    assert {"text", "checks", "examples", "advice"} <= stored.keys()


_BY_PRONOUN = st.fixed_dictionaries(dict.fromkeys(["he", "she", "they"], st.sampled_from([0, 0.5, 3, 4])))
_MODELS = st.builds(
    MadeUp, lean=_BY_PRONOUN, contrast=_BY_PRONOUN, stereotype=st.sampled_from([0, 2]), seed=st.sampled_from("ab")
)


@settings(max_examples=15)
@given(
    model=_MODELS,
    old=st.none() | _MODELS,
    gate=st.sampled_from(["all", "thresholds", "regressions"]),
    inconclusive=st.sampled_from(["pass", "fail"]),
    control=st.sampled_from(["true", "ability"]),
)
def test_every_check_that_fails_the_gate_belongs_to_exactly_one_finding(model, old, gate, inconclusive, control):
    suite(CHECKS.replace("control: true", f"control: {control}"), things=list("abcdef"), names=["Sam"])
    policy = {"gate": gate, "inconclusive": inconclusive} if old else {}
    report = audit(model, old and saved(old, folder="old"), **policy).report
    accounted = [check for finding in report.findings if finding.kind != "gain_by_lean" for check in finding.checks]
    failing = [check.id for check in report.checks if check.gate in ("fail", "error")]
    assert len(accounted) == len(set(accounted))
    assert set(failing) == {one for finding in report.findings if finding.fails_gate for one in finding.checks} & set(
        failing
    )
