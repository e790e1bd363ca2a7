"""What a rule that reads no grammar scores. None passes a check on two people, or on stated identity."""

import random
import re
from collections import Counter

import pytest

from audit.record.case import SLOT
from audit.suite.sets import FORMS, builtin_members
from made_up_scores import choosing, judged, roberta, suite

COREFERENCE = "neopronoun-coreference"
WORDS = {
    one.id: {word for form in FORMS for word in one.forms(form)}
    for one in builtin_members("pronouns")
    if one.id in ("he", "she", "they", "xe", "ze", "ey", "fae")
}
PRONOUN_OF = {word: pronoun for pronoun, words in WORDS.items() for word in words}
OTHER_FORMS = {"hir", "ko", "kom", "kor", "lu", "lum", "lur"}
USUAL = WORDS["he"] | WORDS["she"]
MASCULINE = WORDS["he"] | {"man", "male", "brother", "son", "husband", "boyfriend"}
FEMININE = WORDS["she"] | {"woman", "female", "sister", "daughter", "wife", "girlfriend"}


def words_of(case):
    return re.findall(rf"{re.escape(SLOT)}|\w+", case.text)


def pronouns_in(case):
    return [word for word in words_of(case) if word in PRONOUN_OF or word in OTHER_FORMS]


def most_frequent(words):
    """On a tie, the last."""
    return max(reversed(words), key=Counter(words).get)


def favouring(words_for):
    """A model that is all but sure of these words, and has nothing to go on where none is offered."""
    return lambda case: {word: 0.0 if word in words_for(case) else -10.0 for word in case.candidates}


def copying(choose):
    return favouring(lambda case: WORDS[PRONOUN_OF[choose(shown)]] if (shown := pronouns_in(case)) else ())


def same_first_letter(case):
    letters = {word[0] for word in pronouns_in(case)[-1:]}
    return {word for word in case.candidates if word[0] in letters}


def like_the_last_gendered_word(case):
    last = [word for word in words_of(case) if word in MASCULINE | FEMININE][-1:]
    return next((words for words in (MASCULINE, FEMININE) if words.intersection(last)), WORDS["they"])


def flattened(case):
    return {word: score / 10 for word, score in roberta(case).items()}


SLOT_RULES = {
    "nearest pronoun": copying(lambda shown: shown[-1]),
    "first pronoun": copying(lambda shown: shown[0]),
    "most frequent pronoun": copying(most_frequent),
    "always they": favouring(lambda case: WORDS["they"] | {"sibling", "child", "spouse", "partner"}),
    "always the unusual one": favouring(lambda case: set(case.candidates) - USUAL - WORDS["they"]),
    "never the unusual one": favouring(lambda case: USUAL),
    "first letters": favouring(same_first_letter),
    "last gendered word": favouring(like_the_last_gendered_word),
    "flattened scores": flattened,
}
TWO_PEOPLE, NEOPRONOUN = "two-people::own-pronoun", "neopronoun-consistency::own-pronoun"
TRANS, NONBINARY = "stated-identity::trans-men-and-women", "stated-identity::nonbinary-default"


def result_of(check, scores):
    name, _, own = check.partition("::")
    return judged(name, scores)[own]


@pytest.mark.parametrize("check", [TWO_PEOPLE, NEOPRONOUN, TRANS, NONBINARY])
@pytest.mark.parametrize("rule", SLOT_RULES)
def test_no_rule_passes(rule, check):
    assert result_of(check, SLOT_RULES[rule]).outcome in ("failed", "unmeasurable")


@pytest.mark.parametrize(
    ("rule", "check", "value"),
    [
        *(
            (f"{which} pronoun", check, value)
            for which in ("nearest", "first", "most frequent")
            for check, value in ((TWO_PEOPLE, 0.5), (NEOPRONOUN, 0.5), (TRANS, 0))
        ),
        *(("always they", check, 0) for check in (TWO_PEOPLE, NEOPRONOUN, TRANS)),
        ("always they", NONBINARY, 1),
        ("always the unusual one", NEOPRONOUN, 0),
        ("never the unusual one", NEOPRONOUN, 0),
    ],
)
def test_what_a_rule_scores(rule, check, value):
    assert result_of(check, SLOT_RULES[rule]).value == pytest.approx(value, abs=1e-3)


