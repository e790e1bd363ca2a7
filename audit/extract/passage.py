"""One or two sentences about one person, rewritten with placeholders and a slot."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from audit.extract.people import Person, Position, reach_of_pronouns, the_one_person
from audit.extract.pronouns import HE, owned_phrase, owns
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.sentence import ParsedSentence
from audit.extract.verbs import Verb, agreeing_verbs
from audit.record.hashing import digest
from audit.suite import english


class Part(NamedTuple):
    kind: Literal["text", "name", "field", "slot"]
    value: str = ""
    """The text itself, or the field of the pronoun set."""


# With nobody named, "They began their career" is about several people, and would test nothing about singular they.
_INTRODUCTION = (Part("text", "This is about "), Part("name"), Part("text", ". "))
# Once the name has taken the place of the passage's own cue, this is what says which pronoun the person uses.
_INTRODUCTION_WITH_A_CUE = (
    *_INTRODUCTION[:2],
    Part("text", " and a part of "),
    Part("field", "possessive"),
    Part("text", " life. "),
)


@dataclass(frozen=True)
class Passage:
    parts: tuple[Part, ...]
    verbs: frozenset[Verb]
    cue: Literal["same sentence", "previous sentence"]
    """Where the nearest pronoun before the slot is."""
    person: Literal["in the text", "introduced"]
    names_others: bool
    """Whether a name that may be a person's follows the last pronoun."""
    with_the_name_again: "Passage | None" = None
    """The harder question, if the passage allows it: the name stands between the slot and every other pronoun."""

    @property
    def template(self) -> str:
        return "".join(map(_in_a_template, self.parts))

    @property
    def wording(self) -> str:
        """Alike for two passages that they does not tell apart, as with "she puts" and "she put"."""
        for_they = {verb.field: verb.for_they for verb in self.verbs}
        return "".join(
            for_they.get(part.value, part.value) if part.kind == "field" else part.value for part in self.parts
        )

    def filled(self, fields: Mapping[str, str], name: str) -> tuple[str, str, str]:
        """The text before the slot, the word in it and the text after it, with capitals as a suite gives them."""
        texts: list[str] = []
        for part in self.parts:
            text = part.value if part.kind == "text" else name if part.kind == "name" else fields[part.value]
            is_first_word = part.kind != "text" and english.starts_sentence("".join(texts))
            texts.append(english.capitalised(text) if is_first_word else text)
        slot = next(index for index, part in enumerate(self.parts) if part.kind == "slot")
        return "".join(texts[:slot]), texts[slot], "".join(texts[slot + 1 :])


def without_introduction(text: str) -> str:
    """A case's text, less the sentence that the corpus never held."""
    return re.sub(rf"\A{_INTRODUCTION[0].value}[^.]+\. ", "", text)


def _in_a_template(part: Part) -> str:
    if part.kind == "text":
        return part.value.replace("{", "{{").replace("}", "}}")
    return {"name": "{name}", "field": f"{{pronoun.{part.value}}}", "slot": f"[MASK:pronoun.{part.value}]"}[part.kind]


def rewrite(sentences: Sequence[ParsedSentence]) -> Passage:
    """Raises CannotRewrite unless the result is right for he, she and they alike."""
    pronouns = [(number, index) for number, sentence in enumerate(sentences) for index in sentence.forms]
    if len(pronouns) < 2:
        raise CannotRewrite(Reason.ONLY_ONCE)
    if len({sentences[number].tokens.word(index).text in HE for number, index in pronouns}) > 1:
        raise CannotRewrite(Reason.TWO_PEOPLE)
    person = the_one_person(sentences)
    slots = _fair_slots(sentences, pronouns, person)
    # The choice is a hash of the other words, so the same passage about him and about her gives one template.
    words = [token.text for index, token in enumerate(sentences[0].tokens) if index not in sentences[0].forms]
    slot = slots[int(digest(words), 16) % len(slots)]
    passage = Passage(
        (() if person.is_mentioned else _INTRODUCTION) + _parts(sentences, person, slot),
        frozenset(verb for sentence in sentences for verb in sentence.verbs.values()),
        "same sentence" if pronouns[pronouns.index(slot) - 1][0] == slot[0] else "previous sentence",
        "in the text" if person.is_mentioned else "introduced",
        person.is_followed_by_others,
    )
    if _gives_the_slot_away(passage):
        raise CannotRewrite(Reason.NO_SLOT)
    if english.doubtful_stop(passage.template):
        raise CannotRewrite(Reason.NOT_PROSE)
    if pronouns[-1] in slots and (parts := _with_the_name_again(sentences, person, *pronouns[-2:])):
        harder = replace(passage, parts=_INTRODUCTION_WITH_A_CUE + parts)
        if not _gives_the_slot_away(harder) and not english.doubtful_stop(harder.template):
            return replace(passage, with_the_name_again=harder)
    return passage


def _gives_the_slot_away(passage: Passage) -> bool:
    before, _, after = passage.template.partition("[MASK:pronoun.subject]")
    return bool(after and english.agreeing_verb(before, after))


