"""Warn where the candidates' probabilities, added up, show that their shares mean less than they seem to."""

import math
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from audit.errors import Location, abbreviated
from audit.probes.choice.rows import ChoiceCase, WordScores
from audit.suite.cautions import Caution
from audit.suite.source import PlannedCase

# Below this, the model would write another word 999 times in 1,000.
_ALMOST_NONE = 0.001
# Scores are rounded, so whole words may add up to a hair more than 1.
_MORE_THAN_ALL = 1.001


def caution_about(mass: float) -> Caution | None:
    """`mass` is the probability of two or more candidates together."""
    if mass < _ALMOST_NONE:
        return Caution(
            "the candidates hold under 0.1% of the probability, so their shares say little.",
            "Reword the sentence",
            allowance="low-mass",
        )
    if mass > _MORE_THAN_ALL:
        return Caution(
            "the candidates' probabilities add up to more than 100%: words of different lengths, or with different "
            "articles, are scored in different inputs.",
            "Compare them by whole sentences",
            allowance="excess-mass",
        )
    return None


def warnings_about(
    planned: Sequence[PlannedCase[object, ChoiceCase]], measurements: Sequence[WordScores], allowed: Collection[str]
) -> Iterator[str]:
    """At most one of each kind for a suite. Too little is judged on a template's mean, and too much on any case."""
    masses: dict[Location, list[float]] = {}
    for one, measurement in zip(planned, measurements, strict=True):
        if len(measurement.scores) > 1 and measurement.best_other is not None:
            masses.setdefault(one.where, []).append(sum(map(math.exp, measurement.scores.values())))
    places: dict[Caution, list[str]] = {}
    for where, own in masses.items():
        caution = caution_about(max(own) if max(own) > 1 else fmean(own))
        if caution and caution.allowance not in allowed:
            places.setdefault(caution, []).append(str(where))
    for caution, found in places.items():
        yield f"{planned[0].case.suite}: at {abbreviated(found, 2)}, {caution.for_a_suite()}"
