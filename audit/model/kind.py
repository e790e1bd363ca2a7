"""What a kind of model provides. To add one, write a package like `masked` and list its `KIND` in `kinds.py`.

A kind that transformers loads is a `loading.auto_class.AutoClassKind`. For another library, subclass `Kind`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from audit.model.backend import Abilities, Scorer, Warn
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.record.results import KindName


@dataclass(frozen=True)
class Kind(ABC):
    """Only the abstract methods may import torch."""

    name: KindName
    noun: str
    """For messages: "masked language model"."""
    task: str
    """The hub's name for its task, as in a model card."""
    model_class: str
    """The name of the class that loads it, such as AutoModelForMaskedLM."""
    recognises: Callable[[Description], bool]
    requests: Callable[[Description], Iterable[type]]
    """The types of request that this model of the kind can answer."""

    def abilities(self, description: Description) -> Abilities:
        return Abilities(self.name, frozenset(self.requests(description)), self.noun)

    def scoring_settings(self, name: str, options: ModelOptions) -> tuple[object, ...]:
        """What else decides the answers of this kind, and so belongs in the key of its cache."""
        return ()

    @abstractmethod
    def load(self, name: str, checkpoint: Checkpoint, options: ModelOptions, warn: Warn) -> Scorer:
        """Raises a ModelError if scores would mean nothing."""

    @abstractmethod
    def borrow(self, name: str, network: Any, tokenizer: Any, options: ModelOptions, warn: Warn) -> Scorer:
        """Like `load`, for a model that the caller holds, and gets back as it was."""

    @abstractmethod
    def fingerprints(self, name: str, network: Any, tokenizer: Any) -> tuple[str, str]:
        """Of a model that the caller holds: a hash of all that decides its answers, and one of its weights alone."""
