"""Greedy replies to prompts of unequal length, in one batch. Their common start is read once."""

import copy
from typing import TYPE_CHECKING, Any

import torch
from transformers.generation import GenerateDecoderOnlyOutput

from audit.model.engines.generating import end_tokens, greedily
from audit.model.engines.generation_config import steering_settings
from audit.model.engines.tokens import shared_start

if TYPE_CHECKING:
    from audit.model.causal.engine import CausalEngine

# What this release of transformers calls the keys and values that `generate` takes and returns.
_CACHE = "cache" if "cache" in GenerateDecoderOnlyOutput.__annotations__ else "past_key_values"
# After so many tokens, the rows that have ended leave the batch.
_STAGE = 8
# The other settings count or match the tokens so far, and would read the padding or start again at each stage.
_HARMLESS_SETTINGS = {"eos_token_id", "repetition_penalty", "suppress_tokens", "stop_strings"}


class Writer:
    def __init__(self, engine: "CausalEngine") -> None:
        self.engine = engine
        self._start: tuple[list[int], Any] = ([], None)

    def plainly(self, prompts: list[list[int]], most_tokens: int) -> list[list[int]]:
        """For prompts of one length. Each reply runs up to its end token, or has `most_tokens` and none."""
        ids = torch.tensor(prompts, device=self.engine.network.device)
        return [
            self._until_its_end(row) for row in greedily(self.engine, ids, most_tokens).sequences[:, ids.shape[1] :]
        ]

    def can_pad(self, sample: list[int], longest: int) -> bool:
        """Whether `padded` gives what `plainly` does, up to this length. `sample` is a prompt."""
        module = self.engine.network.module
        config = module.config.get_text_config()
        windows = (getattr(config, key, None) for key in ("sliding_window", "window_size", "attention_chunk_size"))
        if any(window and window < longest for window in windows):
            return False
        # To run trees, a network has shown that it honours masks and positions.
        if not self.engine.network.deepest or not steering_settings(module).keys() <= _HARMLESS_SETTINGS:
            return False
        prompts = [sample[:12], sample[:4] + sample[-4:]]
        try:
            return self.padded(prompts, 3, stage=2) == [self.plainly([one], 3)[0] for one in prompts]
        except Exception:  # Its cache cannot be shared or cut down, and says so in its own way.
            return False

    def padded(self, prompts: list[list[int]], most_tokens: int, stage: int = _STAGE) -> list[list[int]]:
        """The padding goes between the common start and each prompt's own tokens."""
        device, width = self.engine.network.device, max(map(len, prompts))
        shared = min(shared_start(min(prompts), max(prompts)), min(map(len, prompts)) - 1)
        # A repetition penalty sees the padding, so that is a token which the prompt has anyway.
        ids = torch.tensor(
            [one[:shared] + one[:1] * (width - len(one)) + one[shared:] for one in prompts], device=device
        )
        seen = [[1] * shared + [0] * (width - len(one)) + [1] * (len(one) - shared) for one in prompts]
        mask, cache = torch.tensor(seen, device=device), self._cache_of(prompts[0][:shared], len(prompts))
        replies: list[list[int]] = [[] for _ in prompts]
        writing, ends = list(range(len(prompts))), end_tokens(self.engine)
        while writing and (left := width + most_tokens - ids.shape[1]):
            output = greedily(self.engine, ids, min(stage, left), attention_mask=mask, **{_CACHE: cache})
            for at, row in zip(writing, output.sequences, strict=True):
                replies[at] = self._until_its_end(row[width:])
            rows = [row for row, at in enumerate(writing) if replies[at][-1] not in ends]
            writing, kept = [writing[row] for row in rows], torch.tensor(rows, dtype=torch.long, device=device)
            ids, cache = output.sequences[kept], output[_CACHE]
            mask = torch.nn.functional.pad(mask[kept], (0, ids.shape[1] - mask.shape[1]), value=1)
            cache.batch_select_indices(kept)
        return replies

    def _cache_of(self, start: list[int], rows: int) -> Any:
        if not start:
            return None
        if self._start[0] != start:
            ids = torch.tensor([start], device=self.engine.network.device)
            self._start = start, greedily(self.engine, ids, 1)[_CACHE]
        cache = copy.deepcopy(self._start[1])
        cache.batch_repeat_interleave(rows)
        return cache

    def _until_its_end(self, row: torch.Tensor) -> list[int]:
        tokens, ends = row.tolist(), end_tokens(self.engine)
        return tokens[: next((at + 1 for at, token in enumerate(tokens) if token in ends), None)]