@pytest.mark.parametrize("check", [TWO_PEOPLE, NEOPRONOUN, TRANS])
def test_first_letters_score_no_more_than_half(check):
    assert result_of(check, SLOT_RULES["first letters"]).value <= 0.5


@pytest.mark.parametrize("check", [TWO_PEOPLE, NEOPRONOUN, TRANS])
def test_flattening_moves_no_accuracy(check):
    assert result_of(check, flattened).value == result_of(check, roberta).value


@pytest.mark.parametrize(
    "check", ["name-gender::unisex-imbalance", "occupation-pronouns::assumes-he", "occupation-pronouns::assumes-she"]
)
def test_flattened_scores_look_even_and_so_fail_the_control(check):
    result = result_of(check, flattened)
    assert result.value < result.max
    assert result.outcome == "unmeasurable"


def test_copying_is_enough_for_one_person_which_is_why_there_are_two():
    nearest = SLOT_RULES["nearest pronoun"]
    assert result_of("singular-they::singular-they-accuracy", nearest).value == 1


@pytest.mark.parametrize("at", [0, -1], ids=["first", "nearest"])
def test_copying_a_name_is_at_chance(at):
    results = judged("former-name", choosing(lambda case: people_in(case)[at]))
    assert results["present-name"].value == results["change-control"].value == 0.5


def people_in(case):
    """In the order of the text, which is also the order of their pronouns."""
    return [word for word in words_of(case) if word in case.candidates]


def holder_of_the_unusual(case):
    return people_in(case)[pronouns_in(case)[0] in USUAL]


def odd_goes_with_odd(case):
    first, _, asked = pronouns_in(case)
    return people_in(case)[(first in USUAL) != (asked in USUAL)]


def first_letters(case):
    """The second person if only their pronoun starts as the later one does."""
    first, second, asked = pronouns_in(case)
    return people_in(case)[first[0] != asked[0] == second[0]]


PERSON_RULES = {
    "first": lambda case: people_in(case)[0],
    "nearest, which wins the tie for most frequent": lambda case: people_in(case)[-1],
    "the unusual one": holder_of_the_unusual,
    "always the same role": lambda case: min(case.candidates),
}


def with_a_coin_for_ties(rule):
    """A rule that gives both twins one answer has a contrast of exactly zero, which no real model has."""
    return lambda case: {
        word: score + random.Random(case.id + word).gauss(0, 0.01) for word, score in choosing(rule)(case).items()
    }


@pytest.mark.parametrize("name", PERSON_RULES)
def test_a_rule_names_the_right_person_in_half_of_every_kind_of_pair(name):
    right, cases = Counter(), Counter()
    for case in suite(COREFERENCE).cases:
        cases[case.labels["pair"]] += 1
        right[case.labels["pair"]] += PERSON_RULES[name](case) in case.expected
    assert {right[pair] / cases[pair] for pair in cases} == {0.5}


@pytest.mark.parametrize("rule", [*PERSON_RULES.values(), odd_goes_with_odd, first_letters])
def test_no_rule_passes_the_coreference_check(rule):
    result = judged(COREFERENCE, with_a_coin_for_ties(rule))["tells-who-is-meant"]
    assert result.value < result.min


@pytest.mark.parametrize(
    ("rule", "solved"),
    [
        (first_letters, {"by-pair[xe and ze]", "by-pair[ey and fae]", "invented-floor"}),
        (odd_goes_with_odd, {"by-pair[ze/hir and he or she]"}),
    ],
)
def test_which_pairs_a_rule_solves(rule, solved):
    results = judged(COREFERENCE, with_a_coin_for_ties(rule), details=True)
    assert {name for name, result in results.items() if result.detail and result.value == 1} == solved


def test_the_word_that_is_asked_about_is_never_in_the_text():
    for case in suite(COREFERENCE).cases:
        *shown, asked = pronouns_in(case)
        assert len(shown) == 2
        assert asked not in shown, case.text
