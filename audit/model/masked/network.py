"""Run a masked LM on inputs of equal length, reading one position of each."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch

from audit.model.engines.fast_paths import FusedGelu, PackedLinear
from audit.model.engines.network import Network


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


class MaskedNetwork(Network):
    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.positions = Positions()

    def tune_on(self, sample: list[int], mask: int) -> None:
        at = torch.tensor([1, len(sample) // 2, len(sample) - 2])
        ids = torch.tensor([sample] * len(at))
        ids[torch.arange(len(at)), at] = mask
        at_masks = [partial(path, positions=self.positions) for path in (HeadAtMasks, LastLayerAtMasks)]
        self.tune([*at_masks, PackedLinear, FusedGelu], lambda: self.log_probabilities(ids, at))

    def log_probabilities(self, ids: torch.Tensor, at: torch.Tensor) -> torch.Tensor:
        """Over the whole vocabulary, at one position of each row."""
        at = at.to(self.device)
        with self.positions.reading(at):
            logits = self.forward(ids).logits
        logits = logits[:, 0] if self.positions.cut else logits[torch.arange(len(at), device=self.device), at]
        return torch.log_softmax(logits.float(), dim=-1)
