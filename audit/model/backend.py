"""What `handle.Model` needs of any back end, with or without weights: what it answers, and a scorer that does so."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from audit.model.answers import Answer
from audit.model.requests import Converse, Request
from audit.record.results import KindName

Warn = Callable[[str], None]
# Called after each batch with the answers that are now complete, by the index of their request, and with how many
# requests' worth of work the batch was.
Finished = Callable[[dict[int, Answer], float], None]


class Abilities(NamedTuple):
    """All that decides which checks are for a model. It is known before any weights are fetched or hashed."""

    kind: KindName
    requests: frozenset[type]
    """The types of request that this model answers. Another of its kind may answer more or fewer."""
    noun: str
    """For messages: "masked language model", or "callable"."""

    @property
    def kinds(self) -> set[KindName]:
        """The names under `models` that stand for it."""
        return {self.kind, "chat"} if Converse in self.requests else {self.kind}


SERVED = Abilities("chat", frozenset([Converse]), "served model")


class Scorer(Protocol):
    """A model that is loaded and vetted. `engines.engine.Engine` is the base class for those that run on torch."""

    architecture: str
    device: str
    holds_weights: bool
    """Whether dropping it frees memory for the next model."""
    cautions: list[str]
    """Warnings from loading and vetting, each worded to follow the model's name."""
    settings: dict[str, str]
    """As in `ModelInfo`. Its start token may be set to any of `start_tokens`."""
    start_tokens: dict[str, int]

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        """It is given only requests that are among its model's abilities."""