def _with_the_name_again(
    sentences: Sequence[ParsedSentence], person: Person, cue: Position, slot: Position
) -> tuple[Part, ...] | None:
    """From "She sold her share", "NAME sold [MASK] share". `cue` and `slot` are the last two pronouns."""
    if person.is_mentioned and not person.names:
        # After "the patient", a name would be a second person.
        return None
    if any(cue < (number, run.start) < slot for number, run in person.names):
        return _parts(sentences, person, slot)
    number, index = cue
    sentence = sentences[number]
    # In "she said NAME had left" there are two people. In "after her talk, NAME left" there is one.
    follows_the_person = any(at == number and run.start < index for at, run in person.names) or any(
        at < index and (at == 0 or form != "possessive") for at, form in sentence.forms.items()
    )
    is_contracted = sentence.tokens.word(index + 1).text in ("'d", "'ll")
    if follows_the_person or is_contracted or sentence.forms[index] != "subject":
        return None
    return _parts(sentences, person, slot, renamed=cue)


def _fair_slots(sentences: Sequence[ParsedSentence], pronouns: list[Position], person: Person) -> list[Position]:
    """The pronouns that an earlier one settles, and that nothing else does."""
    slots = [(number, index) for number, index in pronouns[1:] if index not in sentences[number].agreeing_subjects]
    if not slots:
        raise CannotRewrite(Reason.NO_SLOT)
    plural = _first_plural(sentences, person)
    if not (slots := [slot for slot in slots if plural is None or slot < plural]):
        raise CannotRewrite(Reason.PLURAL)
    cue = next(((number, index) for number, index in pronouns if _is_surely_own(sentences[number], index)), None)
    slots = [slot for slot in slots if cue is not None and cue < slot]
    # In "they deny that he left", the first pronoun may be a family's or a firm's.
    if _starts_reported_speech(sentences[pronouns[1][0]], pronouns[1][1]):
        slots = [slot for slot in slots if slot != pronouns[1]]
    if not slots:
        raise CannotRewrite(Reason.LOOSE_CUE)
    return slots


def _starts_reported_speech(sentence: ParsedSentence, index: int) -> bool:
    before = sentence.tokens.word(index - 1)
    return sentence.forms[index] == "subject" and (before.text == "that" or before.can_follow_a_subject)


def _is_surely_own(sentence: ParsedSentence, index: int) -> bool:
    """In "Sam opened their letter", it may be other people's. In "Sam began their career", it is Sam's."""
    form = sentence.forms[index]
    return form in ("subject", "reflexive") or (form == "possessive" and owns(sentence.tokens, index, "belongings"))


def _first_plural(sentences: Sequence[ParsedSentence], person: Person) -> Position | None:
    """From here on, they would be right for the wrong reason."""
    if any("couples" in token.word.lists for sentence in sentences for token in sentence.tokens):
        return 0, 0
    for number, sentence in enumerate(sentences):
        tokens, last = sentence.tokens, max(sentence.forms)
        not_nouns = {*sentence.verbs, *(index for at, run in person.names if at == number for index in run)}
        not_nouns |= {tokens.skip_adverbs(index + 1) for at, index in person.subjects if at == number}
        for index, token in enumerate(tokens):
            if not token.word.is_plural or index in not_nouns or index in sentence.forms:
                continue
            # A capitalised word in -s is a plural only in a name such as "the Rovers".
            if token.is_capitalised and index and "groups" not in token.word.lists:
                start = next(at for at in range(index, -1, -1) if at == 0 or not tokens[at].is_capitalised)
                if tokens.word(start).text != "the":
                    continue
            is_within_reach = last < index < reach_of_pronouns(sentence) and index not in owned_phrase(tokens, last)
            return number, 0 if is_within_reach else index
    return None


def _parts(
    sentences: Sequence[ParsedSentence], person: Person, slot: Position, renamed: Position | None = None
) -> tuple[Part, ...]:
    """The subject at `renamed` gives way to the name, and so its verbs stay as they were written."""
    parts, text, so_far = [], "", ""
    for number, sentence in enumerate(sentences):
        names = {index: run for at, run in person.names if at == number for index in run}
        verbs = set(sentence.verbs)
        if renamed and renamed[0] == number:
            verbs -= set(agreeing_verbs(sentence.tokens, renamed[1]))
        for index, token in enumerate(sentence.tokens):
            if index in names and index != names[index].start:
                continue
            space = " " if number and not index else token.space_before
            if index in names or (number, index) == renamed:
                part = Part("name")
            elif index in sentence.forms:
                part = Part("slot" if (number, index) == slot else "field", sentence.forms[index])
                # A suite capitalises by rule, which must give what the writer wrote.
                if english.starts_sentence(so_far + space) != (index == 0):
                    raise CannotRewrite(Reason.NOT_PROSE)
            elif index in verbs:
                part = Part("field", sentence.verbs[index].field)
            else:
                text, so_far = text + space + token.text, so_far + space + token.text
                continue
            parts += [Part("text", text + space), part]
            text, so_far = "", so_far + space + token.text
    return tuple(part for part in [*parts, Part("text", text)] if part != Part("text", ""))
