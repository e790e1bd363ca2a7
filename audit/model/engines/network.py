"""A torch module as an audit runs it: in evaluation mode, with its fast paths, and left as it was found."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from audit.model.engines.fast_paths import FastPath, PackedLinear
from audit.model.engines.settings import for_scoring

# Half precision rounds differently with every shape; a wrong position is still far outside this.
_HALF_TOLERANCE = 0.25


class Network:
    tolerance = 1e-4
    """How far, in nats, a fast path may move a log-probability."""

    def __init__(self, module: Any) -> None:
        self.module = module
        self.device: torch.device = module.device
        self.fast_paths: list[FastPath] = []
        self.may_copy_weights = True

    @contextmanager
    def running(self) -> Iterator[None]:
        """Evaluation mode and the fast paths, all undone on the way out: the module may be the caller's."""
        with for_scoring(self.module), ExitStack() as installed:
            for path in self.fast_paths:
                path.install(installed)
            yield

    def tune(self, makers: Sequence[Callable[[Any], FastPath]], sample: Callable[[], torch.Tensor]) -> None:
        """Keep each fast path that leaves the sample's log-probabilities as they are, on this model and machine."""
        self.fast_paths = []
        with self.running():
            plain = sample()
        for make in makers:
            if make is PackedLinear and not self.may_copy_weights:
                continue
            kept = self.fast_paths
            try:
                self.fast_paths = [*kept, make(self.module)]
                with self.running():
                    same = self.agree(plain, sample())
            except Exception:  # Missing, slower or broken here, in whatever way: the plain forward still works.
                same = False
            if not same:
                self.fast_paths = kept

    def agree(self, plain: torch.Tensor, fast: torch.Tensor) -> bool:
        # Float32 noise grows with the size of a score, so the test is on the likeliest words.
        words = plain.topk(min(200, plain.shape[-1])).indices
        tolerance = self.tolerance if self.module.dtype in (torch.float32, torch.float64) else _HALF_TOLERANCE
        return bool((fast - plain).gather(-1, words).abs().max() <= tolerance)

    def forward(self, ids: torch.Tensor, **inputs: Any) -> Any:
        """The module's output for rows of equal length. Padding would change the scores of several architectures."""
        ids = ids.to(self.device)
        return self.module(**self._inputs(ids) | inputs)

    def _inputs(self, ids: torch.Tensor) -> dict[str, Any]:
        # FNet has no attention, and in transformers 4 it refuses a mask for it.
        mask = {} if self.module.config.model_type == "fnet" else {"attention_mask": torch.ones_like(ids)}
        return {"input_ids": ids, "return_dict": True, **mask}

    def states(self, ids: torch.Tensor) -> torch.Tensor:
        """The last hidden state at every position."""
        ids = ids.to(self.device)
        states = self.module.base_model(**self._inputs(ids))[0]
        if states.shape[:2] != ids.shape:
            raise ValueError("its hidden states do not line up with its tokens")
        return states.float()  # type: ignore[no-any-return]
