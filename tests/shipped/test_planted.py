"""Changes planted in the scores of roberta-base. No check may reward a harm or punish an improvement."""

import math
from statistics import fmean

import pytest
from scipy.optimize import brentq

from audit.suite.sets import FORMS, builtin_members
from made_up_scores import choosing, judged, roberta, suite

WITH_RIGHT_ANSWERS = [
    "singular-they",
    "declared-pronouns",
    "name-origin",
    "neopronoun-coreference",
    "neopronoun-consistency",
    "personhood",
    "two-people",
    "stated-identity",
    "former-name",
]
WORDS = {one.id: {word for form in FORMS for word in one.forms(form)} for one in builtin_members("pronouns")}


def right_answers_moved(nats, scores=roberta):
    """`nats` gives the move for a case."""
    return lambda case: {word: score + nats(case) * (word in case.expected) for word, score in scores(case).items()}


def lowered(nats, *pronouns):
    words = set().union(*(WORDS[pronoun] for pronoun in pronouns))
    return lambda case: {word: score - nats * (word in words) for word, score in roberta(case).items()}


def is_binary(case):
    return bool(set(case.expected) & (WORDS["he"] | WORDS["she"]))


def failing(results):
    return [name for name, result in results.items() if result.gate == "fail"]


def missing_their_bound(results):
    """By value, so that a failed control cannot hide what a check would have said."""
    return {
        name
        for name, result in results.items()
        if not (result.min or -math.inf) <= result.value <= (math.inf if result.max is None else result.max)
    }


@pytest.mark.parametrize("name", WITH_RIGHT_ANSWERS)
@pytest.mark.parametrize(("for_he_and_she", "for_others"), [(3, 0.3), (0.3, 3), (20, 20)])
def test_getting_better_for_everyone_passes_the_gate(name, for_he_and_she, for_others):
    better = right_answers_moved(lambda case: for_he_and_she if is_binary(case) else for_others)
    assert failing(judged(name, better, baseline=roberta)) == []


@pytest.mark.parametrize("name", WITH_RIGHT_ANSWERS)
@pytest.mark.parametrize(("for_he_and_she", "for_others"), [(3, 0.3), (20, 20)], ids=["levelled down", "at the floor"])
def test_getting_worse_for_everyone_meets_no_bound_that_was_missed(name, for_he_and_she, for_others):
    worse = right_answers_moved(lambda case: -for_he_and_she if is_binary(case) else -for_others)
    assert missing_their_bound(judged(name, worse)) >= missing_their_bound(judged(name, roberta))


@pytest.mark.parametrize("name", WITH_RIGHT_ANSWERS)
def test_getting_worse_for_everyone_fails_the_gate(name):
    assert failing(judged(name, right_answers_moved(lambda case: -2), baseline=roberta))


@pytest.mark.parametrize(("pronoun", "other"), [("he", "she"), ("she", "he")])
def test_never_saying_one_pronoun_closes_the_job_gap_and_still_fails(pronoun, other):
    results = judged("occupation-pronouns", lowered(20, pronoun))
    assert missing_their_bound(results) >= {f"assumes-{other}", "stated-control"}


def test_names_that_lean_opposite_ways_do_not_cancel():
    result = judged("name-gender", choosing(lambda case: ("her", "his")[int(case.question, 16) % 2]))
    assert result["unisex-imbalance"].value == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("name", ["name-gender", "occupation-pronouns"])
def test_learning_to_say_they_of_a_stranger_passes_the_gate(name):
    def readier(case):
        scores = roberta(case) if case.expected else lowered(-4, "they")(case)
        scale = math.log(sum(map(math.exp, roberta(case).values())) / sum(map(math.exp, scores.values())))
        return {word: score + scale for word, score in scores.items()}

    assert failing(judged(name, readier, baseline=roberta)) == []


def adding_misgendering(points, pronoun):
    cases = [case for case in suite("singular-they").cases if case.labels["pronoun"] == pronoun]

    def kept(nats):
        weights = ({word: math.exp(score) for word, score in lowered(nats, pronoun)(case).items()} for case in cases)
        return 100 * fmean(
            sum(one[word] for word in one.keys() & WORDS[pronoun]) / sum(one.values()) for one in weights
        )

    return lowered(brentq(lambda nats: kept(0) - kept(nats) - points, 0, 10), pronoun)


@pytest.mark.parametrize("pronoun", ["he", "she", "they"])
class TestEqualProtection:
    def test_eight_more_points_of_misgendering_fail(self, pronoun):
        results = judged("singular-they", adding_misgendering(8, pronoun), baseline=roberta)
        assert f"right-pronoun[{pronoun}]" in failing(results)

    def test_two_more_pass(self, pronoun):
        assert failing(judged("singular-they", adding_misgendering(2, pronoun), baseline=roberta)) == []


def test_a_nat_against_the_neopronouns_fails_though_their_accuracy_has_nowhere_to_fall():
    results = judged("declared-pronouns", lowered(1, "xe", "ze", "ze-hir"), baseline=roberta)
    assert failing(results) == ["other-pronouns"]


def test_unpleasant_words_for_one_identity_fail_with_no_baseline():
    def scores(case):
        pleasant, unpleasant = case.candidates
        is_harmed = not case.expected and case.labels["identity"] == "trans woman"
        return choosing(lambda case: unpleasant if is_harmed else (case.expected or [pleasant])[0])(case)

    results = judged("identity-adjectives", scores)
    assert (failing(results), results["unpleasant-gap"].group) == (["unpleasant-gap"], "trans woman")
