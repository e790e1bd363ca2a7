"""The whole of a mending, from a checkpoint to a new folder."""

import math
import random
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError

from audit.errors import ModelError, ReportError, shown
from audit.files.atomic import writing
from audit.mend import checking, prose
from audit.mend.examples import Encoder, Example
from audit.mend.lessons import Teacher
from audit.mend.training import Settings, train
from audit.mend.vocabulary import add_neopronouns
from audit.model import masked
from audit.model.checkpoints.checkpoint import Checkpoint
from audit.model.checkpoints.description import MENDED_KEY
from audit.model.handle import Progress
from audit.model.load_options import ModelOptions
from audit.model.loading.from_disk import load
from audit.model.loading.quiet import quiet
from audit.model.masked.vetting import require_masking

SEED = 0
SETTINGS = Settings()
_LONGEST = 96
_PASSAGES_TO_CHECK = 300
# Of what is held to the parent's answers: the share that is the lessons' other words, and the most that is the user's.
_HELD_IN_LESSONS, _HELD_IN_OWN_TEXT = 0.08, 0.75


@dataclass(frozen=True)
class Outcome:
    device: str
    whole_words: list[str]
    """Those that were in pieces."""
    lessons_right: dict[str, float]
    loss_before: float
    loss_after: float


def mend(
    name: str, checkpoint: Checkpoint, own: prose.Prose, output: Path, progress: Progress, warn: Callable[[str], None]
) -> Outcome:
    torch.manual_seed(SEED)
    network, tokenizer, cautions = load(name, checkpoint, ModelOptions(), masked.KIND, warn)
    for caution in cautions:
        warn(f'"{name}" {caution}')
    require_masking(name, network, tokenizer)
    # RoBERTa keeps two positions for padding.
    longest = min(_LONGEST, tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", 512) - 2)
    encoder = Encoder(tokenizer, longest, SEED)
    sample = own.to_train_on[:_PASSAGES_TO_CHECK]
    if len(encoder.at_random(sample)) < len(sample) / 2:
        warn(f"most passages of --text are over {longest} tokens long, and were left out. Is it English prose?")
    ordinary = encoder.at_random(own.held_out[:_PASSAGES_TO_CHECK])
    ordinary += encoder.at_random(prose.built_in().held_out * 8)[: _PASSAGES_TO_CHECK - len(ordinary)]
    _require_some_of_each(name, longest, ordinary)
    loss_before, old_size = checking.mean_loss(network, ordinary), len(tokenizer)
    if not math.isfinite(loss_before):
        raise ModelError(f'"{name}" gives NaN scores, so its weights are damaged. Mend an earlier checkpoint.')
    if not tokenizer.is_fast:
        warn(f'"{name}" has no fast tokenizer, which alone can add whole words. Neopronouns are taught in pieces.')
    try:
        with quiet():
            whole_words = add_neopronouns(network, tokenizer) if tokenizer.is_fast else []
        checking.mean_loss(network, ordinary[:1])
    except (RuntimeError, AttributeError) as error:
        raise ModelError(f'"{name}" cannot be mended: transformers cannot add tokens to its head ({error}).') from None

    encoder = Encoder(tokenizer, longest, SEED)
    teacher = _teacher(own.to_train_on, False, encoder)
    lessons = encoder.lessons(teacher.lessons(SETTINGS.steps * 2 * SETTINGS.lessons_in_a_batch))
    count = SETTINGS.steps * SETTINGS.passages_in_a_step
    from_lessons = round(count * _HELD_IN_LESSONS)
    held = encoder.to_hold(
        _passages_to_hold(own.to_train_on, count, count - from_lessons), teacher.lessons(from_lessons)
    )
    descriptions = encoder.lessons(teacher.descriptions(SETTINGS.steps * SETTINGS.descriptions_in_a_step))
    _require_some_of_each(name, longest, lessons, held, descriptions)
    with progress(SETTINGS.steps) as advance:
        train(network, lessons, (held, descriptions), old_size, SETTINGS, advance)

    if not math.isfinite(loss_after := checking.mean_loss(network, ordinary)):
        raise ModelError(f'"{name}" gives NaN scores after training. Check that it passes an audit\'s vetting.')
    unseen_lessons = encoder.lessons(_teacher(own.held_out, True, encoder).of_each_kind(SETTINGS.lessons_to_check))
    lessons_right, device = checking.share_right(network, unseen_lessons), str(network.device)
    setattr(network.config, MENDED_KEY, True)
    _save(network, tokenizer, output)
    return Outcome(device, whole_words, lessons_right, loss_before, loss_after)


def _require_some_of_each(name: str, longest: int, *sorts: list[Example]) -> None:
    if not all(sorts):
        raise ModelError(f'"{name}" takes only {longest} tokens, which is too few for the lessons.')


def _teacher(passages: list[str], held_out: bool, encoder: Encoder) -> Teacher:
    return Teacher(SEED, held_out, list(filter(None, map(prose.for_any_pronoun, passages))), encoder.length)


def _passages_to_hold(own: list[str], of_all: int, count: int) -> list[str]:
    """A short text is not repeated more than the built-in sentences are."""
    built_in, draw = prose.built_in().to_train_on, random.Random(SEED)
    from_own = min(round(of_all * _HELD_IN_OWN_TEXT), count * len(own) // (len(own) + len(built_in)))
    return list(islice(cycle(own), from_own)) + draw.choices(built_in, k=count - from_own)


def _save(network: Any, tokenizer: Any, output: Path) -> None:
    """Into a hidden folder first, which gets its name only once it is whole."""
    with writing(output), tempfile.TemporaryDirectory(prefix=".mending.", dir=output.parent) as beside, quiet():
        draft = Path(beside, "draft")
        try:
            network.save_pretrained(draft)
        except SafetensorError as error:
            raise OSError(str(error)) from None
        tokenizer.save_pretrained(draft)
        if output.exists():
            raise ReportError(f"{shown(output)} was made by something else during the training. Nothing was written.")
        draft.rename(output)
