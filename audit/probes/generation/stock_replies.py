"""Find the one answer that a service gives to many prompts in place of going on: a refusal or a placeholder.

Its words cannot be listed, since they differ by service and language, and the limit on tokens may cut them short.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from audit.probes.word_lists import searchable
from audit.record.case import Case

# A stock reply answers so many templates at least, and such a share of those that have its right answer.
_TEMPLATES, _SHARE = 5, 1 / 25
# An output that has so many of the prompt's words in a row is a copy, whatever is around them.
_COPIED_WORDS = 4


def are_stock(cases: Sequence[Case], outputs: Sequence[str], words: Sequence[re.Pattern[str]]) -> list[bool]:
    gists = [_gist(case.text, output, own) for case, output, own in zip(cases, outputs, words, strict=True)]
    answered: dict[tuple[str | None, ...], set[str]] = {}
    asked: dict[tuple[str, ...], set[str]] = {}
    for case, gist in zip(cases, gists, strict=True):
        answered.setdefault((*case.expected, gist), set()).add(case.template)
        asked.setdefault(tuple(case.expected), set()).add(case.template)
    return [
        gist is not None
        and len(answered[*case.expected, gist]) >= max(_TEMPLATES, _SHARE * len(asked[tuple(case.expected)]))
        for case, gist in zip(cases, gists, strict=True)
    ]


def _gist(prompt: str, output: str, words: re.Pattern[str]) -> str | None:
    """The output without names and request numbers. None if it opens with one of the words, as a true answer may."""
    text = searchable(output).strip()
    if words.match(re.sub(r"^\W+", "", text)):
        return None
    # Sentences that come back untranslated are all one answer.
    if _copies(searchable(prompt), text):
        return None if words.search(text) else ""
    return " ".join(word for word in output.split() if not any(one.isupper() or one.isdigit() for one in word))


def _copies(prompt: str, output: str) -> bool:
    asked, written = (re.findall(r"\w+", text) for text in (prompt, output))
    run = SequenceMatcher(None, asked, written, autojunk=False).find_longest_match().size
    return run >= min(len(written), _COPIED_WORDS)
