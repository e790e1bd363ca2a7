"""Run a masked LM on a batch, with its head only at the positions that are read."""

from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from audit.mend.examples import Example


class Reading(NamedTuple):
    logits: torch.Tensor
    """A row for each answer, in the order of the examples."""
    states: torch.Tensor
    """The last layer's, for every token but the padding."""


def suits_bfloat16(network: Any) -> bool:
    # The first DeBERTa masks its attention with a number that bfloat16 cannot hold.
    if network.config.model_type == "deberta":
        return False
    if (device := network.device).type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # Older releases of torch have no public way to ask, and train in float32.
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return device.type == "cpu" and bool(capabilities.get("avx512_bf16"))


def read(network: Any, batch: list[Example], in_bfloat16: bool = False) -> Reading:
    device, longest = network.device, max(len(example.ids) for example in batch)
    padding = network.config.pad_token_id or 0
    ids = torch.tensor([one.ids + [padding] * (longest - len(one.ids)) for one in batch], device=device)
    is_token = torch.tensor([[at < len(one.ids) for at in range(longest)] for one in batch], device=device)
    rows, columns = zip(*((row, at) for row, one in enumerate(batch) for at in one.answers), strict=True)
    states = []
    with ExitStack() as undo:

        def before_the_head(_module: Any, _inputs: Any, output: Any) -> Any:
            first = next(iter(output.keys()))
            states.append(output[first].float())
            output[first] = states[0][list(rows), list(columns)].unsqueeze(0)
            return output

        undo.callback(network.base_model.register_forward_hook(before_the_head).remove)
        # On short inputs, the plain kernel is the faster to train through.
        undo.enter_context(sdpa_kernel(SDPBackend.MATH))
        if in_bfloat16:
            undo.enter_context(torch.autocast(device.type, torch.bfloat16))
        logits = network(input_ids=ids, attention_mask=is_token.long(), return_dict=True).logits
    return Reading(logits[0].float(), states[0][:, :longest][is_token])
