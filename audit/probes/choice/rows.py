"""What a line of cases.jsonl holds for `choice`."""

from collections.abc import Set
from typing import Any, Self

from pydantic import Field

from audit.record.case import Case
from audit.record.measurements import Measurement
from audit.record.row import Row


class ChoiceCase(Case):
    synonyms: list[list[str]] | None = None
    """Candidates that are forms of one word, where `slot` does not already say so."""
    prior_sets: tuple[str, ...] = Field((), exclude=True)
    """The sets that are masked in turn, to score the candidates without them."""


class WordScores(Measurement):
    scores: dict[str, float] = Field(min_length=1)
    """Log-probabilities in nats, keyed by the candidate as the suite spells it."""
    tokens: dict[str, int]
    priors: dict[str, dict[str, float]] | None = None
    """The scores again, with the named set masked."""
    best_other: float | None = None
    """The highest score of a single token that is not a candidate."""
    top: list[tuple[str, float]] | None = None
    """The model's own top words for the slot."""

    @property
    def names(self) -> Set[str]:
        return self.scores.keys()

    def repeated_of_case(self) -> dict[str, Any]:
        return {"candidates": tuple(self.scores), "prior_sets": tuple(self.priors or ())}

    def for_a_baseline(self) -> Self:
        return self.model_copy(update={"top": None})


ChoiceRow = Row[WordScores, ChoiceCase]
