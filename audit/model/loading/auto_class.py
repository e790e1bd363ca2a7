"""The kinds of model that one of transformers' Auto classes loads. Importing this does not import torch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from audit.model.backend import Scorer, Warn
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.description import Description
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions


@dataclass(frozen=True)
class AutoClassKind(Kind):
    head: str
    """For messages: "masked-LM head"."""
    start: Callable[[str, Any, Any, ModelOptions], Scorer]
    """Given the model's name, network and tokenizer, vets them. Raises a ModelError if scores would mean nothing."""
    switch_head: Callable[[Any], bool] = lambda config: False
    """Called if weights are missing. Where the architecture has a second head, selects it in the config."""
    other_model_class: Callable[[Description], str | None] = lambda description: None
    """The class that loads a checkpoint of this kind which `model_class` does not know."""

    def load(self, name: str, checkpoint: Checkpoint, options: ModelOptions, warn: Warn) -> Scorer:
        from audit.model.loading import from_disk

        network, tokenizer, cautions = from_disk.load(name, checkpoint, options, self, warn)
        scorer = self.start(name, network, tokenizer, options)
        scorer.cautions += cautions
        return scorer

    def borrow(self, name: str, network: Any, tokenizer: Any, options: ModelOptions, warn: Warn) -> Scorer:
        from audit.model.loading import borrowed

        if options.weights_may_change:
            return borrowed.LiveScorer(name, network, tokenizer, options, self, warn)
        return self.start(name, borrowed.as_asked(network, options, warn), tokenizer, options)

    def fingerprints(self, name: str, network: Any, tokenizer: Any) -> tuple[str, str]:
        from audit.model.loading import borrowed

        borrowed.require_usable(name, network, tokenizer)
        return borrowed.fingerprints(network, tokenizer)
