"""What a kind of model provides. To add one, write a package like `masked` and list its `KIND` in `kinds.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from audit.model.answers import Answer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.requests import Request
from audit.record.results import KindName

# Called after each batch with the answers that are now complete, by the index of their request, and with how many
# requests' worth of work the batch was.
Finished = Callable[[dict[int, Answer], float], None]


class Scorer(Protocol):
    """A model that is loaded and vetted. `engines.engine.Engine` is the base class for those that run on torch."""

    architecture: str
    device: str
    cautions: list[str]
    """Warnings from loading and vetting, each worded to follow the model's name."""
    settings: dict[str, str]
    """As in `ModelInfo`. Its start token may be set to any of `start_tokens`."""
    start_tokens: dict[str, int]

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None: ...


@dataclass(frozen=True)
class Kind:
    """All but `start` works without importing torch."""

    name: KindName
    noun: str
    """For messages: "masked language model"."""
    head: str
    """For messages: "masked-LM head"."""
    task: str
    """The hub's name for its task, as in a model card."""
    auto_class: str
    """The class in transformers that loads it."""
    requests: tuple[type, ...]
    """The types of request that it can answer."""
    recognises: Callable[[Description], bool]
    start: Callable[[str, Any, Any, ModelOptions], Scorer]
    """Given the model's name, network and tokenizer, vets them. Raises a ModelError if scores would mean nothing."""
    switch_head: Callable[[Any], bool] = lambda config: False
    """Called if weights are missing. Where the architecture has a second head, selects it in the config."""
    other_auto_class: Callable[[Description], str | None] = lambda description: None
    """The class that loads a checkpoint of this kind which `auto_class` does not know."""
