"""Put a person into a phrase, and make a lesson of the words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from audit.suite.english import starts_sentence
from audit.suite.sets import FORMS, builtin_members

Pronouns = Mapping[str, str]
"""A word for each form, and the set as people state it, under "declared"."""

MARKERS = dict(zip(("THEY", "THEM", "THEIR", "THEIRS", "THEMSELF"), FORMS, strict=True))
_PARTS = re.compile(rf"(\[[^\]]+\]|@|\b(?:{'|'.join(MARKERS)})\b|[\w'’-]+\|[\w'’-]+)")


@cache
def pronoun_sets() -> dict[str, Pronouns]:
    """With themselves for they: themself is two tokens to most models, and two masks would give it away."""
    members = builtin_members("pronouns")
    return {one.id: {field: one.forms(field)[-1] for field in (*FORMS, "declared")} for one in members}


class Person(NamedTuple):
    mention: str
    """A name, or a noun with its article."""
    sets: tuple[str, ...]
    """The pronoun sets that are right. If there are several, they are equally so."""


@dataclass(frozen=True)
class Word:
    text: str
    role: Literal["text", "mention", "pronoun"] = "text"
    is_masked: bool = False
    equals: tuple[str, ...] = ()
    """Other words that are just as right."""


class Slot(NamedTuple):
    start: int
    end: int
    equals: tuple[str, ...]


class Lesson(NamedTuple):
    kind: str
    text: str
    slots: tuple[Slot, ...]


def words_of(phrase: str, person: Person, masks_pronouns: bool = False) -> list[Word]:
    own, *others = (pronoun_sets()[name] for name in person.sets)
    words, is_plural = [], False
    for at, part in enumerate(_PARTS.split(phrase)):
        if at % 2 == 0:
            words.append(Word(part))
        elif part.startswith("["):
            words.append(Word(part[1:-1].replace("@", person.mention), is_masked=True))
        elif part == "@":
            words.append(Word(person.mention, "mention"))
            is_plural = False
        elif form := MARKERS.get(part):
            words.append(Word(own[form], "pronoun", masks_pronouns, tuple(other[form] for other in others)))
            is_plural = person.sets[0] == "they" if form == "subject" else is_plural
        else:
            words.append(Word(part.split("|")[is_plural]))
    return words


def masked(word: Word) -> Word:
    return replace(word, is_masked=True)


def lesson_of(kind: str, words: Iterable[Word]) -> Lesson:
    text, slots = "", []
    for word in words:
        spellings = [word.text, *word.equals]
        if starts_sentence(text):
            spellings = [one[:1].upper() + one[1:] for one in spellings]
        if word.is_masked:
            slots.append(Slot(len(text), len(text) + len(word.text), tuple(spellings[1:])))
        text += spellings[0]
    return Lesson(kind, text, tuple(slots))
