"""Put a peft adapter on its base model."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from audit.errors import ModelError, abbreviated
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.loading.auto_class import AutoClassKind


def require_unshifted(name: str, adapter_config: Any) -> None:
    if getattr(adapter_config, "is_prompt_learning", False):
        raise ModelError(f'"{name}" is a prompt-learning adapter, which shifts positions and cannot be audited.')


@contextmanager
def base_folder(checkpoint: Checkpoint) -> Iterator[str]:
    """The base model's folder. transformers would load an adapter that it finds there, and report on that instead."""
    if checkpoint.adapter != checkpoint.folder:
        yield str(checkpoint.folder)
        return

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as view:
        for file in checkpoint.folder.iterdir():
            if file.is_file() and not file.name.startswith(("adapter_", "optimizer")):
                _link_or_copy(file.resolve(), Path(view) / file.name)
        yield view


def _link_or_copy(source: Path, target: Path) -> None:
    """On Windows, few users have the right to make links."""
    try:
        target.symlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


def adapted(name: str, network: Any, tokenizer: Any, checkpoint: Checkpoint, kind: AutoClassKind) -> Any:
    import peft

    config = peft.PeftConfig.from_pretrained(str(checkpoint.adapter))
    require_unshifted(name, config)
    if len(tokenizer) > network.get_input_embeddings().weight.shape[0]:
        saved = peft.load_peft_weights(str(checkpoint.adapter), device="cpu")
        grown = [len(tensor) for key, tensor in saved.items() if "embed" in key and len(tensor) >= len(tokenizer)]
        if grown:
            network.resize_token_embeddings(grown[0], mean_resizing=False)
    config.task_type, config.inference_mode = None, True
    wrapped = peft.PeftModel(network, config)
    result = wrapped.load_adapter(str(checkpoint.adapter), "default", torch_device="cpu")
    if stray := [*result.missing_keys, *result.unexpected_keys]:
        raise ModelError(
            f'the adapter "{name}" does not fit its base as a {kind.noun} ({abbreviated(stray, 2)}), and would '
            f"be ignored in part. Audit an adapter that was trained on {kind.model_class}."
        )
    # Left unmerged: merging into tied embeddings would change the output layer too.
    return wrapped.get_base_model()
