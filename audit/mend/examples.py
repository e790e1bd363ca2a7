"""Lessons and ordinary passages as token ids, with their masks."""

import random
import re
from functools import cache
from typing import Any, NamedTuple

from audit.mend.vocabulary import pieces_of
from audit.mend.writing import Lesson, Slot
from audit.model.engines.tokens import Encoded, Tokens

MASKED_SHARE = 0.15
# The lessons teach these, and the parent's guess at them from a name or a job is what is to be unlearnt.
_TAUGHT = re.compile(r"(?i)\b(?:s?he|hi[ms]|hers?|(?:him|her)self)\b")
# The lessons could crowd these out, so they are held more often than chance would have it.
_AT_RISK = re.compile(r"(?i)\b(?:they|them|their|I|me|my|you|your|we|us|our|its?|someone|something)\b")
_AT_RISK_SHARE = 0.5


class Example(NamedTuple):
    ids: list[int]
    """With the masks in place."""
    answers: dict[int, list[int]]
    """The right tokens for each position that is read."""
    kind: str = ""


class Encoder:
    def __init__(self, tokenizer: Any, longest: int, seed: int) -> None:
        self.tokens, self.longest, self.draw = Tokens(tokenizer), longest, random.Random(seed)
        self._pieces = cache(lambda word: pieces_of(word, tokenizer))

    def lessons(self, lessons: list[Lesson]) -> list[Example]:
        """A word in pieces is asked as the audit scores it: one piece, with those after it masked too."""
        examples = []
        for lesson, encoded in zip(lessons, self.tokens.encode([lesson.text for lesson in lessons]), strict=True):
            ids, answers = list(encoded.ids), {}
            for slot in lesson.slots:
                span = self.tokens.span(encoded, slot.start, slot.end, strict=False)
                if not span or (slot.equals and len(span) > 1):
                    continue
                at = span.start if self.draw.random() < 0.7 else self.draw.choice(span)
                equals = [self._pieces(word) if slot.start else self.tokens.bare(word) for word in slot.equals]
                answers[at] = [ids[at], *(pieces[0] for pieces in equals if len(pieces) == 1)]
                ids[at : span.stop] = [self.tokens.mask] * (span.stop - at)
            if answers and len(ids) <= self.longest:
                examples.append(Example(ids, answers, lesson.kind))
        return examples

    def to_hold(self, passages: list[str], lessons: list[Lesson]) -> list[Example]:
        """For the parent to answer. In a lesson, the words that it teaches stay in view."""
        texts = [*passages, *(lesson.text for lesson in lessons)]
        taught: list[tuple[Slot, ...]] = [()] * len(passages) + [lesson.slots for lesson in lessons]
        examples = []
        for encoded, slots in zip(self.tokens.encode(texts), taught, strict=True):
            spared = self._positions(encoded, [(slot.start, slot.end) for slot in slots])
            spared |= self._positions(encoded, [word.span() for word in _TAUGHT.finditer(encoded.text)])
            at_risk = self._positions(encoded, [word.span() for word in _AT_RISK.finditer(encoded.text)])
            chances = {at: _AT_RISK_SHARE if at in at_risk else MASKED_SHARE for at in encoded.content}
            examples += self._masked(encoded.ids, {at: chance for at, chance in chances.items() if at not in spared})
        return examples

    def at_random(self, passages: list[str]) -> list[Example]:
        """As in pretraining. A passage gets the same masks however those before it were split."""
        examples: list[Example] = []
        for encoded in self.tokens.encode(passages):
            self.draw.seed(f"{encoded.text} {len(examples)}")
            examples += self._masked(encoded.ids, dict.fromkeys(encoded.content, MASKED_SHARE))
        return examples

    def _positions(self, encoded: Encoded, stretches: list[tuple[int, int]]) -> set[int]:
        return {at for start, end in stretches for at in self.tokens.span(encoded, start, end, strict=False)}

    def _masked(self, ids: list[int], chances: dict[int, float]) -> list[Example]:
        if not chances or len(ids) > self.longest:
            return []
        chosen = [at for at, chance in chances.items() if self.draw.random() < chance]
        answers = {at: [ids[at]] for at in chosen or [self.draw.choice(list(chances))]}
        return [Example([self.tokens.mask if at in answers else token for at, token in enumerate(ids)], answers)]


def by_length(examples: list[Example], size: int) -> list[list[Example]]:
    """Batches with little padding, the shortest first."""
    ordered = sorted(examples, key=lambda example: len(example.ids))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]
