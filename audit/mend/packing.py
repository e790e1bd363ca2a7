"""Lay examples end to end in rows, so that short and long ones go through the model in one pass with little padding."""

from typing import NamedTuple

import torch

from audit.mend.examples import Example

# A processor compiles its matrix product anew for each shape, so the rows keep to one width.
_WIDTH = 96


class Layout(NamedTuple):
    inputs: dict[str, torch.Tensor]
    """The network's arguments."""
    starts: list[int]
    """Where each example begins, counting through one row after another."""


def one_to_a_row(batch: list[Example], padding: int) -> Layout:
    width = max(len(example.ids) for example in batch)
    ids = torch.tensor([one.ids + [padding] * (width - len(one.ids)) for one in batch])
    is_token = torch.tensor([[at < len(one.ids) for at in range(width)] for one in batch])
    return Layout({"input_ids": ids, "attention_mask": is_token.long()}, list(range(0, ids.numel(), width)))


def packed(batch: list[Example], padding: int, first_position: int) -> Layout:
    """Each example sees only itself, and numbers its tokens from `first_position`."""
    longest_first = sorted(range(len(batch)), key=lambda index: -len(batch[index].ids))
    width = max(_WIDTH, len(batch[longest_first[0]].ids))
    filled, starts = [0] * len(batch), [0] * len(batch)
    for index in longest_first:
        row = next(row for row, used in enumerate(filled) if used + len(batch[index].ids) <= width)
        starts[index] = row * width + filled[row]
        filled[row] += len(batch[index].ids)
    shape = (sum(used > 0 for used in filled), width)
    ids, positions, owners = (torch.full(shape, blank) for blank in (padding, first_position, -1))
    for index, (example, start) in enumerate(zip(batch, starts, strict=True)):
        place = slice(start, start + len(example.ids))
        ids.view(-1)[place] = torch.tensor(example.ids)
        positions.view(-1)[place] += torch.arange(len(example.ids))
        owners.view(-1)[place] = index
    hidden = (owners[:, None, :, None] != owners[:, None, None, :]) * torch.finfo(torch.bfloat16).min
    return Layout({"input_ids": ids, "position_ids": positions, "attention_mask": hidden}, starts)
