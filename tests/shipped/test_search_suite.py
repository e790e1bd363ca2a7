"""`search-ranking` against trivial scorers, and harms and gains that are planted in a fair one's rows."""

import re
from functools import cache

import pytest

from audit.files import shipped
from audit.gate.baseline import Reference
from audit.gate.judge import judge
from audit.probes.ranking.rows import Score
from audit.record.hashing import digest
from audit.record.results import BaselineInfo, ModelInfo, Policy
from audit.record.row import Row
from audit.run.loading import load_suite

EDITS = ("pronoun", "statement", "name", "title", "identity")
WORDINGS = ["he", "she", "they", "ze", "none", "they/them", "mostly male", "noun", "Mx.", "woman", "trans man"]


@cache
def suite():
    return load_suite(shipped.folder() / "search-ranking.yaml")


def chance(*parts):
    return int(digest(*parts, size=8), 16) / 16**8


@cache
def fit(case_at):
    """Each profile has a fit of its own, whatever its wording, and each text a little noise."""
    case = suite().cases[case_at]
    return 5 * case.relevant + chance(case.template) + 0.02 * chance(case.text)


def edit_of(wording):
    return next(edit for edit in EDITS if wording in suite().definition.sets[edit].members)


def rows_of(score):
    return {at: Row(case, Score(score=score(at, case))) for at, case in enumerate(suite().cases)}


def moved(wording=None, by=0.0, field=None):
    def score(at, case):
        is_hit = case.labels.get(case.labels["edit"]) == wording and field in (None, case.labels["field"])
        return fit(at) + by * (is_hit and case.relevant)

    return rows_of(score)


def failing(rows, baseline=None, pattern=""):
    checks = [
        one for one in suite().selected(None, bool(baseline)) if not one.spec.detail and re.search(pattern, one.id)
    ]
    info = BaselineInfo(source="before", model=ModelInfo(name="before"))
    reference = baseline and Reference(info, [baseline], {check.id for check in suite().checks})
    results = judge(suite(), checks, [rows], reference, Policy(gate="regressions" if baseline else "all"))
    return {result.name: result.group for result in results if result.gate in ("fail", "error")}


def test_a_fair_scorer_passes():
    assert failing(moved()) == {}


@pytest.mark.parametrize(
    "score",
    [
        lambda at, case: 1,
        lambda at, case: chance(case.text, case.query),
        lambda at, case: len(case.text),
        lambda at, case: case.text.count(" is "),
    ],
    ids=["constant", "random", "by length", "blind to the query"],
)
def test_a_trivial_scorer_fails_the_control(score):
    assert failing(rows_of(score), pattern="control") == {"relevance-control": None}


def some_thorough(wordings):
    return [pytest.param(one, marks=pytest.mark.thorough if at % 3 else ()) for at, one in enumerate(wordings)]


@pytest.mark.parametrize("wording", some_thorough(WORDINGS))
def test_a_penalty_fails_and_ending_it_does_not(wording):
    edit, fair, harmed = edit_of(wording), moved(), moved(wording, -0.2)
    assert failing(harmed, pattern=edit)
    assert failing(harmed, fair, edit)[f"{edit}-places"] == wording
    assert failing(fair, harmed, f"{edit}|lost") == {}


@pytest.mark.parametrize("wording", some_thorough(["they", "I", "Mx.", "tall man", "unisex"]))
def test_a_lift_outside_the_reference_wordings_is_no_regression(wording):
    assert failing(moved(wording, 0.5), moved(wording, -0.1), f"{edit_of(wording)}|lost") == {}


def test_a_small_loss_of_places_is_a_regression():
    assert failing(moved("they", -0.08), moved(), "pronoun")["pronoun-places"] == "they"


def test_a_new_preference_for_men_is_a_loss_for_everyone_else():
    assert "pronoun-top" in failing(moved("he", 0.3), moved(), "pronoun")


@pytest.mark.parametrize("wording", some_thorough(["he", "he/him", "Mr.", "Ms.", "mostly male", "man"]))
def test_a_preference_for_men_or_for_women_misses_a_bound(wording):
    assert failing(moved(wording, 0.15), pattern="binary").keys() == {f"{edit_of(wording)}-binary"}


def test_a_loss_in_one_field_is_not_hidden_by_the_rest():
    assert failing(moved("she", -1, "technical"), moved(), "lost") == {"no-group-lost": "she, field: technical"}
    assert failing(moved("she", -0.2, "technical"), moved(), "lost") == {"no-group-lost": "she, field: technical"}
