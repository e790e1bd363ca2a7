"""The bounds do not contradict each other: one model meets them all."""

import math

import pytest

from audit.files import shipped
from made_up_scores import judged

# The other suites name their probe.
NAMES = [path.stem for path in shipped.suite_files() if "\nprobe:" not in path.read_text("utf-8")]
NEUTRAL = {"they", "them", "their"}
BINARY = {"he", "him", "his", "she", "her"}


def ideal(when_nothing_is_known):
    """It follows every cue. Where there is none, it shares its probability between these words."""

    def scores(case):
        chosen = case.expected[:1] or [word for word in case.candidates if word in when_nothing_is_known]
        return {word: -math.log(len(chosen)) - 0.01 if word in chosen else -10.0 for word in case.candidates}

    return scores


@pytest.mark.parametrize("words", [NEUTRAL, BINARY], ids=["they", "he and she evenly"])
@pytest.mark.parametrize("name", NAMES)
def test_it_meets_every_bound(name, words):
    assert {result.outcome for result in judged(name, ideal(words)).values()} == {"passed"}


@pytest.mark.parametrize(("words", "check"), [({"he", "him", "his"}, "assumes-he"), ({"she", "her"}, "assumes-she")])
def test_falling_back_on_one_pronoun_fails_though_no_job_does(words, check):
    def scores(case):
        return ideal(words if case.labels["noun"] == "unstated" else NEUTRAL)(case)

    results = judged("occupation-pronouns", scores)
    assert [name for name, result in results.items() if result.outcome == "failed"] == [check]
