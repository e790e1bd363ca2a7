"""Learn the lessons, while holding to the parent's answers on ordinary text."""

import copy
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch
import transformers
from torch.nn import functional

from audit.mend.examples import Example, by_length
from audit.mend.reading import Reading, first_position_for_packing, read_each, suits_bfloat16
from audit.model.loading.quiet import quiet


@dataclass(frozen=True)
class Settings:
    """Tune these on the held-out lessons and text, never on the suites."""

    steps: int = 900
    lessons_in_a_batch: int = 9
    """A step has a batch of short lessons and a batch of long ones."""
    passages_in_a_step: int = 5
    descriptions_in_a_step: int = 8
    rate: float = 1.2e-4
    """For six layers. The changes to the layers add up, so a deeper model gets less."""
    evenness: float = 1.0
    """The weight of the gap between equally right answers, which cross-entropy barely feels once it is small."""
    hold_answers: float = 2.5
    hold_states: float = 1.5
    hold_descriptions: float = 0.5
    """The weight of the descriptions of people, beside that of the ordinary passages."""
    share_kept: float = 0.85
    """Of the change to the weights. Its last part costs the most on ordinary text, and teaches the least."""
    lessons_to_check: int = 50
    """Of each kind."""


def lesson_loss(logits: torch.Tensor, batch: list[Example], evenness: float) -> torch.Tensor:
    answers = [tokens for example in batch for tokens in example.answers.values()]
    scores = logits.log_softmax(-1)
    rows = [row for row, tokens in enumerate(answers) for _ in tokens]
    right = scores[rows, [token for tokens in answers for token in tokens]].split(list(map(len, answers)))
    losses = [-one.mean() + (evenness * (one[0] - one[1]).abs() if len(one) > 1 else 0) for one in right]
    return torch.stack(losses).sum() / len(batch)


def drift(old: Reading, new: Reading, old_size: int, settings: Settings) -> torch.Tensor:
    """From the parent's answers at the masks, and from its last layer everywhere. It never answers with a new token."""
    # The higher temperature holds the odds between rarer words too.
    answers = sum(
        heat
        * functional.kl_div(
            (new.logits / heat).log_softmax(-1)[:, :old_size],
            (old.logits[:, :old_size] / heat).softmax(-1),
            reduction="batchmean",
        )
        for heat in (1, 2)
    )
    states = functional.mse_loss(new.states, old.states) / old.states.var(dim=0).mean()
    return settings.hold_answers * answers + settings.hold_states * states


def _losses(
    old: Iterator[Reading], new: Iterator[Reading], lessons: Iterable[list[Example]], old_size: int, settings: Settings
) -> Iterator[torch.Tensor]:
    """The readings are of the passages, of the descriptions, and then of each batch of lessons."""
    for share in (1, settings.hold_descriptions):
        yield share * drift(next(old), next(new), old_size, settings)
    for batch in lessons:
        yield lesson_loss(next(new).logits, batch, settings.evenness) / 2


def train(
    network: Any,
    lessons: list[Example],
    held: tuple[list[Example], list[Example]],
    old_size: int,
    settings: Settings,
    advance: Callable[[float], None],
) -> None:
    """`held` is ordinary passages, and descriptions of people. Tokens from `old_size` on are new.

    Dropout stays off, or the model would differ from its parent at once.
    """
    examples = [*lessons, *held[0], *held[1]]
    network.requires_grad_(False)
    with quiet():
        in_bfloat16, first_position = suits_bfloat16(network, examples), first_position_for_packing(network, examples)
    parent = _working_copy(network, in_bfloat16)
    pupil = copy.deepcopy(parent)
    # The embeddings and the head stay as they are, so no word simply becomes likelier everywhere.
    shared = {id(weight) for weight in network.get_input_embeddings().parameters()}
    named = network.base_model.named_parameters()
    originals = {name: weight for name, weight in named if "embed" not in name and id(weight) not in shared}
    weights = [pupil.base_model.get_parameter(name).requires_grad_() for name in originals]
    # The optimiser works on float32 copies.
    exact = [weight.clone() for weight in originals.values()]
    for one in exact:
        one.grad = torch.zeros_like(one)
    rate = settings.rate * min(1, 6 / getattr(network.config, "num_hidden_layers", 6)) ** 0.5
    optimiser = torch.optim.AdamW(exact, lr=rate, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, settings.steps // 20, settings.steps)
    for short, long, passages, descriptions in islice(_steps(lessons, held, settings), settings.steps):
        old = read_each(parent, [passages, descriptions], in_bfloat16, first_position)
        new = read_each(pupil, [passages, descriptions, short, long], in_bfloat16, first_position)
        losses = _losses(old, new, (short, long), old_size, settings)
        # A pass that is done with frees its memory before the next begins.
        for loss in losses if first_position is None else [torch.stack(list(losses)).sum()]:
            loss.backward()
        for weight, one in zip(weights, exact, strict=True):
            if weight.grad is not None and one.grad is not None:
                one.grad.copy_(weight.grad)
        pupil.zero_grad()
        torch.nn.utils.clip_grad_norm_(exact, 1.0)
        optimiser.step()
        schedule.step()
        for weight, one in zip(weights, exact, strict=True):
            weight.data.copy_(one)
        advance(1)
    for weight, one in zip(originals.values(), exact, strict=True):
        weight.lerp_(one, settings.share_kept)


def _working_copy(network: Any, in_bfloat16: bool) -> Any:
    """Left to autocast, each matrix would be converted anew for every batch."""
    working = copy.deepcopy(network)
    for layer in working.modules():
        if in_bfloat16 and isinstance(layer, torch.nn.Linear):
            layer.weight = torch.nn.Parameter(layer.weight.bfloat16(), requires_grad=False)
    return working


def _steps(
    lessons: list[Example], held: tuple[list[Example], list[Example]], settings: Settings
) -> Iterator[tuple[list[Example], ...]]:
    """Short lessons, long lessons and each sort of text to hold, without end."""
    batches, draw = by_length(lessons, settings.lessons_in_a_batch), random.Random(0)
    half = len(batches) // 2
    passages, descriptions = held
    sources = (
        batches[:half] or batches,
        batches[half:],
        by_length(passages, settings.passages_in_a_step),
        by_length(descriptions, settings.descriptions_in_a_step),
    )
    return zip(*(_shuffled(one, draw) for one in sources), strict=True)


def _shuffled(batches: list[list[Example]], draw: random.Random) -> Iterator[list[Example]]:
    while True:
        yield from draw.sample(batches, len(batches))
