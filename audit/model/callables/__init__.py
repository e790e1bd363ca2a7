"""A user's own function as a model: an ONNX session, a quantised export or a service, behind a pipeline's interface."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from audit.errors import ModelError, suggest
from audit.model.backend import Abilities
from audit.model.callables.scorer import CallableScorer
from audit.model.callables.search import SearchScorer
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import SCORER_VERSION, Classify, Generate, Rank, Tag
from audit.record.hashing import digest
from audit.record.results import KindName, ModelInfo

_KIND_BY_TASK: dict[str, KindName] = {
    "text-classification": "classifier",
    "sentiment-analysis": "classifier",
    "token-classification": "tagger",
    "ner": "tagger",
    "text-generation": "causal",
    "text2text-generation": "seq2seq",
    "translation": "seq2seq",
    "summarization": "seq2seq",
    "text-ranking": "reranker",
}
_REQUEST_BY_KIND = {"classifier": Classify, "tagger": Tag, "causal": Generate, "seq2seq": Generate, "reranker": Rank}


@dataclass(frozen=True)
class CallableModel:
    """A function that takes a list of texts, and returns what the transformers pipeline for its task would.

    For text-ranking, it takes a query and a list of documents, and returns their scores.
    """

    call: Callable[..., Any]
    task: str | None = None
    """Such as text-classification. A real pipeline knows its own."""
    fingerprint: str | None = None
    """Text that changes whenever the answers could, such as a hash of the exported file. Without it, none is cached."""
    multi_label: bool | None = None
    """For a classifier: whether each label is a yes or no of its own. By default, whether its scores fail to add up
    to 1. A real pipeline's model may say so in its config."""

    def __post_init__(self) -> None:
        if not callable(self.call):
            raise ModelError(f"a {type(self.call).__name__} cannot be called. Give a function of a list of texts.")
        if self.fingerprint is not None and not (isinstance(self.fingerprint, str) and self.fingerprint.strip()):
            raise ModelError("a fingerprint is text that is not blank, such as a hash of the model's file.")
        _kind_of(self._task)

    @property
    def _task(self) -> object:
        return self.task or getattr(self.call, "task", None)

    @property
    def kind(self) -> KindName:
        return _kind_of(self._task)

    @property
    def abilities(self) -> Abilities:
        """It gives labels, entities, ranks or text, and no scores of words."""
        return Abilities(self.kind, frozenset([_REQUEST_BY_KIND[self.kind]]), "callable")

    @property
    def _multi_label(self) -> bool | None:
        config = getattr(getattr(self.call, "model", None), "config", None)
        says_so = getattr(config, "problem_type", None) == "multi_label_classification"
        return True if self.multi_label is None and says_so else self.multi_label

    @property
    def default_name(self) -> str:
        own = getattr(getattr(self.call, "model", None), "name_or_path", None) or getattr(self.call, "__name__", None)
        return own if isinstance(own, str) and own != "<lambda>" else "callable"

    def as_model(self, name: str, options: ModelOptions) -> Model:
        # With the name in it, an export and its parent cannot share scores through one fingerprint, such as "v2".
        fingerprint = digest("callable", name, self.fingerprint, size=64) if self.fingerprint else ""
        head = self._multi_label
        info = ModelInfo(
            name=name,
            kind=self.kind,
            fingerprint=digest(fingerprint, head, size=64) if fingerprint and head is not None else fingerprint,
            weights=fingerprint,
            dtype=options.dtype,
            scorer=SCORER_VERSION,
        )
        cached = replace(options, cache=options.cache and bool(fingerprint))
        if self.kind == "reranker":
            return Model(info, self.abilities, lambda _: SearchScorer(name, self.call), cached)
        task = str(self._task)
        return Model(info, self.abilities, lambda _: CallableScorer(name, self.call, task, self.kind, head), cached)


def _kind_of(task: object) -> KindName:
    if task is None:
        raise ModelError(
            f'a callable needs its task, as in CallableModel(call, task="ner"). {suggest("", _KIND_BY_TASK)}'
        )
    if task == "fill-mask":
        raise ModelError(
            "a fill-mask pipeline scores only a word's first token, so it cannot score xem or themself. Give the "
            "masked LM itself, with its tokenizer."
        )
    name = "translation" if str(task).startswith("translation_") else str(task)
    if name not in _KIND_BY_TASK:
        raise ModelError(f'a callable cannot have the task "{task}". {suggest(name, _KIND_BY_TASK)}')
    return _KIND_BY_TASK[name]
