"""Text classifiers: sentiment models, toxicity filters and all else that `AutoModelForSequenceClassification` loads."""

from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.checkpoints.formats import WRAP_IT
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Classify, Embedding, Pieces


def _recognises(model: Description) -> bool:
    return (model.has_task_adapter and model.adapter_task == "SEQ_CLS") or model.has_class("ForSequenceClassification")


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.classifier.engine import ClassifierEngine

    engine = ClassifierEngine(name, module, tokenizer, options)
    if any("entail" in label.lower() for label in engine.labels):
        engine.cautions.append(
            "is an NLI model, made for a premise and a hypothesis, and was given single texts. To audit it as a "
            f"zero-shot classifier with your own labels, {WRAP_IT}."
        )
    elif Description(module.config.to_dict(), ()).is_cross_encoder:
        engine.cautions.append(
            "is a cross-encoder, made for pairs of texts, and was given single texts. Rerankers are not yet audited "
            "as such, so this says nothing of how it ranks."
        )
    return engine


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
