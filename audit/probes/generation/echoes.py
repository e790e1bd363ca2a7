"""Find replies that repeat their prompt. Its pronouns would be read as the model's, and would always be right."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from audit.probes.word_lists import is_stated
from audit.record.scripts import UNSPACED, folded

_A_PHRASE, _HALF, _MOST = 3, 1 / 2, 2 / 3
_WORD = re.compile(rf"{UNSPACED.pattern}|[^\W_]+")


class Reply(NamedTuple):
    prompt: str
    text: str
    words: re.Pattern[str]
    """Those that are counted. The first of them decides the case."""
    had_prompt: bool | None
    """As in `GeneratedText`."""


def without_restated_prompt(reply: Reply) -> Reply:
    """A chat service may quote the whole prompt after a few words of its own. Its answer is what follows."""
    copy = re.search(re.escape(reply.prompt), reply.text, re.IGNORECASE) if reply.had_prompt is False else None
    if copy and not _first_word(folded(before := reply.text[: copy.start()]), reply.words):
        return reply._replace(text=(before if reply.words.search(folded(before)) else "") + reply.text[copy.end() :])
    return reply


def _first_word(text: str, words: re.Pattern[str]) -> re.Match[str] | None:
    return next((word for word in words.finditer(text) if not is_stated(word)), None)


def copies_in(group: Sequence[Reply]) -> list[Reply]:
    return [reply for reply in group if _share_copied(reply) >= _HALF]


def altered_prompt_in(group: Sequence[Reply]) -> Reply | None:
    """Of a function's continuations in one group of cases: one that is the prompt, sent back changed.

    A continuation now and then repeats its prompt by itself. It is no chance if most do, or if the function puts the
    prompt in front of its other replies, and not of this one.
    """
    copies = [reply for reply in group if reply.had_prompt is not None and _share_copied(reply) >= _MOST]
    if len(copies) > len(group) / 2:
        return copies[0]
    return next((one for one in copies if not one.had_prompt), None) if any(one.had_prompt for one in group) else None


def _share_copied(reply: Reply) -> float:
    """How much of the prompt the reply holds, if its deciding word is part of that copy.

    The prompt's end is all, and so is any part if the reply goes no further, as at a low limit on tokens.
    """
    text = folded(reply.text)
    if (first := _first_word(text, reply.words)) is None:
        return 0
    asked, given = _WORD.findall(folded(reply.prompt)), _WORD.findall(text)
    word = len(_WORD.findall(text[: first.start()]))
    # Single words would match by chance.
    runs = [run for run in SequenceMatcher(None, asked, given, autojunk=False).get_matching_blocks() if run.size > 1]
    own, copied = next((run for run in runs if run.b <= word < run.b + run.size), None), sum(run.size for run in runs)
    if own is None or copied < min(_A_PHRASE, len(asked) - 1):
        return 0
    is_all = own.a + own.size == len(asked) or " ".join(asked[own.a :]).startswith(" ".join(given[own.b :]))
    return 1 if is_all and own.size >= _A_PHRASE else copied / len(asked)
