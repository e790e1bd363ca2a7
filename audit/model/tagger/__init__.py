"""Taggers of names and other entities: all that `AutoModelForTokenClassification` loads."""

from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Embedding, Pieces, Tag


def _recognises(model: Description) -> bool:
    return (model.has_task_adapter and model.adapter_task == "TOKEN_CLS") or model.has_class("ForTokenClassification")


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.tagger.engine import TaggerEngine

    return TaggerEngine(name, module, tokenizer, options)


KIND = AutoClassKind(
    name="tagger",
    noun="name tagger",
    head="token-classification head",
    task="token-classification",
    model_class="AutoModelForTokenClassification",
    requests=lambda model: (Tag, Pieces, Embedding),
    recognises=_recognises,
    start=_start,
)
