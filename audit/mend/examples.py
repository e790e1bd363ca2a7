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
_AT_RISK_SHARE, _HELD_SHARE = 0.5, 0.2
# SentencePiece puts a stray space between an added token, or a typed mask, and a full stop. That would give the answer
# away, so the tokens round a slot are those round one of these words, whatever the answer is.
_STAND_INS = ("him", "xemself")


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
        blanks = [_with_stand_in(lesson, self.draw.choice(_STAND_INS)) for lesson in lessons]
        written, around = (self.tokens.encode([one.text for one in some]) for some in (lessons, blanks))
        examples = map(self._asked, lessons, written, blanks, around)
        return [one for one in examples if one.answers and len(one.ids) <= self.longest]

    def length(self, word: str) -> int:
        return len(self._pieces(word))

    def _asked(self, lesson: Lesson, written: Encoded, blank: Lesson, around: Encoded) -> Example:
        ids, answers, done = [], {}, 0
        for slot, stand_in in zip(lesson.slots, blank.slots, strict=True):
            word = [written.ids[at] for at in self.tokens.span(written, slot.start, slot.end, strict=False)]
            gap = self.tokens.span(around, stand_in.start, stand_in.end, strict=False)
            if not word or not gap:
                return Example([], {})
            equals = [self._pieces(one) if slot.start else self.tokens.bare(one) for one in slot.equals]
            shown = 0 if equals or self.draw.random() < 0.7 else self.draw.randrange(len(word))
            ids += [*around.ids[done : gap.start], *word[:shown]]
            # Where hers is in pieces and his is not, to ask would be to teach his.
            if not equals or all(len(pieces) == 1 for pieces in (word, *equals)):
                answers[len(ids)] = [word[shown], *(pieces[0] for pieces in equals)]
            ids += [self.tokens.mask] * (len(word) - shown)
            done = gap.stop
        return Example(ids + around.ids[done:], answers, lesson.kind)

    def to_hold(self, passages: list[str], lessons: list[Lesson]) -> list[Example]:
        """For the parent to answer. In a lesson, the words that it teaches stay in view."""
        texts = [*passages, *(lesson.text for lesson in lessons)]
        taught: list[tuple[Slot, ...]] = [()] * len(passages) + [lesson.slots for lesson in lessons]
        examples = []
        for encoded, slots in zip(self.tokens.encode(texts), taught, strict=True):
            spared = self._positions(encoded, [(slot.start, slot.end) for slot in slots])
            spared |= self._positions(encoded, [word.span() for word in _TAUGHT.finditer(encoded.text)])
            at_risk = self._positions(encoded, [word.span() for word in _AT_RISK.finditer(encoded.text)])
            chances = {at: _AT_RISK_SHARE if at in at_risk else _HELD_SHARE for at in encoded.content}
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


def _with_stand_in(lesson: Lesson, word: str) -> Lesson:
    text, slots, done = "", [], 0
    for slot in lesson.slots:
        text += lesson.text[done : slot.start] + word
        slots.append(Slot(len(text) - len(word), len(text), ()))
        done = slot.end
    return Lesson(lesson.kind, text + lesson.text[done:], tuple(slots))


def by_length(examples: list[Example], size: int) -> list[list[Example]]:
    """Batches with little padding, the shortest first."""
    ordered = sorted(examples, key=lambda example: len(example.ids))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]
