"""Load an embedder or a reranker with sentence-transformers, and refuse one whose scores would be random."""

from typing import Any

import sentence_transformers
import torch

from audit.errors import ModelError, abbreviated
from audit.model.backend import Warn
from audit.model.checkpoints import files
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.formats import WRAP_IT
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.model.loading import borrowed, from_disk, memory, own_code
from audit.model.loading.devices import keep_few_kernels
from audit.model.loading.placement import moved, place
from audit.model.loading.quiet import quiet
from audit.record.hashing import digest


def load(name: str, checkpoint: Checkpoint, options: ModelOptions, kind: Kind, warn: Warn) -> tuple[Any, list[str]]:
    """The model, and the cautions about it."""
    _require_one_plain_folder(name, checkpoint, options, kind)
    keep_few_kernels()
    cautions: list[str] = []
    dtype = getattr(torch, options.dtype)
    with quiet(), checkpoint.watch.loading(), from_disk.explained(name, "weights", kind):
        placement = place(name, memory.needed(checkpoint, dtype), options, warn)
        from_disk.checked_config(name, checkpoint, options, kind, cautions.append)
        model = getattr(sentence_transformers, kind.model_class)(
            str(checkpoint.folder),
            device=None if placement.arguments else "cpu",
            local_files_only=True,
            trust_remote_code=options.trust_remote_code,
            model_kwargs={"dtype": dtype, "weights_only": True, **placement.arguments},
        )
        _require_all_weights(name, network_of(name, model), checkpoint, kind)
        return moved(model, placement, options, warn), cautions


def _require_one_plain_folder(name: str, checkpoint: Checkpoint, options: ModelOptions, kind: Kind) -> None:
    if checkpoint.adapter or checkpoint.tokenizer != checkpoint.folder:
        raise ModelError(
            f'"{name}" is a {kind.noun} with an adapter, or with its tokenizer elsewhere. Save it whole in one folder, '
            f"or load it with {kind.model_class} and pass that to run_audit."
        )
    classes = [module.get("type") for module in files.modules_listed(checkpoint.folder)]
    if not options.trust_remote_code and not all(str(one).startswith("sentence_transformers.") for one in classes):
        raise ModelError(f'cannot load the modules of "{name}": {own_code.NEEDS_TRUST}.')


def _require_all_weights(name: str, network: Any, checkpoint: Checkpoint, kind: Kind) -> None:
    """sentence-transformers fills a missing weight at random, and has no way to say so."""
    _, report = type(network).from_pretrained(
        checkpoint.folder, config=network.config, dtype="auto", weights_only=True, output_loading_info=True
    )
    # An embedder pools the token states itself.
    if missing := sorted(key for key in report["missing_keys"] if kind.name == "reranker" or "pooler." not in key):
        raise ModelError(
            f'"{name}" lacks weights ({abbreviated(missing, 3)}), so its scores would be random. Audit a checkpoint '
            f"saved from {kind.model_class}."
        )


def network_of(name: str, model: Any) -> Any:
    if not isinstance(network := model.transformers_model, torch.nn.Module):
        raise ModelError(f'"{name}" does not run on a transformers model in torch. To audit it, {WRAP_IT}.')
    return network


def fingerprints(name: str, model: Any) -> tuple[str, str]:
    network = network_of(name, model)
    borrowed.require_usable(name, network, model.tokenizer)
    of_network, _ = borrowed.fingerprints(network, model.tokenizer)
    keys = ("prompts", "default_prompt_name", "similarity_fn_name", "truncate_dim", "max_seq_length")
    weights = borrowed.hash_of_weights(model)
    return digest(of_network, weights, repr(model), [getattr(model, key, None) for key in keys], size=64), weights
