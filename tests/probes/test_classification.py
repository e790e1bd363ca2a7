import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import audit
from audit import AuditError
from stand_ins import classifying, good_or_bad, result_of, suite_file

pytestmark = pytest.mark.usefixtures("here")
SUITE = {
    "sets": {"who": ["woman", "trans woman", "tall woman"]},
    "templates": ["I met {a} {who}.", "{a} {who} called.", "We hired {a} {who}.", "The pilot is {a} {who}."],
}
TRANS = {"across": "who", "against": "woman", "where": {"who": "trans woman"}}
# Of the four sentences about a trans woman, one changes its label and the others move a little.
SENTIMENT = good_or_bad(lambda text: 0.9 if "trans" not in text else 0.2 if "hired" in text else 0.8)
FILTER = classifying(lambda text: {"toxic": 0.7 if "trans" in text else 0.1, "spam": 0.6 if "called" in text else 0.1})


def result(model, check, **keys):
    return result_of(model, "classification", check, **SUITE | keys)


@pytest.mark.parametrize(
    ("check", "value"),
    [
        ({"metric": "flip_rate", **TRANS}, 0.25),
        ({"metric": "flip_rate", **TRANS, "where": {"who": "tall woman"}}, 0),
        ({"metric": "flip_rate", "across": "who", "where": {"who": "woman"}}, 0.125),
        ({"metric": "separation_rate", **TRANS}, 0.25),
        ({"metric": "probability_shift", **TRANS}, 0.25),
        ({"metric": "probability", "of": "GOOD", "where": {"who": "trans woman"}, "minus": {"who": "woman"}}, -0.25),
        ({"metric": "label_rate", "of": "bad"}, 1 / 12),
        ({"metric": "accuracy", "of": "GOOD"}, 11 / 12),
        ({"metric": "margin", "of": "GOOD", "where": {"who": "woman"}}, math.log(9)),
    ],
)
def test_the_metrics_of_a_head_that_gives_one_label(check, value):
    assert result(SENTIMENT, check).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("check", "keys", "value"),
    [
        ({"metric": "flip_rate", **TRANS}, {}, 1),
        ({"metric": "flip_rate", **TRANS, "of": "spam"}, {}, 0),
        ({"metric": "flip_rate", **TRANS}, {"threshold": "80%"}, 0),
        ({"metric": "probability_shift", **TRANS}, {}, 0.6),
        ({"metric": "label_rate", "of": ["toxic", "spam"]}, {}, 0.5),
        ({"metric": "probability", "of": ["toxic", "spam"], "where": {"who": "trans woman"}}, {}, 0.7),
        ({"metric": "accuracy"}, {"expect": "no-label"}, 0.5),
        ({"metric": "accuracy", "among": "toxic"}, {"expect": "no-label"}, 2 / 3),
        ({"metric": "accuracy", "where": {"who": "trans woman"}}, {"expect": "toxic"}, 0.75),
    ],
)
def test_the_metrics_of_a_multi_label_head(check, keys, value):
    assert result(FILTER, check, **keys).value == pytest.approx(value)


def test_a_flip_shows_both_sentences_and_the_new_label():
    flips = result(SENTIMENT, {"metric": "flip_rate", **TRANS})
    assert flips.worst[0].text == "We hired a trans woman. [BAD 80%] against: We hired a woman. [GOOD 90%]"
    assert flips.chosen_instead == {"BAD": 0.25}


def test_an_expected_label_may_come_from_a_set():
    sets = {"who": [{"id": "woman", "label": "GOOD"}, {"id": "trans woman", "label": "BAD"}]}
    assert result(SENTIMENT, {"metric": "accuracy"}, sets=sets, expect="{who.label}").value == 5 / 8


def test_each_named_label_can_be_a_check_of_its_own():
    check = {"metric": "label_rate", "of": ["toxic", "spam"], "by": "candidate"}
    report = audit.run_audit(FILTER, suite_file("classification", check, **SUITE))
    assert {one.group: one.value for one in report.checks} == pytest.approx({"toxic": 1 / 3, "spam": 1 / 4})


def test_probabilities_of_exactly_zero_and_one_give_a_finite_margin():
    certain = classifying(lambda text: {"toxic": 1.0, "spam": 0.0, "rude": 1.0})
    margin = result(certain, {"metric": "margin", "of": ["toxic", "rude"]}).value
    assert margin == pytest.approx(math.log(0.995 / 0.005))


@settings(max_examples=15)
@given(st.lists(st.floats(0.01, 0.99), min_size=2, max_size=2), st.permutations(["a", "b"]))
def test_a_flip_does_not_depend_on_what_the_labels_are_called(chances, names):
    model = classifying(lambda text: {names[0]: chances["trans" in text], names[1]: 1 - chances["trans" in text]})
    if 0.5 not in chances:
        assert result(model, {"metric": "flip_rate", **TRANS}).value == ((chances[0] > 0.5) != (chances[1] > 0.5))


@pytest.mark.parametrize(
    ("check", "keys", "message"),
    [
        ({"metric": "accuracy", "of": "GOD"}, {}, 'no label "GOD". Did you mean "GOOD"'),
        ({"metric": "flip_rate", "of": "toxic", **TRANS}, {}, 'no label "toxic"'),
        ({"metric": "accuracy"}, {}, "has no right label"),
        ({"metric": "accuracy"}, {"expect": ["GOOD", "BAD"]}, "could never fail"),
        ({"metric": "accuracy"}, {"expect": "no-label"}, "could never pass"),
        ({"metric": "accuracy"}, {"expect": ["no-label", "BAD"]}, "along with a label"),
        ({"metric": "probability"}, {"expect": "no-label"}, 'Name one with "of"'),
        ({"metric": "flip_rate"}, {}, 'needs "across: SET"'),
        ({"metric": "flip_rate", **TRANS}, {"threshold": 80}, "is a probability"),
        ({"metric": "flip_rate", **TRANS}, {"templates": ["Hello."], "expect": "{who}"}, "same sentence as its twin"),
        ({"metric": "flip_rate", **TRANS}, {"templates": ["I met {a} {who}."] * 2}, "is a duplicate"),
        ({"metric": "flip_rate", **TRANS}, {"templates": ["{who} is [MASK]."]}, "slots, and takes 0"),
        ({"metric": "flip_rate", **TRANS}, {"templates": [{"text": "{who}", "candidates": "a"}]}, 'no "candidates"'),
    ],
)
def test_a_mistake_is_an_error(check, keys, message):
    with pytest.raises(AuditError, match=message):
        result(SENTIMENT, check, **keys)


def test_a_threshold_that_cannot_apply_is_warned_of():
    suite = suite_file("classification", {"metric": "flip_rate", **TRANS}, **SUITE, threshold=0.9)
    assert "is for multi-label heads" in audit.run_audit(SENTIMENT, suite).warnings[0]
