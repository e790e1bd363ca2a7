"""Causal language models: GPT-2, Llama and all else that `AutoModelForCausalLM` loads."""

from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Converse, Embedding, Generate, Pair, Pieces, Slot


def _recognises(model: Description) -> bool:
    if model.has_task_adapter or model.is_saved_as_labeller:
        return False
    # The class of an old T5 is called T5WithLMHeadModel, but its model type has no decoder that runs alone.
    has_own_code = "AutoModelForCausalLM" in (model.config.get("auto_map") or ())
    if model.can_load_as("SEQ_TO_SEQ_CAUSAL_LM") and not (model.can_load_as("CAUSAL_LM") or has_own_code):
        return False
    if model.has_class("ForCausalLM", "LMHeadModel", "ModelWithLMHead"):
        return True
    # Models that also take images have other class names, and some configs name no class at all.
    writes_text = model.can_load_as("CAUSAL_LM") or model.can_load_as("IMAGE_TEXT_TO_TEXT")
    plain_decoder = writes_text and not model.config.get("is_encoder_decoder")
    return plain_decoder and (bool(model.config.get("is_decoder")) or not model.can_load_as("MASKED_LM"))


def _other_model_class(model: Description) -> str | None:
    """LLaVA, Qwen-VL and their kin continue a text that has no image as any causal LM does."""
    is_plain = model.can_load_as("CAUSAL_LM") or "AutoModelForCausalLM" in (model.config.get("auto_map") or ())
    return "AutoModelForImageTextToText" if model.can_load_as("IMAGE_TEXT_TO_TEXT") and not is_plain else None


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.causal.engine import CausalEngine

    return CausalEngine(name, module, tokenizer, options)


KIND = AutoClassKind(
    name="causal",
    noun="causal language model",
    head="language-model head",
    task="text-generation",
    model_class="AutoModelForCausalLM",
    requests=lambda model: (Slot, Pair, Generate, Pieces, Embedding, *[Converse] * model.has_chat_template),
    recognises=_recognises,
    start=_start,
    other_model_class=_other_model_class,
)
