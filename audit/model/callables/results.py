"""Read what a pipeline returns for one text. A ValueError says what was wanted instead."""

import math
import reprlib
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from audit.model.answers import FoundEntities, GeneratedText
from audit.model.tagger.schemes import entities_of
from audit.record.tags import is_outside, split_tag

EVERY_LABEL = "Return every label for every text, as the pipeline does with top_k=None."
# Stands in for a probability that was rounded to zero, which has no logarithm.
_SMALLEST = 1e-30
# Room for a start token or a chat template before a repeated prompt, in characters.
_LONGEST_OPENING = 200
_TEXT_KEYS = ("generated_text", "translation_text", "summary_text")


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
    by_label = {str(one["label"]): float(one["score"]) for one in result}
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
    tagged = [(int(one["start"]), int(one["end"]), str(one[key])) for one in result]
    # Of those that start together, the longest counts. An empty one is the space that opens a word.
    tagged.sort(key=lambda one: (one[0], one[1] > one[0], -one[1]))
    # The pipeline leaves unjoined the tags that it cannot read, such as PER-B.
    if key == "entity" or any(split_tag(tag)[0] in ("B", "I") for _, _, tag in tagged):
        return FoundEntities(entities_of(text, tagged))
    return FoundEntities(sorted(one for one in tagged if not is_outside(one[2])))


def _written(result: Any) -> str:
    only = result[0] if _is_list_of_mappings(result) and len(result) == 1 else result
    written = next((only[key] for key in _TEXT_KEYS if key in only), None) if isinstance(only, Mapping) else None
    if not isinstance(written, str):
        raise ValueError('Return one {"generated_text": ...} for each text.')
    return written


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def continuation(text: str, result: Any) -> GeneratedText:
    """The pipeline repeats the prompt unless told not to. It does not say why it stopped, so assume the limit."""
    written = _written(result)
    if not written.startswith(text) and _squeezed(text) in _squeezed(written[: len(text) + _LONGEST_OPENING]):
        # Left in, the prompt's own pronoun would be read as the model's, and would always be right.
        raise ValueError("That repeats the prompt, but does not start with it. Return the prompt, then what follows.")
    return GeneratedText(written.removeprefix(text), cut_off=True)


def translation(text: str, result: Any) -> GeneratedText:
    return GeneratedText(_written(result), cut_off=False)
