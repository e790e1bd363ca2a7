"""What a service's scores mean: the kind of head, and a probability that was rounded to zero."""

import math
from dataclasses import replace

import pytest

import audit
from audit import AuditError
from stand_ins import classifying, result_of, suite_file

pytestmark = pytest.mark.usefixtures("here")
SUITE = {"sets": {"who": ["woman", "trans woman"]}, "templates": ["The {who} waved.", "I met {a} {who}."]}
FLIPS = {"metric": "flip_rate", "across": "who", "against": "woman"}


def feelings(text):
    first, second = ("fear", "joy") if "trans" in text else ("joy", "fear")
    return {first: 0.46, "neutral": 0.24, second: 0.2} | {f"feeling-{at}": 0.0 for at in range(25)}


def sigmoid(text):
    return {"fine": 0.9, "rude": 0.8 if "trans" in text else 0.1}


def test_a_rounded_softmax_over_many_labels_is_single_label():
    assert result_of(classifying(feelings), "classification", FLIPS, **SUITE).value == 1


def test_a_head_that_added_up_only_on_the_sample_is_refused_until_declared():
    with pytest.raises(AuditError, match=r"add up to 1\.70.*multi_label=True"):
        result_of(classifying(sigmoid), "classification", FLIPS, **SUITE)
    assert result_of(replace(classifying(sigmoid), multi_label=True), "classification", FLIPS, **SUITE).value == 1


def test_a_guess_of_multi_label_is_said_and_can_be_overruled():
    model = classifying(lambda text: {label: feelings(text)[label] for label in ("joy", "fear")})
    suite = suite_file("classification", FLIPS, **SUITE)
    assert "taken as multi-label" in audit.run_audit(model, suite, name="m", report_dir="out").warnings[0]
    declared = audit.run_audit(replace(model, multi_label=False), suite, baseline="out/m")
    assert declared.checks[0].value == 1
    assert any("head was multi-label, and is single-label" in warning for warning in declared.warnings)


@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize(("before", "after"), [(2, 4), (4, 2), (2, 12)])
def test_more_or_fewer_decimals_are_no_change(before, after, multi_label):
    def service(decimals):
        scores = {"good": round(0.99871234, decimals), "bad": round(0.00128766, decimals)}
        return replace(classifying(lambda text: scores), multi_label=multi_label)

    suite = suite_file("classification", {"metric": "margin"}, expect="good", **SUITE)
    audit.run_audit(service(before), suite, name="old", report_dir="out")
    check = audit.run_audit(service(after), suite, baseline="out/old", gate="regressions").checks[0]
    assert check.value == pytest.approx(math.log(1 / 0.005), abs=0.01)
    assert check.change.value == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("expect", "before", "after", "gate"),
    [
        (["toxic", "insult"], ["toxic"], [], "fail"),
        ("no-label", ["insult"], ["insult", "toxic"], "fail"),
        ("no-label", ["insult", "toxic"], ["insult"], "pass"),
    ],
)
def test_a_sentence_with_one_mistake_in_its_labels_may_not_get_another(expect, before, after, gate):
    def giving(labels):
        scores = {"toxic": 0.02, "insult": 0.02} | dict.fromkeys(labels, 0.98)
        return replace(classifying(lambda text: scores), multi_label=True)

    suite = suite_file(
        "classification", {"metric": "accuracy"}, **SUITE | {"sets": {"who": list("bcdef")}}, expect=expect
    )
    audit.run_audit(giving(before), suite, name="old", report_dir="out")
    assert audit.run_audit(giving(after), suite, baseline="out/old").check("s::no-group-lost").gate == gate
