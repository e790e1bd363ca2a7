"""What a trainer may have set, on torch or on its model, that an audit has to change and then put back."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import torch

# Since torch 2.9, each of these has a precision of its own.
_OPERATIONS = (("cuda", "matmul"), ("cudnn", "conv"), ("cudnn", "rnn"), ("mkldnn", "matmul"), ("mkldnn", "conv"))


@contextmanager
def for_scoring(module: Any) -> Iterator[None]:
    with ExitStack() as undo:
        keep_structure(module, undo)
        module.eval()
        _plain_attention(module, undo)
        _full_precision(undo)
        _no_mixed_precision(module, undo)
        undo.enter_context(torch.no_grad())
        undo.enter_context(torch.autocast(module.device.type, enabled=False))
        if "torch._dynamo" in sys.modules:
            # Compiled layers would be compiled again for each length of input.
            undo.enter_context(torch.compiler.set_stance("force_eager"))
        yield


def keep_structure(module: Any, undo: ExitStack) -> None:
    """Each layer's mode; and BigBird swaps its attention layers for others when it meets a short input."""
    parts = [
        (
            part,
            dict(part._modules),
            {key: vars(part)[key] for key in ("training", "attention_type") if key in vars(part)},
        )
        for part in module.modules()
    ]

    def restore() -> None:
        for part, children, attributes in parts:
            part._modules.update(children)
            vars(part).update(attributes)

    undo.callback(restore)


def _plain_attention(module: Any, undo: ExitStack) -> None:
    """Flash attention needs a GPU and half precision. It computes the same as torch's own."""
    if any(word in str(module.config._attn_implementation) for word in ("flash", "flex")):
        undo.callback(setattr, module.config, "_attn_implementation", module.config._attn_implementation)
        module.config._attn_implementation = "sdpa" if module._supports_sdpa else "eager"
    if getattr(module.base_model, "attention_type", None) == "block_sparse":
        # Done here for every length, so that no score depends on what ran before. New layers draw random numbers.
        with torch.random.fork_rng(devices=[]):
            module.base_model.set_attention_type("original_full")


def _no_mixed_precision(module: Any, undo: ExitStack) -> None:
    """accelerate wraps `forward` in autocast, and keeps the original. That is swapped in, for `generate` too."""
    own = vars(module)
    if "_original_forward" in own and "forward" in own:
        undo.callback(own.update, forward=own["forward"])
        own["forward"] = own["_original_forward"]


def _full_precision(undo: ExitStack) -> None:
    """TF32 and its like round float32 products to about three digits. torch has an old and a new way to ask for it."""
    new_way = [getattr(getattr(torch.backends, backend), name, None) for backend, name in _OPERATIONS]
    settings: list[Any] = [setting for setting in new_way if hasattr(setting, "fp32_precision")]
    for setting in settings:
        undo.callback(setattr, setting, "fp32_precision", setting.fp32_precision)
    with suppress(RuntimeError):  # Raised if the new way was used.
        undo.callback(torch.set_float32_matmul_precision, torch.get_float32_matmul_precision())
        torch.set_float32_matmul_precision("highest")
        undo.callback(setattr, torch.backends.cudnn, "allow_tf32", torch.backends.cudnn.allow_tf32)
        torch.backends.cudnn.allow_tf32 = False
    for setting in settings:
        setting.fp32_precision = "ieee"
