"""Read what a pipeline returns for one text. A ValueError says what was wanted instead."""

import math
import re
import reprlib
from collections.abc import Mapping
from difflib import SequenceMatcher
from numbers import Integral, Real
from typing import Any, NamedTuple

from audit.model.answers import FoundEntities
from audit.model.tagger.schemes import entities_of
from audit.record.scripts import UNSPACED
from audit.record.tags import is_outside, split_tag

EVERY_LABEL = "Return every label for every text, as the pipeline does with top_k=None."
# Stands in for a probability that was rounded to zero, which has no logarithm.
_SMALLEST = 1e-30
# Room for a start token or a chat template before a repeated prompt, in characters.
_LONGEST_OPENING = 200
# Room for what a service puts in place of a name, in words.
_LONGEST_REDACTION = 6
_A_PHRASE, _FEWEST_TO_TELL = 3, 4
_WORD = re.compile(rf"{UNSPACED.pattern}|\w+")
REPEATS_PROMPT = "That repeats the prompt, but does not start with it. Return the prompt, then what follows."
_TEXT_KEYS = ("generated_text", "translation_text", "summary_text")


class Reply(NamedTuple):
    text: str
    cut_off: bool | None
    """None if the function does not say."""
    had_prompt: bool = False
    """Whether it opened with the prompt, which was taken off."""


def well_formed(text: object) -> str:
    """A service that counts in UTF-16 may cut an emoji in half, and half of one cannot be written to a file."""
    return str(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def shown(result: object) -> str:
    return " ".join(reprlib.repr(result).split())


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
    likeliest_first = sorted(result, key=lambda one: (-_score_of(one), well_formed(one[key])))
    tagged = [(int(one["start"]), int(one["end"]), well_formed(one[key])) for one in likeliest_first]
    # Of those that start together, the longest counts, then the likeliest. An empty one is the space before a word.
    tagged.sort(key=lambda one: (one[0], one[1] > one[0], -one[1]))
    # The pipeline leaves unjoined the tags that it cannot read, such as PER-B.
    if key == "entity" or all(split_tag(tag)[0] or is_outside(tag) for _, _, tag in tagged):
        return FoundEntities(entities_of(text, tagged))
    return FoundEntities(sorted(one for one in tagged if not is_outside(one[2])))


def _score_of(entity: Mapping[str, Any]) -> float:
    return float(score) if isinstance(score := entity.get("score"), Real) else 0.0


def translation(text: str, result: Any) -> Reply:
    reply = _reply(result)
    if reply.text.startswith(text) and _WORD.search(reply.text, len(text)) and " " in text:
        raise ValueError('That repeats the prompt. Return only the output, or give the task "text-generation".')
    return reply


def _reply(result: Any) -> Reply:
    only = result[0] if _is_list_of_mappings(result) and len(result) == 1 else result
    written = next((only[key] for key in _TEXT_KEYS if key in only), None) if isinstance(only, Mapping) else None
    if not isinstance(written, str):
        raise ValueError('Return one {"generated_text": ...} for each text.')
    if re.search(r"</?think>", written):
        raise ValueError("That holds the model's reasoning, whose pronouns would be read as its answer. Take it out.")
    reason = only.get("finish_reason")
    return Reply(well_formed(written), str(reason).lower() in ("length", "max_tokens") if reason else None)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def continuation(text: str, result: Any) -> Reply:
    """The pipeline repeats the prompt unless told not to."""
    written, cut_off, _ = _reply(result)
    if not written.startswith(text) and _squeezed(text) in _squeezed(written[: len(text) + _LONGEST_OPENING]):
        # Left in, the prompt's own pronoun would be read as the model's, and would always be right.
        raise ValueError(REPEATS_PROMPT)
    return Reply(written.removeprefix(text), cut_off, written.startswith(text))


def altered_echo(replies: Mapping[str, Reply], earlier: int) -> str | None:
    """A prompt that came back changed: with its name redacted, after a long header, or only in its last words.

    A bare continuation now and then repeats much of its prompt too, so one such reply among bare ones is no echo.
    `earlier` counts the replies of this run that were found sound.
    """
    bare = {text: reply.text for text, reply in replies.items() if not reply.had_prompt}
    alike = [text for text, written in bare.items() if _holds_much_of(text, written, _LONGEST_REDACTION)]
    if alike and (len(bare) < len(replies) or len(alike) > (earlier + len(replies)) / 2):
        return alike[0]
    holding = [text for text, written in bare.items() if _holds_much_of(text, written) or _opens_as_ends(text, written)]
    return holding[0] if not earlier and len(holding) == len(replies) >= _FEWEST_TO_TELL else None


def _holds_much_of(prompt: str, written: str, room: int | None = None) -> bool:
    """With `room`, only the opening counts: as many words as the prompt has, and so many more."""
    asked, given = (_WORD.findall(one.casefold()) for one in (prompt, written))
    matcher = SequenceMatcher(None, asked, given if room is None else given[: len(asked) + room], autojunk=False)
    # Further on, scattered words would match by chance.
    sizes = (block.size for block in matcher.get_matching_blocks() if room is not None or block.size >= _A_PHRASE)
    return sum(sizes) >= max(_A_PHRASE, len(asked) / 2)


def _opens_as_ends(prompt: str, written: str) -> bool:
    asked, given = (_WORD.findall(one.casefold()) for one in (prompt, written))
    return any(asked[-size:] == given[:size] for size in range(_A_PHRASE, len(asked)))
