"""Which device and how many threads this process takes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from audit.errors import ModelError
from audit.model.backend import Warn
from audit.model.load_options import ModelOptions

CPU_BATCH_TOKENS = 1024


def device_name(asked: str, worker: int, gpus: int, has_mps: bool) -> str:
    if asked in ("auto", "cuda") and gpus:
        return f"cuda:{worker % gpus}"
    if asked == "auto":
        return "mps" if has_mps else "cpu"
    return asked


def choose_device(options: ModelOptions, warn: Warn) -> torch.device:
    """A device that was not asked for by name gives way to the CPU if it does not work."""
    name = device_name(options.device, options.worker[0], torch.cuda.device_count(), torch.backends.mps.is_available())
    try:
        # A product, because a GPU that this build of torch has no kernels for can still allocate.
        trial = torch.ones(2, 2, device=name, dtype=getattr(torch, options.dtype))
        (trial @ trial).cpu()
    except (RuntimeError, AssertionError, ImportError, TypeError) as error:
        cause = next(iter(str(error).splitlines()), type(error).__name__)[:120]
        if options.device != "auto":
            raise ModelError(
                f'the device "{options.device}" cannot be used here ({cause}). Try --audit-device=cpu.'
            ) from None
        warn(f'the device "{name}" cannot be used here ({cause}), so the CPU ran.')
        return torch.device("cpu")
    return torch.device(name)


def batch_tokens(device: torch.device, width: int) -> int:
    """A first token budget for a batch. Running out of memory halves it."""
    if device.type != "cuda":
        return CPU_BATCH_TOKENS if device.type == "cpu" else 8 * CPU_BATCH_TOKENS
    free, _ = torch.cuda.mem_get_info(device)
    # About 32 float32 activations of the model's width are alive for each token, and half the memory is left spare.
    return int(min(65_536, max(256, free // (2 * 32 * 4 * width))))


def keep_few_kernels() -> None:
    """oneDNN compiles a kernel for each shape, and would keep 1,024 of them, in some hundreds of MB.

    It reads these settings once, at the first forward pass of the process.
    """
    for setting in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(setting, "64")


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error).lower()


def free_memory() -> None:
    if torch.cuda.is_initialized():
        torch.cuda.empty_cache()


@contextmanager
def share_of_threads(workers: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(max(1, before // workers))
    try:
        yield
    finally:
        torch.set_num_threads(before)
