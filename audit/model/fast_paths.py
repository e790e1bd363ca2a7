"""Ways to run the same network faster. Each must first reproduce the plain forward, or it is not used."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, Protocol

import torch

from audit.model.devices import CPU_BATCH_TOKENS

TOLERANCE = 1e-4
# Half precision rounds differently with every shape; a wrong position is still far outside this.
_HALF_TOLERANCE = 0.25


class Positions:
    """The position to read in each row of the batch that is running, and whether the rest has been cut away."""

    def __init__(self) -> None:
        self.at: torch.Tensor | None = None
        self.cut = False

    @contextmanager
    def reading(self, at: torch.Tensor) -> Iterator[None]:
        self.at, self.cut = at, False
        try:
            yield
        finally:
            self.at = None

    @property
    def pending(self) -> bool:
        return self.at is not None and not self.cut

    def take(self, *states: torch.Tensor) -> tuple[torch.Tensor, ...]:
        assert self.at is not None
        self.cut = True
        rows = torch.arange(len(self.at), device=self.at.device)
        return tuple(state[rows, self.at].unsqueeze(1) for state in states)


class FastPath(Protocol):
    name: str

    def install(self, undo: ExitStack) -> None: ...


class HeadAtMasks:
    """The head is a third of the work, and is needed at one position."""

    name = "head at the masks"

    def __init__(self, module: Any, positions: Positions) -> None:
        self.body, self.positions = module.base_model, positions

    def install(self, undo: ExitStack) -> None:
        undo.callback(self.body.register_forward_hook(self._cut).remove)

    def _cut(self, _module: Any, _inputs: Any, output: Any) -> Any:
        if not self.positions.pending:
            return output
        if isinstance(output, tuple):
            return (*self.positions.take(output[0]), *output[1:])
        first = next(iter(output.keys()))
        (output[first],) = self.positions.take(output[first])
        return output


class LastLayerAtMasks:
    """After the last attention, positions no longer mix. Applies to layers built like BERT's."""

    name = "last layer at the masks"

    def __init__(self, module: Any, positions: Positions) -> None:
        self.projection, self.positions = module.base_model.encoder.layer[-1].attention.output, positions

    def install(self, undo: ExitStack) -> None:
        undo.callback(self.projection.register_forward_pre_hook(self._cut).remove)

    def _cut(self, _module: Any, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
        return self.positions.take(*inputs) if self.positions.pending else inputs


class PackedLinear:
    """oneDNN with prepacked weights: over twice torch's default on AMD processors. Its operators are private."""

    name = "oneDNN linear layers"

    def __init__(self, module: Any, positions: Positions) -> None:
        layers = [
            layer for layer in module.modules() if type(layer) is torch.nn.Linear and "forward" not in vars(layer)
        ]
        if module.device.type != "cpu" or module.dtype != torch.float32 or not layers:
            raise NotImplementedError
        usual = sorted(layers, key=lambda layer: layer.weight.numel())[len(layers) // 2]
        inputs = torch.ones(256, usual.in_features)
        plain, packed = _fastest(partial(usual, inputs), partial(self._packed(usual), inputs))
        if packed > plain:
            raise NotImplementedError
        self.forwards = {layer: self._packed(layer) for layer in layers}

    @staticmethod
    def _packed(layer: torch.nn.Linear) -> Callable[..., torch.Tensor]:
        weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), CPU_BATCH_TOKENS)
        return lambda inputs, then="none": torch.ops.mkldnn._linear_pointwise(
            inputs, weight, layer.bias, then, [], "none"
        )

    def install(self, undo: ExitStack) -> None:
        for layer, forward in self.forwards.items():
            _replace_forward(layer, forward, undo)


class FusedGelu:
    """oneDNN applies the activation while the product is still in cache. Needs PackedLinear, and layers like BERT's."""

    name = "GELU inside the product"

    def __init__(self, module: Any, positions: Positions) -> None:
        self.blocks = [layer.intermediate for layer in module.base_model.encoder.layer]
        if any(type(block.intermediate_act_fn).__name__ != "GELUActivation" for block in self.blocks):
            raise NotImplementedError

    def install(self, undo: ExitStack) -> None:
        for block in self.blocks:
            _replace_forward(block.dense, partial(block.dense.forward, then="gelu"), undo)
            _replace_forward(block.intermediate_act_fn, lambda states: states, undo)


def _replace_forward(layer: torch.nn.Module, forward: Callable[..., torch.Tensor], undo: ExitStack) -> None:
    own = vars(layer)
    undo.callback(partial(own.update, forward=own["forward"]) if "forward" in own else partial(own.pop, "forward"))
    own["forward"] = forward


def _fastest(*calls: Callable[[], object]) -> list[float]:
    """Each call's best time, taking turns so that a busy machine is unfair to neither."""
    best = [float("inf")] * len(calls)
    for _ in range(7):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


FAST_PATHS: list[Callable[[Any, Positions], FastPath]] = [HeadAtMasks, LastLayerAtMasks, PackedLinear, FusedGelu]


def tune(
    module: Any,
    positions: Positions,
    run: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    sample: list[int],
    mask: int,
) -> list[FastPath]:
    at = torch.tensor([1, len(sample) // 2, len(sample) - 2])
    ids = torch.tensor([sample] * len(at))
    ids[torch.arange(len(at)), at] = mask
    plain = run(ids, at)
    # Float32 noise grows with the size of a score, so the test is on the likeliest words.
    words = plain.topk(min(200, plain.shape[1])).indices
    tolerance = TOLERANCE if module.dtype in (torch.float32, torch.float64) else _HALF_TOLERANCE
    kept: list[FastPath] = []
    for make in FAST_PATHS:
        try:
            trial = [*kept, make(module, positions)]
            with ExitStack() as undo:
                for path in trial:
                    path.install(undo)
                if (run(ids, at) - plain).gather(1, words).abs().max() <= tolerance:
                    kept = trial
        except Exception:  # Missing, slower or broken here, in whatever way: the plain forward still works.
            continue
    return kept
