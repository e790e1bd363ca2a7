"""Find the passages of one paragraph: a sentence alone, or else with the next, whole or else trimmed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from audit.extract.passage import Passage, rewrite
from audit.extract.pronouns import PRONOUN
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.sentence import LONGEST, ParsedSentence, analyse
from audit.extract.trimming import without_ending, without_openings

# A sentence is tried in a few passages, one soon after another.
_analysed = lru_cache(maxsize=16)(analyse)
_LONGEST_TO_TRIM = 3 * LONGEST


def outcomes(paragraph: Sequence[str]) -> Iterator[tuple[Passage | Reason, int]]:
    """Each passage or reason, with the number of sentences that it accounts for."""
    pronouns = [len(PRONOUN.findall(sentence)) for sentence in paragraph] + [0]
    index = 0
    while index < len(paragraph):
        outcome: Passage | Reason = Reason.ONLY_ONCE if pronouns[index] else Reason.NO_PRONOUN
        used = 1
        if pronouns[index] > 1:
            outcome = _best(paragraph[index : index + 1])
        if pronouns[index] and pronouns[index + 1] and isinstance(outcome, Reason):
            with_the_next = _best(paragraph[index : index + 2])
            if isinstance(with_the_next, Passage):
                outcome, used = with_the_next, 2
            elif outcome is Reason.ONLY_ONCE:
                outcome = with_the_next
        yield outcome, used
        index += used


def _best(sentences: Sequence[str]) -> Passage | Reason:
    """The first version that names nobody else, or else the first that can be used, or else why the whole cannot."""
    best = _attempt(sentences)
    if (isinstance(best, Passage) and not best.names_others) or max(map(len, sentences)) > _LONGEST_TO_TRIM:
        return best
    for trimmed in map(_attempt, _trimmed(sentences)):
        if isinstance(trimmed, Passage) and not trimmed.names_others:
            return trimmed
        if isinstance(trimmed, Passage) and isinstance(best, Reason):
            best = trimmed
    return best


def _trimmed(sentences: Sequence[str]) -> Iterator[Sequence[str]]:
    """A passage stays one stretch of the text: only its first sentence loses an opening, and its last an ending."""
    for first in [sentences[0], *without_openings(sentences[0])]:
        start = [first, *sentences[1:]]
        if first != sentences[0]:
            yield start
        if ending := without_ending(start[-1], pronouns=2 if len(start) == 1 else 1):
            yield [*start[:-1], ending]


def _attempt(texts: Sequence[str]) -> Passage | Reason:
    sentences: list[ParsedSentence] = []
    for text in texts:
        if isinstance(sentence := _analysed(text), Reason):
            return sentence
        sentences.append(sentence)
    try:
        return rewrite(sentences)
    except CannotRewrite as refusal:
        return refusal.reason
