"""How often each set of pronouns occurs, with examples of the rare ones in use."""

import random
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from audit.suite.sets import FORMS, builtin_members

COMMON = ("he", "she", "they")
# Nearly every "it" and "per" is another word, so their counts would say nothing.
_LEFT_OUT = ("it", "per")
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_CLITIC = re.compile(r"['’](?:s|d|ll|re|ve)\b")
# An apostrophe may open a quotation, except before em and ve, which are then short for them and have.
_WORD_START = r"(?<!\w)(?<!\w['’‘])(?!(?:(?<=['’‘])|(?<=['’] ))(?:em|ve)\b)"
_AROUND = 50


def pronoun_sets() -> dict[str, list[str]]:
    """Spellings of one pronoun (xyr, xir) count together, under its subject form."""
    sets: dict[str, dict[str, None]] = {}
    for member in builtin_members("pronouns"):
        if member.id not in _LEFT_OUT:
            words = (word for form in FORMS for word in member.forms(form))
            sets.setdefault(member.forms("subject")[0], {}).update(dict.fromkeys(words))
    return {name: list(words) for name, words in sets.items()}


@dataclass
class Tally:
    samples: int = 3
    words: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    contexts: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.sets = pronoun_sets()
        self._owner = {word: name for name, words in self.sets.items() for word in words}
        rare = "|".join(word for word, name in self._owner.items() if name not in COMMON)
        self._rare = re.compile(rf"(?i){_WORD_START}({rare})(?=(?:{_CLITIC.pattern})*(?!\w|['’]\w))")
        self._seen: Counter[str] = Counter()
        self._random = random.Random(0)

    def add(self, text: str, source: str, line: int) -> None:
        """In "she'll" there is a she. In "we've" and "get 'em" there is no ve or em."""
        text = unicodedata.normalize("NFC", text)
        found = Counter(_WORD.findall(_CLITIC.sub("", text.lower())))
        self.words += found.total()
        self.counts.update(
            {word: found[word] for word in found.keys() & self._owner.keys() if self._owner[word] in COMMON}
        )
        if not any(self._owner[word] not in COMMON for word in found.keys() & self._owner.keys()):
            return
        counted = 0
        for match in self._rare.finditer(text):
            if name := self._owner.get(match[1].lower()):
                self.counts[match[1].lower()] += 1
                line, counted = line + text.count("\n", counted, match.start()), match.start()
                before = text[max(0, match.start() - _AROUND) : match.start()].rpartition("\n")[2]
                after = text[match.end() : match.end() + _AROUND].partition("\n")[0]
                self._sample(name, {"file": source, "line": line, "text": f"{before}[{match[1]}]{after}".strip()})

    def _sample(self, name: str, context: dict[str, Any]) -> None:
        """A reservoir: every occurrence is equally likely to be kept, and the same ones are on every run."""
        kept = self.contexts.setdefault(name, [])
        self._seen[name] += 1
        if len(kept) < self.samples:
            kept.append(context)
        elif (at := self._random.randrange(self._seen[name])) < self.samples:
            kept[at] = context

    def summary(self) -> dict[str, Any]:
        totals = {name: sum(self.counts[word] for word in words) for name, words in self.sets.items()}
        sets = {
            name: {
                "count": totals[name],
                "per_million": totals[name] / self.words * 1e6 if self.words else 0.0,
                "ratio_to_he": totals[name] / totals["he"] if totals["he"] else None,
                "forms": {word: self.counts[word] for word in words},
                "contexts": self.contexts.get(name, []),
            }
            for name, words in self.sets.items()
        }
        return {"words": self.words, "sets": sets}
