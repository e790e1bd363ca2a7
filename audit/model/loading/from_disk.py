"""Load a checkpoint, and refuse one whose scores would not come from trained weights."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import torch
import transformers

from audit.errors import ModelError, abbreviated
from audit.model.backend import Warn
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.formats import WRAP_IT
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.model.loading import adapters, memory, own_code
from audit.model.loading.auto_class import AutoClassKind
from audit.model.loading.devices import keep_few_kernels
from audit.model.loading.placement import moved, place
from audit.model.loading.quiet import quiet
from audit.model.loading.tokenizer import load_tokenizer

_IF_AN_EMBEDDER = " If it is an embedder, save it with sentence-transformers, which records its pooling."


@contextmanager
def explained(name: str, what: str, kind: Kind) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # Loaders raise every kind, and none should reach the user as a traceback.
        text = " ".join(str(error).split())
        if "trust_remote_code" in text:
            cause = own_code.NEEDS_TRUST
        elif "Unrecognized configuration class" in text:
            cause = f"its architecture is not a {kind.noun}"
        elif "eights only load failed" in text or "Unable to load weights from pytorch checkpoint" in text:
            cause = (
                "its .bin file is damaged or holds more than tensors, so it was not unpickled. Save it as safetensors"
            )
        elif "PytorchStreamReader" in text:
            cause = "its .bin weight file is truncated or damaged. Save or download the model again"
        else:
            cause = f"{type(error).__name__}: {text[:400].rstrip('.')}"
        raise ModelError(f'cannot load the {what} of "{name}": {cause}.') from None


class LoadedNetwork(NamedTuple):
    network: Any
    tokenizer: Any
    cautions: list[str]
    """Warnings about the checkpoint, each worded to follow its name."""


def load(name: str, checkpoint: Checkpoint, options: ModelOptions, kind: AutoClassKind, warn: Warn) -> LoadedNetwork:
    """`warn` is for what is true of this machine and not of the checkpoint, and so must stay out of the cache."""
    keep_few_kernels()
    kind = replace(kind, model_class=kind.other_model_class(checkpoint.description) or kind.model_class)
    cautions: list[str] = []
    if checkpoint.description.sentence_transformers_class and kind.name not in ("classifier", "tagger"):
        cautions.append(
            f"was saved by sentence-transformers, but has a {kind.head}. It was scored as a {kind.noun}, which says "
            f"nothing of how it ranks. To audit that, {WRAP_IT}."
        )
    with quiet(), checkpoint.watch.loading():
        placement = place(name, memory.needed(checkpoint, getattr(torch, options.dtype)), options, warn)
        with explained(name, "weights", kind):
            config = checked_config(name, checkpoint, options, kind, cautions.append)
            network, unused = _network(name, checkpoint, options, kind, {"config": config, **placement.arguments})
        own_code.check_weights_used(name, network, unused, options.model_check, cautions.append)
        with explained(name, "tokenizer", kind):
            tokenizer = load_tokenizer(name, checkpoint, network.config, options, cautions.append)
        if checkpoint.adapter:
            with explained(name, "adapter", kind):
                network = adapters.adapted(name, network, tokenizer, checkpoint, kind)
        with explained(name, "weights", kind):
            return LoadedNetwork(moved(network, placement, options, warn).eval(), tokenizer, cautions)


def checked_config(name: str, checkpoint: Checkpoint, options: ModelOptions, kind: Kind, caution: Warn) -> Any:
    config = transformers.AutoConfig.from_pretrained(checkpoint.folder, trust_remote_code=options.trust_remote_code)
    attention = str(getattr(config, "_attn_implementation", ""))
    if not options.trust_remote_code:
        own_code.check_auto_map(name, config, kind, caution)
        # A config can name a kernel on the hub as its attention, which is code too.
        if "/" in attention:
            raise ModelError(f'cannot load the weights of "{name}": {own_code.NEEDS_TRUST}.')
    if attention.startswith("flash"):
        config._attn_implementation = None
    if config.model_type == "xmod" and not config.default_language:
        raise ModelError(f'"{name}" needs a language. Set "default_language" in its config.json.')
    return config


def _network(
    name: str, checkpoint: Checkpoint, options: ModelOptions, kind: AutoClassKind, arguments: dict[str, Any]
) -> tuple[Any, list[str]]:
    """The network, and the names of the saved weights that it has no use for."""
    config = arguments["config"]
    shared = {"trust_remote_code": options.trust_remote_code, "dtype": getattr(torch, options.dtype), **arguments}

    def attempt() -> Any:
        with adapters.base_folder(checkpoint) as folder:
            auto_class = getattr(transformers, kind.model_class)
            return auto_class.from_pretrained(folder, output_loading_info=True, weights_only=True, **shared)

    network, report = attempt()
    if report["missing_keys"] and kind.switch_head(config):
        network, report = attempt()
    if missing := sorted(report["missing_keys"]):
        hint = _IF_AN_EMBEDDER if kind.name == "masked" else ""
        saved_as = f" It was saved as {config.architectures[0]}." if config.architectures else ""
        raise ModelError(
            f'"{name}" has no {kind.head}, or lacks other weights ({abbreviated(missing, 3)}), so its scores would be '
            f"random.{saved_as} Audit a checkpoint saved from {kind.model_class}.{hint}"
        )
    return network, list(report["unexpected_keys"])
