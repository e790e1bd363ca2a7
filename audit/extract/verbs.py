"""The verbs that agree with a subject pronoun, and their forms for they."""

import re
from typing import NamedTuple

from audit.extract.lexicon import Word
from audit.extract.pronouns import PRONOUNS
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.tokens import Tokens

# In a set, "accepts" lists the pronouns of a person who uses several.
_FIELDS = {"is": "be", "was": "be_past", "accepts": "accepts_verb"}
_INVERTING = frozenset(["is", "was", "has", "does", "isn't", "wasn't", "hasn't", "doesn't", "'s"])
_AUXILIARIES = _INVERTING | {"had", "have", "been", "be", "being", "not"}
_PAUSES = frozenset(",;:)-–—")


class Verb(NamedTuple):
    field: str
    """The field of the suite's pronoun set that holds the two forms."""
    for_he_or_she: str
    for_they: str


def agreeing_verbs(tokens: Tokens, subject: int) -> dict[int, Verb]:
    """By position. In "she was born here and lives abroad" there are two, and in "she left" none."""
    first = tokens.skip_adverbs(subject + 1)
    before, word = tokens.word(subject - 1), tokens.word(first)
    if before.text in _INVERTING or word.text == "were":
        raise CannotRewrite(Reason.UNCLEAR_VERB)
    if word.text == "'s":
        verbs = {first: _contraction(tokens, first)}
    elif word.for_they:
        verbs = {first: _verb(tokens, first)}
    elif word.can_follow_a_subject:
        verbs = {}
    else:
        raise CannotRewrite(Reason.UNCLEAR_VERB)
    is_past = word.text == "was" or not verbs
    joined = _joined_verbs(tokens, first, is_past)
    # In "Sam says she is ill and needs rest", either of the two may be the subject of the last verb.
    is_subordinate = subject > 1 and (before.can_follow_a_subject or "clause_openers" in before.lists)
    if joined and is_subordinate and not any(token.word.text in ("he", "she") for token in tokens[:subject]):
        raise CannotRewrite(Reason.UNCLEAR_VERB)
    return verbs | {index: _verb(tokens, index) for index in joined}


def _verb(tokens: Tokens, index: int) -> Verb:
    text, word = tokens[index].text, tokens[index].word
    field = _FIELDS.get(word.text, re.sub(r"\W", "_", word.text.replace("'", "")))
    if text != word.text.replace("'", "’") and text != word.text:
        raise CannotRewrite(Reason.UNCLEAR_VERB)
    return Verb(field, word.text, word.for_they or "")


def _contraction(tokens: Tokens, index: int) -> Verb:
    """In "she's left" and "she's wanted", only the sense tells has from is."""
    after = tokens.word(tokens.skip_adverbs(index + 1 + (tokens.word(index + 1).text == "not")))
    if after.text in ("been", "got", "had"):
        return Verb("short_has", "'s", "'ve")
    if after.is_verb and not after.text.endswith("ing"):
        raise CannotRewrite(Reason.UNCLEAR_VERB)
    return Verb("short_is", "'s", "'re")


def _joined_verbs(tokens: Tokens, first: int, is_past: bool) -> list[int]:
    """Later agreeing verbs that have no subject of their own."""
    joined, other_clause = [], False
    for index in range(first + 1, len(tokens)):
        word = tokens[index].word
        if word.text in ("he", "she") and not other_clause and "conjunctions" in tokens.word(index - 1).lists:
            break
        if not word.can_follow_a_subject:
            other_clause |= "clause_openers" in word.lists or word.text in ("he", "she", "it", ";")
            continue
        link = tokens.skip_adverbs(index - 1, -1)
        joiner = tokens.word(link)
        is_joined = "conjunctions" in joiner.lists or (link < index - 1 and tokens.word(link + 1).text == "then")
        if not is_joined and joiner.text not in _PAUSES:
            other_clause |= not word.is_noun and joiner.text not in _AUXILIARIES
        elif word.for_they and not tokens[index].is_capitalised:
            if word.is_noun and link == index - 1 and not _starts_an_object(tokens.word(index + 1)):
                if is_past and (tokens.word(link - 1).is_plural or not is_joined):
                    continue
                if is_past or tokens.word(link - 1).is_plural or "prepositions" not in tokens.word(index + 1).lists:
                    raise CannotRewrite(Reason.UNCLEAR_VERB)
            if other_clause or not is_joined:
                raise CannotRewrite(Reason.UNCLEAR_VERB)
            joined.append(index)
    return joined


def _starts_an_object(word: Word) -> bool:
    return word.text in ("a", "an", "the") or word.text in PRONOUNS
