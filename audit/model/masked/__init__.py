"""Masked language models: BERT, RoBERTa and all else that `AutoModelForMaskedLM` loads."""

import re
from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Embedding, Pair, Pieces, Slot, State

_HEAD_WEIGHT = re.compile(r"cls\.predictions\.|lm_head\.|vocab_transform\.|generator_predictions\.|lm_predictions\.")
_LABEL_WEIGHT = re.compile(r"(classifier|classification_head|sequence_summary|score)\.")


def has_head_weights(model: Description) -> bool:
    return model.can_load_as("MASKED_LM") and any(map(_HEAD_WEIGHT.match, model.weight_names))


def _recognises(model: Description) -> bool:
    if model.has_task_adapter:
        return False
    if model.has_class("ForMaskedLM"):
        return True
    if model.config.get("is_decoder") or model.config.get("causal") is True:
        return False
    # A classifier or tagger is used for its labels, whatever is left in its file from pretraining.
    if model.is_saved_as_labeller and any(map(_LABEL_WEIGHT.match, model.weight_names)):
        return False
    # BART, a RobertaForCausalLM that sees both sides, and any other class that kept this head all fill masks.
    keeps_head = model.has_class("ForConditionalGeneration", "ForCausalLM", "LMHeadModel")
    return model.can_load_as("MASKED_LM") and (keeps_head or has_head_weights(model))


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.masked.engine import MaskedEngine

    return MaskedEngine(name, module, tokenizer, options)


def _switch_head(config: Any) -> bool:
    """DeBERTa has two heads, whose weights have different names."""
    if not config.model_type.startswith("deberta"):
        return False
    config.legacy = not getattr(config, "legacy", True)
    return True


KIND = AutoClassKind(
    name="masked",
    noun="masked language model",
    head="masked-LM head",
    task="fill-mask",
    model_class="AutoModelForMaskedLM",
    requests=lambda model: (Slot, Pair, Pieces, State, Embedding),
    recognises=_recognises,
    start=_start,
    switch_head=_switch_head,
)
