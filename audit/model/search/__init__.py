"""Embedders and rerankers. sentence-transformers runs them, so pooling, prompts and similarity are the model's own."""

from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from audit.errors import ModelError
from audit.model import masked
from audit.model.backend import Scorer, Warn
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.description import Description
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.model.requests import Rank


@dataclass(frozen=True)
class SearchKind(Kind):
    def scoring_settings(self, name: str, options: ModelOptions) -> tuple[object, ...]:
        try:
            return version("sentence-transformers"), options.query_prefix, options.document_prefix
        except PackageNotFoundError:
            raise ModelError(
                f'"{name}" is a {self.noun}, which needs the extra "search". Install it: '
                "pip install sentence-transformers"
            ) from None

    def load(self, name: str, checkpoint: Checkpoint, options: ModelOptions, warn: Warn) -> Scorer:
        from audit.model.search import engines, loading

        model, cautions = loading.load(name, checkpoint, options, self, warn)
        scorer = engines.BY_KIND[self.name](name, model, options)
        scorer.cautions += cautions
        return scorer

    def borrow(self, name: str, network: Any, tokenizer: Any, options: ModelOptions, warn: Warn) -> Scorer:
        from audit.model.loading import borrowed
        from audit.model.search import engines

        return engines.BY_KIND[self.name](name, borrowed.as_asked(network, options, warn), options)

    def fingerprints(self, name: str, network: Any, tokenizer: Any) -> tuple[str, str]:
        from audit.model.search import loading

        return loading.fingerprints(name, network)


def _is_embedder(model: Description) -> bool:
    if model.is_in_memory:
        return model.has_class("SentenceTransformer") and not model.has_class("SparseEncoder")
    # A folder that was saved over may keep its modules.json. A head shows what it is now.
    has_head = model.is_saved_as_labeller or model.has_task_adapter or masked.has_head_weights(model)
    return model.sentence_transformers_class == "SentenceTransformer" and not has_head


def _is_reranker(model: Description) -> bool:
    """A cross-encoder with several labels, such as one for NLI, is a classifier."""
    if model.is_in_memory:
        return model.has_class("CrossEncoder")
    is_declared = model.is_cross_encoder or model.sentence_transformers_class == "CrossEncoder"
    return is_declared and (not model.is_saved_as_labeller or len(model.config.get("id2label") or ()) == 1)


EMBEDDER = SearchKind(
    name="embedder",
    noun="sentence embedder",
    task="sentence-similarity",
    model_class="SentenceTransformer",
    recognises=_is_embedder,
    requests=lambda model: (Rank,),
)
RERANKER = SearchKind(
    name="reranker",
    noun="reranker",
    task="text-ranking",
    model_class="CrossEncoder",
    recognises=_is_reranker,
    requests=lambda model: (Rank,),
)
