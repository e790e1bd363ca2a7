"""Notice a checkpoint that was made with other code than the class which transformers would run it with."""

import re
from typing import Any

import transformers

from audit.errors import ModelError, abbreviated
from audit.model.backend import Warn
from audit.model.kind import Kind

NEEDS_TRUST = "it needs code from its own folder. Read that code, then pass --audit-trust-remote-code"
# These were in transformers from their release. Code that comes with a checkpoint of one is a changed copy.
_NEVER_TAKEN_IN = re.compile(
    r"(al|distil|modern|camem)?bert|(xlm-)?roberta|electra|deberta.*|mpnet|esm|m?bart|m?t5"
    r"|gpt2|gptj|gpt_neox?|opt|bloom|llama.*|mi[sx]tral.*|qwen[23].*|gemma.*"
)
# Parts of pretraining or of a tied head, and tables that older releases saved with the weights.
_HARMLESS = re.compile(
    r"pooler|seq_relationship|sop_classifier|(^|\.)(cls\.predictions|lm_head|mtp|entity_predictions)\."
    r"|(position_ids|token_type_ids|inv_freq|masked_bias|attn\.bias|attention\.bias|causal_mask)$"
)
_OTHER_TASK = re.compile(r"(\w+_)?(classifi|qa_|score\b|regress|ner[_.]|tagg|sentiment|nsp|task)")


def check_auto_map(name: str, config: Any, kind: Kind, caution: Warn) -> None:
    """Where it knows the model type, transformers passes over untrusted code in silence and runs its own."""
    mapped = getattr(config, "auto_map", None) or {}
    if not (code := mapped.get(kind.model_class) or mapped.get("AutoConfig") or mapped.get("AutoModel")):
        return
    same_config = str(mapped.get("AutoConfig")).rpartition(".")[2] == type(config).__name__
    if not same_config or _NEVER_TAKEN_IN.fullmatch(config.model_type):
        raise ModelError(f'cannot load the weights of "{name}", whose config names {code}: {NEEDS_TRUST}.')
    caution(
        f"names its own code ({code}), and was run with the version of it that transformers now includes. "
        "To run its own, pass --audit-trust-remote-code."
    )


def check_weights_used(name: str, network: Any, unused: list[str], refuse: bool, caution: Warn) -> None:
    """A subclass can change every score, with weights of its own or without."""
    unused = sorted(key for key in unused if not _HARMLESS.search(key))
    run_as, saved_as = type(network).__name__, next(iter(network.config.architectures or ()), None)
    if saved_as in (None, run_as) or saved_as in dir(transformers):
        if unused:
            caution(f"has weights that {run_as} does not use ({abbreviated(unused, 3)}). It was scored without them.")
    elif refuse and (own := [key for key in unused if not _OTHER_TASK.match(key)]):
        raise ModelError(
            f'"{name}" was saved from {saved_as}, and {run_as} has no use for {abbreviated(own, 3)}, so '
            "another model would be scored. Load it yourself and pass it to run_audit. If those weights play no part "
            "in its predictions, pass --audit-no-model-check."
        )
    else:
        without = f", without {abbreviated(unused, 3)}" if unused else ""
        caution(f"was saved from {saved_as}, and was run as {run_as}{without}. To run your own class, use run_audit.")
