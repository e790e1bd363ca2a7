"""Decide where a checkpoint's weights go, before any is loaded: one GPU, several, or the CPU."""

from importlib.util import find_spec
from typing import Any, NamedTuple

import torch

from audit.errors import ModelError
from audit.model.backend import Warn
from audit.model.load_options import ModelOptions
from audit.model.loading import memory
from audit.model.loading.devices import choose_device

# The share of a GPU's free memory that weights may take. Batches need the rest.
_FOR_WEIGHTS = 0.9


class Placement(NamedTuple):
    device: torch.device
    arguments: dict[str, Any]
    """For `from_pretrained`. If there are any, it puts the weights in place itself, with no copy in main memory."""


def _room(gpu: int) -> int:
    return int(memory.free_on_gpu(gpu) * _FOR_WEIGHTS)


def place(name: str, size: int, options: ModelOptions, warn: Warn) -> Placement:
    device = choose_device(options, warn)
    needs = f'"{name}" needs {memory.gigabytes(size)} for its weights in {options.dtype}'
    halve = " --audit-dtype=bfloat16 halves that, with less exact scores." if options.dtype == "float32" else ""
    if device.type == "cuda":
        has_accelerate, own = find_spec("accelerate") is not None, _room(device.index or 0)
        if size <= own and has_accelerate:
            return Placement(device, {"device_map": {"": str(device)}})
        if size > own:
            # With several workers, each has a GPU of its own and must keep off the others.
            may_spread = options.device in ("auto", "cuda") and options.worker[1] == 1
            others = range(torch.cuda.device_count() if may_spread else 0)
            rooms = {index: room for index in others if (room := _room(index))}
            fits_spread = size <= sum(rooms.values())
            if fits_spread and has_accelerate:
                return Placement(device, {"device_map": "auto", "max_memory": rooms})
            spread = " To use several GPUs: pip install accelerate." if fits_spread else ""
            problem = f"{needs}, and {device} has room for {memory.gigabytes(own)}.{spread}{halve}"
            if options.device != "auto":
                raise ModelError(problem)
            warn(f"{problem} It was run on the CPU.")
            device = torch.device("cpu")
    if size > (free := memory.available()):
        raise ModelError(f"{needs}, and {memory.gigabytes(free)} of memory is free.{halve}")
    return Placement(device, {})


def moved(network: Any, placement: Placement, options: ModelOptions, warn: Warn) -> Any:
    if placement.arguments:
        # A layer cannot be split, so weights that fit the GPUs in sum may still not fit them one by one.
        if memory.is_offloaded(network):
            warn(
                "some layers did not fit on the GPUs, so they are read from disk for each batch, which is slow. "
                "Free some GPU memory, or pass --audit-device=cpu."
            )
        return network
    try:
        return network.to(placement.device)
    except RuntimeError as error:
        if options.device != "auto":
            raise
        warn(f"the model could not be put on {placement.device} ({str(error).splitlines()[0][:120]}), so the CPU ran.")
        return network.to("cpu")
