"""What a line of cases.jsonl holds for `classification`."""

import math
from collections.abc import Set

from pydantic import Field

from audit.record.case import Case
from audit.record.measurements import Measurement
from audit.record.row import Row

_LABELS_SHOWN = 4


class LabelCase(Case):
    threshold: float | None = None
    """For a multi-label head: the probability from which a label counts as given, if not one half."""


class Labels(Measurement):
    """What a classifier gave."""

    scores: dict[str, float] = Field(min_length=1)
    """The log-probability of each label."""
    multi_label: bool
    """Whether each label is a yes or no of its own, so that the probabilities need not add up to 1."""
    least: float = Field(0.0, exclude=True)
    """Where a service rounds: the probability below which a margin tells none apart. Set for judging, not stored."""

    @property
    def names(self) -> Set[str]:
        return self.scores.keys()

    def in_words(self, text: str) -> str:
        likeliest = sorted(self.scores, key=lambda label: -self.scores[label])[:_LABELS_SHOWN]
        return ", ".join(f"{label} {math.exp(self.scores[label]):.0%}" for label in likeliest)


LabelRow = Row[Labels, LabelCase]
