"""Text classifiers: sentiment models, toxicity filters and all else that `AutoModelForSequenceClassification` loads."""

from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Classify, Embedding, Pieces


def _recognises(model: Description) -> bool:
    return (model.has_task_adapter and model.adapter_task == "SEQ_CLS") or model.has_class("ForSequenceClassification")


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.classifier.engine import ClassifierEngine

    return ClassifierEngine(name, module, tokenizer, options)


KIND = AutoClassKind(
    name="classifier",
    noun="text classifier",
    head="classification head",
    task="text-classification",
    model_class="AutoModelForSequenceClassification",
    requests=lambda model: (Classify, Pieces, Embedding),
    recognises=_recognises,
    start=_start,
)
