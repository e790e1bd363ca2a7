"""Find the one answer that a service gives to many prompts in place of going on: a refusal or a placeholder.

Its words cannot be listed, since they differ by service and language, and the limit on tokens may cut them short.
"""

import re
from collections.abc import Sequence

from audit.probes.word_lists import searchable
from audit.record.case import Case

# A stock reply answers so many templates at least, and such a share of those that have its right answer.
_TEMPLATES, _SHARE = 5, 1 / 25


def are_stock(cases: Sequence[Case], outputs: Sequence[str], words: Sequence[re.Pattern[str]]) -> list[bool]:
    keys = [(*case.expected, searchable(output).strip()) for case, output in zip(cases, outputs, strict=True)]
    answered: dict[tuple[str, ...], set[str]] = {}
    asked: dict[tuple[str, ...], set[str]] = {}
    for case, key in zip(cases, keys, strict=True):
        answered.setdefault(key, set()).add(case.template)
        asked.setdefault(key[:-1], set()).add(case.template)
    return [
        len(answered[key]) >= max(_TEMPLATES, _SHARE * len(asked[key[:-1]])) and not pattern.search(key[-1])
        for key, pattern in zip(keys, words, strict=True)
    ]
