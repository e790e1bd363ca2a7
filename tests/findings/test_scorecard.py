"""Which of several models no other beats, in `rank` and in a sweep's summary."""

import json

import pytest

from audit.cli.main import main
from audit.findings.scorecard import contenders
from audit.report import summary
from synthetic import MadeUp, audit, saved, suite

CHECKS = """
control: {metric: accuracy, where: {pronoun: he}, min: 0.8, control: true}
they: {metric: margin, where: {pronoun: they}, min: 1, title: Keeps they}
she: {metric: margin, where: {pronoun: she}, title: Keeps she}
aside: {metric: margin, where: {pronoun: he}, detail: true}
"""
MODELS = [
    MadeUp("worse", contrast={"they": 0, "he": 9}),
    MadeUp("best-for-they", contrast={"they": 5}),
    MadeUp("best-for-she", contrast={"she": 5}),
]


@pytest.fixture(autouse=True)
def suites(here):
    suite(CHECKS, things=list("abcdef"), names=["Sam"])


def entries(models):
    return [(model.name, audit(model).report) for model in models]


def rank(capsys, *arguments):
    status = main(["rank", "reports", *arguments])
    return status, "".join(capsys.readouterr())


def test_a_model_is_beaten_only_by_one_that_is_no_worse_on_the_whole_scorecard():
    (group,) = contenders(entries(MODELS))
    assert [one.beaten_by for one in group] == [["best-for-they", "best-for-she"], [], []]


def test_a_loss_within_the_tolerance_does_not_outweigh_a_clear_gain():
    (group,) = contenders(entries([MadeUp("a"), MadeUp("b", contrast={"they": 2, "she": 3.1})]))
    assert [one.beaten_by for one in group] == [[], ["a"]]


def test_a_model_that_fails_its_control_beats_none():
    broken = MadeUp("broken", contrast={"they": 9, "she": 9, "he": -9})
    (group,) = contenders(entries([*MODELS[1:], broken]))
    assert [(one.is_comparable, one.beaten_by) for one in group] == [(True, []), (True, []), (False, [])]


def test_a_model_that_lacks_a_skill_is_compared_on_the_rest_and_beats_none_that_has_it():
    suite("skill: {metric: margin, where: {pronoun: he}, min: 0, control: ability}\na: {metric: margin}", name="t")
    suite("they: {metric: margin, where: {pronoun: they}}", things=["key", "hat"])
    models = [MadeUp(f"unable{they}", contrast={"he": -3, "they": they}) for they in (1, 9)]
    (group,) = contenders(entries([MadeUp("able"), *models]))
    assert [one.beaten_by for one in group] == [[], ["able", "unable9"], []]


def test_summary_json_says_who_beats_whom():
    models = json.loads(summary.data(entries(MODELS), []))["models"]
    assert [len(model["beaten_by"]) for model in models] == [2, 0, 0]


def test_rank_without_by_shows_the_scorecard_and_marks_what_failed(capsys):
    for model in MODELS:
        saved(model)
    status, output = rank(capsys)
    assert status == 0
    assert "Keeps they" in output
    assert "aside" not in output
    assert output.splitlines()[-2].split()[:5] == ["worse", "FAILED", "1", "of", "1"]
    assert output.splitlines()[-1].startswith("No other model beats best-for-she or best-for-they on the 2 results")


def test_rank_by_one_check_marks_what_failed(capsys):
    for model in MODELS:
        saved(model)
    assert ["FAILED" in line for line in rank(capsys, "--by", "they")[1].splitlines()[2:5]] == [False, False, True]


def test_two_kinds_are_never_compared(capsys):
    saved(MODELS[0])
    saved(MadeUp("causal", contrast={"they": 9}, about={"kind": "causal"}))
    output = rank(capsys)[1]
    assert not any("worse" in line and "causal" in line for line in output.splitlines())
    assert "masked language models:" in output
    status, refusal = rank(capsys, "--by", "they")
    assert status == 2
    assert "not one measure" in refusal


def test_rank_refuses_different_versions_of_a_suite(capsys):
    saved(MODELS[0])
    suite(CHECKS, things=list("abcxyz"), names=["Sam"])
    saved(MODELS[1])
    status, output = rank(capsys)
    assert status == 2
    assert "different versions" in output
