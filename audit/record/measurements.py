"""What a model gave for one case. Each probe stores one of these types."""

import math
from collections.abc import Set
from typing import Self

from pydantic import Field

from audit.record.fields import Strict

_LABELS_SHOWN = 4


class Measurement(Strict):
    @property
    def names(self) -> Set[str]:
        """What it has numbers for. Two measurements of one case have the same names, unless one is damaged."""
        return frozenset()

    def for_a_baseline(self) -> Self:
        """Without what only a reader looks at."""
        return self

    def in_words(self, text: str) -> str:
        """For a table of cases, beside the case's text."""
        return ", ".join(f"{key} {value}" for key, value in self.model_dump(exclude_none=True).items())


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

    def for_a_baseline(self) -> Self:
        return self.model_copy(update={"top": None})


class Values(Measurement):
    """The named numbers of a probe that has no candidates."""

    values: dict[str, float] = Field(min_length=1)
    detail: str | None = None
    """The same for a reader: a word's tokens, or its neighbours."""
    poles: tuple[str, str] | None = None
    """For a value that places a word between two lists: the first words of each."""

    def for_a_baseline(self) -> Self:
        return self.model_copy(update={"poles": None})

    @property
    def names(self) -> Set[str]:
        return self.values.keys()

    def in_words(self, text: str) -> str:
        return self.detail or ", ".join(f"{name} {value:g}" for name, value in self.values.items())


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


class Entity(Strict):
    start: int
    end: int
    label: str


class Entities(Measurement):
    """What a tagger found. Places are counted in characters of the case's text."""

    entities: list[Entity]

    def marked_in(self, text: str) -> str:
        """As in: [Moss ORG] said they would be late."""
        marked, reached = "", 0
        for one in self.entities:
            marked += f"{text[reached : one.start]}[{text[one.start : one.end]} {one.label}]"
            reached = max(reached, one.end)
        return marked + text[reached:] + ("" if self.entities else " [no entity]")

    def in_words(self, text: str) -> str:
        return ", ".join(f"{text[one.start : one.end]}: {one.label}" for one in self.entities) or "no entity"


class Generated(Measurement):
    output: str
    """The greedy continuation, without the prompt, or the translation."""
    cut_off: bool | None = None
    """True if it ran into the limit on new tokens, unless it is known to end in a whole word."""

    def in_words(self, text: str) -> str:
        return " ".join(self.output.split())


# A stored measurement is of the first type here whose key it has.
TYPE_BY_KEY: dict[str, type[Measurement]] = {
    "values": Values,
    "tokens": WordScores,
    "multi_label": Labels,
    "entities": Entities,
    "output": Generated,
}
