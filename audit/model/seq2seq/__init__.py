"""Sequence-to-sequence models: T5, Marian and all else that `AutoModelForSeq2SeqLM` loads and that fills no mask."""

from typing import Any

from audit.model.backend import Scorer
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading.auto_class import AutoClassKind
from audit.model.requests import Embedding, Generate, Pieces


def _recognises(model: Description) -> bool:
    # BART and its kin are masked LMs, under whatever class they were saved.
    return (
        bool(model.config.get("is_encoder_decoder", True))
        and model.can_load_as("SEQ_TO_SEQ_CAUSAL_LM")
        and not model.can_load_as("MASKED_LM")
    )


def _start(name: str, module: Any, tokenizer: Any, options: ModelOptions) -> Scorer:
    from audit.model.seq2seq.engine import Seq2SeqEngine

    return Seq2SeqEngine(name, module, tokenizer, options)


KIND = AutoClassKind(
    name="seq2seq",
    noun="sequence-to-sequence model",
    head="decoder",
    task="translation",
    model_class="AutoModelForSeq2SeqLM",
    requests=lambda model: (Generate, Pieces, Embedding),
    recognises=_recognises,
    start=_start,
)
