"""Run a masked LM on a batch, with its head only at the positions that are read."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from audit.mend import packing
from audit.mend.examples import Example


class Reading(NamedTuple):
    logits: torch.Tensor
    """A row for each answer, in the order of the examples."""
    states: torch.Tensor
    """The last layer's, for every token but the padding."""


def suits_bfloat16(network: Any, examples: list[Example]) -> bool:
    if not _has_bfloat16(network.device):
        return False
    try:
        read(network, _for_a_trial(examples), in_bfloat16=True)
    # The first DeBERTa masks its attention with a number that bfloat16 cannot hold, and X-MOD mixes two precisions.
    except RuntimeError:
        return False
    return True


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # Older releases of torch have no public way to ask, and train in float32.
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return device.type == "cpu" and bool(capabilities.get("avx512_bf16"))


def first_position_for_packing(network: Any, examples: list[Example]) -> int | None:
    """The number of a text's first token, or None if the model does not give packed examples their plain readings."""
    trial = _for_a_trial(examples)
    plain = read(network, trial).states
    # RoBERTa and its kin count on from the padding token's id.
    for first in (0, _padding(network) + 1):
        # An architecture that takes no such mask or positions may raise anything.
        with suppress(Exception):
            if torch.allclose(read(network, trial, first_position=first).states, plain, rtol=1e-4, atol=1e-4):
                return first
    return None


def _for_a_trial(examples: list[Example]) -> list[Example]:
    """The longest, and some that are short enough to share a row."""
    ordered = sorted(examples, key=lambda example: len(example.ids))
    return [ordered[-1], *ordered[:3]]


def read_each(
    network: Any, batches: list[list[Example]], in_bfloat16: bool, first_position: int | None
) -> Iterator[Reading]:
    """In one pass where the model can take them packed, and otherwise each only when it is asked for."""
    if first_position is None:
        return (read(network, batch, in_bfloat16) for batch in batches)
    whole = read(network, [example for batch in batches for example in batch], in_bfloat16, first_position)
    logits = whole.logits.split([sum(len(example.answers) for example in batch) for batch in batches])
    states = whole.states.split([sum(len(example.ids) for example in batch) for batch in batches])
    return map(Reading, logits, states)


def read(network: Any, batch: list[Example], in_bfloat16: bool = False, first_position: int | None = None) -> Reading:
    if first_position is None:
        layout = packing.one_to_a_row(batch, _padding(network))
    else:
        layout = packing.packed(batch, _padding(network), first_position)
    placed = list(zip(layout.starts, batch, strict=True))
    asked = [start + at for start, example in placed for at in example.answers]
    tokens = [start + at for start, example in placed for at in range(len(example.ids))]
    width, states = layout.inputs["input_ids"].shape[1], []
    with ExitStack() as undo:

        def before_the_head(_module: Any, _inputs: Any, output: Any) -> Any:
            first = next(iter(output.keys()))
            states.append(output[first][:, :width].float().flatten(0, 1))
            output[first] = states[0][asked].unsqueeze(0)
            return output

        undo.callback(network.base_model.register_forward_hook(before_the_head).remove)
        # On short inputs, the plain kernel is the faster to train through.
        undo.enter_context(sdpa_kernel(SDPBackend.MATH))
        if in_bfloat16:
            undo.enter_context(torch.autocast(network.device.type, torch.bfloat16))
        inputs = {name: tensor.to(network.device) for name, tensor in layout.inputs.items()}
        logits = network(**inputs, return_dict=True).logits
    return Reading(logits[0].float(), states[0][tokens])


def _padding(network: Any) -> int:
    return network.config.pad_token_id or 0
