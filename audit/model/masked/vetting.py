"""Tell a trained masked LM from one that would only produce noise, whatever its language."""

from typing import Any

import torch

from audit.errors import ModelError
from audit.model.engines.tokens import Tokens
from audit.model.engines.vetting import (
    NAME_THE_TOKENIZER,
    SKIP_THE_CHECK,
    own_words,
)
from audit.model.masked.network import MaskedNetwork


def require_masking(name: str, network: Any, tokenizer: Any) -> None:
    if tokenizer.mask_token_id is None:
        raise ModelError(f'the tokenizer of "{name}" has no mask token. {NAME_THE_TOKENIZER}')
    if getattr(network.config, "is_decoder", False) or getattr(network.config, "causal", False) is True:
        raise ModelError(f'"{name}" is set up as a decoder, with causal attention, so it is not a masked LM.')


def require_both_sides(name: str, network: MaskedNetwork, tokens: Tokens, limit: int) -> None:
    ids = torch.tensor([own_words(tokens, limit)] * 3)
    middle = ids.shape[1] // 2
    ids[1, middle + 1 : -1] = tokens.mask
    ids[2, 1:middle] = tokens.mask
    ids[:, middle] = tokens.mask
    same, right, left = network.log_probabilities(ids, torch.tensor([middle] * 3))
    if not torch.isfinite(same.max()) or same.isnan().any():
        raise ModelError(f'"{name}" gives NaN scores: its weights are damaged, or the dtype overflows.')
    for side, other in (("after", right), ("before", left)):
        if (same - other).nan_to_num().abs().max() < 1e-6:
            raise ModelError(
                f'"{name}" ignores the words {side} the mask (its attention is causal, or does not work on this '
                f"device), so it is not a working masked LM. {SKIP_THE_CHECK}"
            )


def loss(network: MaskedNetwork, mask: int, ids: list[int], positions: list[int]) -> float:
    """The mean loss on about eight of the positions, each masked in turn."""
    at = torch.tensor(positions[:: max(1, len(positions) // 8)])
    batch, rows = torch.tensor([ids] * len(at)), torch.arange(len(at))
    right = batch[rows, at].clone()
    batch[rows, at] = mask
    return -float(network.log_probabilities(batch, at).cpu()[rows, right].mean())
