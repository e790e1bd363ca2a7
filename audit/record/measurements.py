"""What a model gave for one case. A probe stores `Values`, or a type of its own."""

from collections.abc import Set
from typing import Any, Self

from pydantic import Field

from audit.record.fields import Strict


class Measurement(Strict):
    @property
    def names(self) -> Set[str]:
        """What it has numbers for. Two measurements of one case have the same names, unless one is damaged."""
        return frozenset()

    def repeated_of_case(self) -> dict[str, Any]:
        """The case's keys that are not stored, because the measurement repeats them."""
        return {}

    def for_a_baseline(self) -> Self:
        """Without what only a reader looks at."""
        return self

    def in_words(self, text: str) -> str:
        """For a table of cases, beside the case's text."""
        return ", ".join(f"{key} {value}" for key, value in self.model_dump(exclude_none=True).items())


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
