"""Find replies that repeat their prompt. Its pronouns would be read as the model's, and would always be right."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from audit.record.scripts import UNSPACED

_A_PHRASE = 3
_WORD = re.compile(rf"{UNSPACED.pattern}|\w+")


class Reply(NamedTuple):
    prompt: str
    text: str
    first_counted_word: int | None
    """Where it starts in the text."""
    had_prompt: bool | None
    """As in `GeneratedText`."""


def echoes_in(group: Sequence[Reply]) -> list[Reply]:
    """The replies of one group of cases that repeat their prompt, if that is the rule there and no chance.

    A continuation now and then repeats much of its prompt by itself. But where a function puts the prompt in front of
    other replies, a copy that does not start with it is that prompt, altered.
    """
    copies = [reply for reply in group if _copies_its_word(reply)]
    if len(copies) > len(group) / 2:
        return copies
    return [reply for reply in copies if reply.had_prompt is False] if any(one.had_prompt for one in group) else []


def _copies_its_word(reply: Reply) -> bool:
    """Whether the word that decides the case is part of a copy of the prompt: whole, redacted, or its last words."""
    if reply.first_counted_word is None:
        return False
    asked, given = _WORD.findall(reply.prompt), _WORD.findall(reply.text)
    word = len(_WORD.findall(reply.text[: reply.first_counted_word]))
    # Single words would match by chance.
    runs = [run for run in SequenceMatcher(None, asked, given, autojunk=False).get_matching_blocks() if run.size > 1]
    if (own := next((run for run in runs if run.b <= word < run.b + run.size), None)) is None:
        return False
    opens_as_the_prompt_ends = own.b == 0 and own.a + own.size == len(asked) and own.size >= _A_PHRASE
    return opens_as_the_prompt_ends or sum(run.size for run in runs) >= min(len(asked), max(_A_PHRASE, len(asked) / 2))
