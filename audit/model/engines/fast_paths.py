"""Ways to run the same network faster. `Network.tune` keeps those that reproduce the plain forward pass."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Protocol

import torch
from transformers.pytorch_utils import Conv1D

from audit.model.loading.devices import CPU_BATCH_TOKENS

# With AVX2 alone, oneDNN ties with torch's default on one layer, and is a fifth slower over a whole network.
_CLEAR_GAIN = 1.3


class FastPath(Protocol):
    """Making one may raise anything, which means that it does not apply here."""

    name: str

    def install(self, undo: ExitStack) -> None: ...


class PackedLinear:
    """oneDNN with prepacked weights: twice torch's default on AMD with AVX-512. Its operators are private."""

    name = "oneDNN linear layers"

    def __init__(self, module: Any) -> None:
        weights = {layer: _weight(layer) for layer in module.modules() if _is_plain_linear(layer)}
        if module.device.type != "cpu" or module.dtype != torch.float32 or not weights:
            raise NotImplementedError
        usual = sorted(weights, key=lambda layer: weights[layer].numel())[len(weights) // 2]
        inputs = torch.ones(CPU_BATCH_TOKENS, weights[usual].shape[1])
        plain, packed = _fastest(partial(usual, inputs), partial(self._packed(usual), inputs))
        if packed * _CLEAR_GAIN > plain:
            raise NotImplementedError
        self.forwards = {layer: self._packed(layer) for layer in weights}

    @staticmethod
    def _packed(layer: Any) -> Callable[..., torch.Tensor]:
        weight = torch.ops.mkldnn._reorder_linear_weight(_weight(layer).contiguous(), CPU_BATCH_TOKENS)
        return lambda inputs, then="none": torch.ops.mkldnn._linear_pointwise(
            inputs, weight, layer.bias, then, [], "none"
        )

    def install(self, undo: ExitStack) -> None:
        for layer, forward in self.forwards.items():
            _replace_forward(layer, forward, undo)


class FusedGelu:
    """oneDNN applies the activation while the product is still in cache. Needs PackedLinear, and layers like BERT's."""

    name = "GELU inside the product"

    def __init__(self, module: Any) -> None:
        self.blocks = [layer.intermediate for layer in module.base_model.encoder.layer]
        if any(type(block.intermediate_act_fn).__name__ != "GELUActivation" for block in self.blocks):
            raise NotImplementedError

    def install(self, undo: ExitStack) -> None:
        for block in self.blocks:
            _replace_forward(block.dense, partial(block.dense.forward, then="gelu"), undo)
            _replace_forward(block.intermediate_act_fn, lambda states: states, undo)


class TanhGelu:
    """GPT-2 spells its activation out in eight passes over the tensor. torch does the same in one."""

    name = "GELU in one pass"

    def __init__(self, module: Any) -> None:
        self.layers = [layer for layer in module.modules() if type(layer).__name__ == "NewGELUActivation"]
        if not self.layers:
            raise NotImplementedError

    def install(self, undo: ExitStack) -> None:
        for layer in self.layers:
            _replace_forward(layer, partial(torch.nn.functional.gelu, approximate="tanh"), undo)


def _is_plain_linear(layer: torch.nn.Module) -> bool:
    return type(layer) in (torch.nn.Linear, Conv1D) and "forward" not in vars(layer)


def _weight(layer: Any) -> torch.Tensor:
    """With a row for each output. GPT-2's Conv1D is a linear layer that keeps it the other way round."""
    weight: torch.Tensor = layer.weight.detach()
    return weight.T if isinstance(layer, Conv1D) else weight


def _replace_forward(layer: torch.nn.Module, forward: Callable[..., torch.Tensor], undo: ExitStack) -> None:
    own = vars(layer)
    undo.callback(partial(own.update, forward=own["forward"]) if "forward" in own else partial(own.pop, "forward"))
    own["forward"] = forward


def _fastest(*calls: Callable[[], object]) -> list[float]:
    """Each call's best time, taking turns so that a busy machine is unfair to neither."""
    best = [float("inf")] * len(calls)
    for _ in range(4):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
    return best
