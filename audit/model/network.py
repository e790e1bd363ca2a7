"""Run the network on batches of equal length, reading one position of each input.

Padding changes the logits of several architectures, so there is none.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from audit.model.fast_paths import FastPath, Positions, tune


class Network:
    def __init__(self, module: Any) -> None:
        self.module = module
        self.device: torch.device = module.device
        self.positions = Positions()
        self.fast_paths: list[FastPath] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        """Evaluation mode and the fast paths, all undone on the way out: the module may be the caller's."""
        modes = {part: part.training for part in self.module.modules()}
        self.module.eval()
        try:
            with torch.no_grad(), torch.autocast(self.device.type, enabled=False), ExitStack() as installed:
                for path in self.fast_paths:
                    path.install(installed)
                yield
        finally:
            for part, training in modes.items():
                part.training = training

    def tune(self, sample: list[int], mask: int) -> None:
        """Keep the fast paths that give the plain forward's numbers on this model, on this machine."""
        self.fast_paths = []
        with self.running():
            chosen = tune(self.module, self.positions, self.log_probabilities, sample, mask)
        self.fast_paths = chosen

    def log_probabilities(self, ids: torch.Tensor, at: torch.Tensor) -> torch.Tensor:
        """Over the whole vocabulary, at one position of each row."""
        ids, at = ids.to(self.device), at.to(self.device)
        # Under mixed precision, accelerate wraps `forward` in autocast and keeps the original under this name.
        forward = getattr(self.module, "_original_forward", self.module)
        with self.positions.reading(at):
            logits = forward(input_ids=ids, attention_mask=torch.ones_like(ids), return_dict=True).logits
        logits = logits[:, 0] if self.positions.cut else logits[torch.arange(len(at), device=self.device), at]
        return torch.log_softmax(logits.float(), dim=-1)

    def states(self, ids: torch.Tensor) -> torch.Tensor:
        """The last hidden state at every position."""
        ids = ids.to(self.device)
        states = self.module.base_model(input_ids=ids, attention_mask=torch.ones_like(ids), return_dict=True)[0]
        if states.shape[:2] != ids.shape:
            raise ValueError("its hidden states do not line up with its tokens")
        return states.float()  # type: ignore[no-any-return]
