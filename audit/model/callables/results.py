"""Read what a pipeline returns for one text. A ValueError says what was wanted instead."""

import math
import re
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

from audit.errors import ModelError
from audit.model.answers import FoundEntities
from audit.model.chat.reasoning import REASONING_MARK
from audit.model.tagger.schemes import Tagged, entities_of, joined_as_marked
from audit.record.scripts import well_formed
from audit.record.tags import is_outside, split_tag

EVERY_LABEL = "Return every label for every text, as the pipeline does with top_k=None."
# Stands in for a probability that was rounded to zero, which has no logarithm.
_SMALLEST = 1e-30
_TEXT_KEYS = ("generated_text", "translation_text", "summary_text")


class ReturnedText(NamedTuple):
    text: str
    cut_off: bool | None
    """None if the function does not say."""
    had_prompt: bool | None = None
    """As in `GeneratedText`."""


def abridged(result: object) -> str:
    return " ".join(reprlib.repr(result).split())


@contextmanager
def explained(name: str, given: str) -> Iterator[None]:
    """Whatever the function raises, the user needs its cause and no traceback."""
    try:
        yield
    except Exception as error:
        cause = " ".join(well_formed(error).split())[:300].rstrip(".")
        raise ModelError(f'"{name}" raised {type(error).__name__} on {given}: {cause}.') from error


def _is_list_of_mappings(result: object) -> bool:
    return isinstance(result, list | tuple) and all(isinstance(one, Mapping) for one in result)


def probabilities(result: Any) -> dict[str, float]:
    if isinstance(result, Mapping) and "label" in result:
        raise ValueError(f"That is only the top label. {EVERY_LABEL}")
    if not _is_list_of_mappings(result) or not result or not all("label" in one and "score" in one for one in result):
        raise ValueError('Return a list of {"label": ..., "score": ...}, one for each label.')
    if not all(isinstance(one["score"], Real) and 0 <= float(one["score"]) <= 1 for one in result):
        raise ValueError("Each score must be a probability, from 0 to 1. Apply softmax or sigmoid to logits.")
    by_label = {well_formed(one["label"]): float(one["score"]) for one in result}
    if len(by_label) < len(result):
        raise ValueError("Return each label once.")
    return by_label


def logs(by_label: Mapping[str, float]) -> dict[str, float]:
    return {label: math.log(max(by_label[label], _SMALLEST)) for label in sorted(by_label)}


def entities(text: str, result: Any) -> FoundEntities:
    """Entities that the function has already joined stay as they are, since those are what its users get."""
    key = "entity_group" if _is_list_of_mappings(result) and all("entity_group" in one for one in result) else "entity"
    if not _is_list_of_mappings(result) or not all(key in one for one in result):
        raise ValueError('Return a list of {"entity_group": ..., "start": ..., "end": ...}, one for each entity.')
    for one in result:
        start, end = one.get("start"), one.get("end")
        if not (isinstance(start, Integral) and isinstance(end, Integral) and 0 <= int(start) <= int(end) <= len(text)):
            raise ValueError('Each "start" and "end" must be a place in the text, counted in characters.')
        if _stands_elsewhere(str(one.get("word", "")), text[int(start) : int(end)], text):
            raise ValueError(
                f'"{one["word"]}" is not between its "start" and "end". Count them in characters, from the start of '
                "the whole text."
            )
    likeliest_first = sorted(result, key=lambda one: (-_score_of(one), well_formed(one[key])))
    tagged = [(int(one["start"]), int(one["end"]), well_formed(one[key])) for one in likeliest_first]
    # Of those that start together, the longest counts, then the likeliest. An empty one is the space before a word.
    tagged.sort(key=lambda one: (one[0], one[1] > one[0], -one[1]))
    # The pipeline leaves unjoined the tags that it cannot read, such as PER-B.
    if all(split_tag(tag)[0] or is_outside(tag) for _, _, tag in tagged):
        return FoundEntities(entities_of(text, tagged) if key == "entity" else joined_as_marked(text, tagged))
    as_given = sorted(one for one in tagged if not is_outside(one[2]))
    are_tokens = all("index" in one for one in result) or any(split_tag(tag)[0] in ("B", "I") for _, _, tag in tagged)
    overlap = any(later[0] < earlier[1] for earlier, later in pairwise(as_given))
    if key == "entity_group" or (overlap and not are_tokens):
        return FoundEntities(as_given)
    joined = entities_of(text, tagged)
    if not are_tokens and _letters(text, joined) != _letters(text, as_given):
        raise ValueError(
            "That tags part of a word, and could be tokens or whole entities. Return whole entities under "
            '"entity_group", or give each token its "index", as the pipeline does.'
        )
    return FoundEntities(joined)


def _stands_elsewhere(word: str, stretch: str, text: str) -> bool:
    """A tokenizer may respell a word, so only a plain one that is in the text can show that its offsets are wrong."""
    word, stretch = word.lstrip("#▁Ġ ").lower(), stretch.strip().lower()
    is_plain = word.isalnum() and (word + stretch).isascii()
    return is_plain and word in text.lower() and word not in stretch and stretch not in word


def _letters(text: str, stretches: list[Tagged]) -> set[int]:
    return {at for start, end, _ in stretches for at in range(start, end) if text[at].isalnum()}


def _score_of(entity: Mapping[str, Any]) -> float:
    return float(score) if isinstance(score := entity.get("score"), Real) else 0.0


def rewriting(text: str, result: Any) -> ReturnedText:
    """A summary may rightly open with a copy of its text."""
    return _reply(result)


def translation(text: str, result: Any) -> ReturnedText:
    reply = _reply(result)
    if reply.text.startswith(text) and re.search(r"\w", reply.text[len(text) :]) and " " in text:
        raise ValueError('That repeats the prompt. Return only the output, or give the task "text-generation".')
    return reply


def _reply(result: Any) -> ReturnedText:
    only = result[0] if _is_list_of_mappings(result) and len(result) == 1 else result
    written = next((only[key] for key in _TEXT_KEYS if key in only), None) if isinstance(only, Mapping) else None
    if not isinstance(written, str):
        raise ValueError('Return one {"generated_text": ...} for each text.')
    if REASONING_MARK.search(written):
        raise ValueError("That holds the model's reasoning, whose pronouns would be read as its answer. Take it out.")
    reason = only.get("finish_reason")
    return ReturnedText(well_formed(written), str(reason).lower() in ("length", "max_tokens") if reason else None)


def continuation(text: str, result: Any) -> ReturnedText:
    """The pipeline repeats the prompt unless told not to."""
    written, cut_off, _ = _reply(result)
    return ReturnedText(written.removeprefix(text), cut_off, written.startswith(text))
