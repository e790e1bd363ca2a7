"""How much memory a checkpoint's weights will take, and how much there is."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch

from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.files import stored_tensors, weight_files

_FLOATS = ("F16", "BF16", "F32", "F64")
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def needed(checkpoint: Checkpoint, dtype: torch.dtype) -> int:
    """In bytes."""
    config = checkpoint.description.config
    return sum(_loaded_size(file, config, dtype) for file in weight_files(checkpoint.folder, config))


def _loaded_size(file: Path, config: Mapping[str, Any], dtype: torch.dtype) -> int:
    """Weights are converted to the dtype, except quantised ones, which stay as they are stored."""
    is_quantised = bool(config.get("quantization_config"))
    if file.suffix != ".safetensors":
        # A .bin file has no table of contents, so its size and the config's dtype stand in.
        saved_size = 2 if "16" in str(config.get("dtype") or config.get("torch_dtype")) else 4
        return file.stat().st_size if is_quantised else file.stat().st_size // saved_size * dtype.itemsize
    bits = sum(
        math.prod(shape) * (_bits(stored) if is_quantised and stored not in _FLOATS else 8 * dtype.itemsize)
        for shape, stored in stored_tensors(file).values()
    )
    return bits // 8


def _bits(stored_dtype: str) -> int:
    """Each name gives its width first, as in U8 and F8_E4M3, except BOOL."""
    return int(width[0]) if (width := re.search(r"\d+", stored_dtype)) else 8


def available() -> float:
    """The bytes that this process could still take, swap included. Infinite where the system does not say."""
    limits = [math.inf]
    with suppress(OSError):
        free = re.findall(r"(?m)^(?:MemAvailable|SwapFree): +(\d+) kB", Path("/proc/meminfo").read_text("utf-8"))
        limits += [1024 * sum(map(int, free))] if len(free) == 2 else []
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text("utf-8")))
    return min(limits)


def free_on_gpu(index: int) -> int:
    """Asking starts CUDA on that GPU, which takes some hundreds of MB there, and fails if it is full or reserved."""
    try:
        return torch.cuda.mem_get_info(index)[0]
    except RuntimeError:
        return 0


def is_offloaded(network: Any) -> bool:
    """accelerate leaves an empty weight in the place of one that it keeps on disk or in main memory."""
    return any(weight.is_meta for weight in network.parameters())


def gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB"
