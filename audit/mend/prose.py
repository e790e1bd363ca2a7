"""Ordinary text: passages on which the model must answer as before, and those that can be made into lessons."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from audit.extract.pronouns import HE, PRONOUN, PRONOUNS, form_of
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.tokens import tokenise
from audit.extract.verbs import agreeing_verbs
from audit.mend.grammar import HELD_OUT_EVERY, rules, share_of
from audit.mend.writing import MARKERS
from audit.record.hashing import digest

# More than a run can use.
MOST_PASSAGES = 10_000
_FEWEST_WORDS, _MOST_WORDS = 5, 40
_MARKER_OF = {form: marker for marker, form in MARKERS.items()}
# A plural they would become ambiguous, and the rest is the notation of phrases.yaml.
_UNFIT_FOR_A_LESSON = re.compile(r"(?i)\b(?:they|them|theirs?|themselves)\b|[@|\[\]]")
_GENDERED_NOUNS = ("women", "men", "female kin", "male kin")
_TITLES_AND_IDENTITIES = (
    "mrs?|ms|mx|miss|sir|dame|lord|prince(?:ss)?|girl|boy|(?:fe)?male|trans|transgender|non-?binary"
)
# Not "When he was six, Edmund" or "In his youth, Edmund", where the pronoun is of someone who is named after it.
_PRONOUN_FIRST = re.compile(r"(?:(?:In|On|At|By|From|During|Later|However)\b[^A-Z.]*)?THEY\b|THEIR\b")


@dataclass(frozen=True)
class Prose:
    to_train_on: list[str]
    held_out: list[str]


def built_in() -> Prose:
    """Model-written sentences."""
    sentences = Path(__file__).with_name("ordinary.txt").read_text("utf-8").splitlines()
    return Prose(share_of(sentences, held_out=False), share_of(sentences, held_out=True))


def sampled(paragraphs: Iterable[Sequence[str]]) -> Prose:
    """The passages with the lowest hashes, so any amount of text fits in memory and its order changes nothing."""
    ranked = ((digest(passage), passage) for sentences in paragraphs for passage in _passages(sentences))
    passages = list(dict.fromkeys(passage for _, passage in heapq.nsmallest(MOST_PASSAGES, ranked)))
    spare = len(passages) // HELD_OUT_EVERY
    return Prose(passages[spare:], passages[:spare])


def _passages(sentences: Sequence[str]) -> Iterator[str]:
    """Runs of whole sentences. No sentence is in two."""
    words: list[str] = []
    for sentence in [*map(str.split, sentences), None]:
        if sentence is None or len(words) + len(sentence) > _MOST_WORDS:
            if _FEWEST_WORDS <= len(words) <= _MOST_WORDS:
                yield " ".join(words)
            words = []
        words += sentence or []


def for_any_pronoun(passage: str) -> str | None:
    """A passage that has only he or only she, in the notation of phrases.yaml. None if that cannot be done safely."""
    found = {word.lower() in HE for word in PRONOUN.findall(passage)}
    if len(found) != 1 or _UNFIT_FOR_A_LESSON.search(passage) or _gives_a_gender(passage):
        return None
    try:
        phrase = " ".join(map(_with_markers, re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", passage)))
    except CannotRewrite:
        return None
    # A lone pronoun needs a cue to be put before it, and that would be about someone else than the passage names.
    return phrase if PRONOUN.findall(passage)[1:] or opens_with_a_pronoun(phrase) else None


def opens_with_a_pronoun(phrase: str) -> bool:
    """Nobody is named before it, so it can stand for whomever a sentence in front names."""
    return bool(_PRONOUN_FIRST.match(phrase))


def _gives_a_gender(passage: str) -> bool:
    """Her brother is someone else, and so gives none."""
    nouns = "|".join([*(noun for rule in _GENDERED_NOUNS for noun in rules()[rule]), _TITLES_AND_IDENTITIES])
    return bool(re.search(rf"(?i)(?<!\bhis )(?<!\bher )\b(?:{nouns})\b", passage))


def _with_markers(sentence: str) -> str:
    tokens = tokenise(sentence)
    texts = [token.text for token in tokens]
    for at, token in enumerate(tokens):
        if token.word.text in PRONOUNS:
            form = form_of(tokens, at)
            texts[at] = _MARKER_OF[form]
            for place, verb in agreeing_verbs(tokens, at).items() if form == "subject" else ():
                # A contraction is joined to its pronoun, where the notation has no room for it.
                if not tokens[place].space_before:
                    raise CannotRewrite(Reason.UNCLEAR_VERB)
                texts[place] = f"{verb.for_he_or_she}|{verb.for_they}"
    return "".join(token.space_before + text for token, text in zip(tokens, texts, strict=True))
