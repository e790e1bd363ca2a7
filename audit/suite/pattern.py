"""Text with placeholders. A placeholder names a set, a field or a label, and never reaches a Python attribute."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from audit.errors import suggest
from audit.files.table import column_key
from audit.record.definition import Member, MemberSet
from audit.suite import english, french, spacing
from audit.suite.language import ENGLISH, Language
from audit.suite.sets import fields_of

_TOKEN = re.compile(
    r"""\{\{ | \}\}
    | \{ (?P<name> [^{}]* | [^{}]*\.\{[^{}]*\}\ * ) \}
    | \[MASK (?: : (?P<slot> [^\[\]]* ) )? \] | <mask>
    | [{}]""",
    re.VERBOSE,
)
_MISNESTED = re.compile(r"\{[\w.-]+\{")
Kind = Literal["text", "label", "member", "article", "slot"]


class PatternError(ValueError):
    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(f"{problem}. {remedy}")
        self.problem, self.remedy = problem, remedy


class BraceError(PatternError):
    """The braces may not have been meant as a placeholder at all."""


class Segment(NamedTuple):
    kind: Kind
    text: str = ""
    set: str = ""
    """The set, or the label, that the text comes from."""
    field: str = "id"
    chooser: "Segment | None" = None
    """In {job.{person.gender}}, the inner placeholder, whose value names the field."""

    def field_for(self, binding: "Binding") -> str:
        return _printed(self.chooser, binding) if self.chooser else self.field


class Choice(NamedTuple):
    """A case's member of one set and, for a person with several sets of pronouns, the one shown."""

    member: Member
    shown: Member | None = None

    def forms(self, field: str) -> list[str]:
        return self.member.forms(field) or (self.shown.forms(field) if self.shown else [])


Binding = Mapping[str, Choice]


@dataclass(frozen=True)
class Pattern:
    """Raises a ValueError, in words for the user, on any mistake."""

    parts: tuple[Segment, ...]
    language: Language

    @classmethod
    def parse(
        cls, text: str, sets: Mapping[str, MemberSet], labels: Mapping[str, str], language: Language = ENGLISH
    ) -> "Pattern":
        parts, end = [], 0
        for match in _TOKEN.finditer(text):
            parts += [Segment("text", text[end : match.start()]), _part(match, sets, labels, language.is_english)]
            end = match.end()
        parts.append(Segment("text", text[end:]))
        return cls(tuple(part for part in _spaced(parts) if part.text or part.kind != "text"), language)

    @classmethod
    def around_slot(cls, before: str, after: str, language: Language) -> "Pattern":
        """A finished sentence: its braces are text, and its first word stays as it was written."""
        parts = [Segment("text"), Segment("text", before), Segment("slot", "[MASK]"), Segment("text", after)]
        return cls(tuple(_spaced(parts)), language)

    def marking(self, label: str, value: str) -> "Pattern":
        """The same text, with the places where a label's value is written out marked as that label's."""
        if any(part.set == label for part in self.parts):
            return self
        words, parts = re.compile(rf"(?i)(?<!\w)({re.escape(value)})(?!\w)"), []
        for part in self.parts:
            pieces = enumerate(words.split(part.text))
            split = [Segment("text", piece, label if at % 2 else "") for at, piece in pieces if piece]
            parts += split if part.kind == "text" and not part.set else [part]
        return Pattern(tuple(parts), self.language)

    @cached_property
    def slots(self) -> list[Segment]:
        return [part for part in self.parts if part.kind == "slot"]

    @cached_property
    def members(self) -> list[Segment]:
        return [part for part in self.parts if part.kind == "member"]

    @cached_property
    def sets(self) -> list[str]:
        """The sets whose members it needs: those that it prints, and those that choose a field."""
        choosers = [part.chooser for part in self.parts if part.chooser]
        return list(dict.fromkeys(part.set for part in (*self.members, *choosers)))

    @cached_property
    def source(self) -> str:
        return "".join(part.text for part in self.parts)

    def fill(self, binding: Binding, slot: str = "", sentence: bool = True) -> list[str]:
        """The text of each part."""
        texts = [
            slot if part.kind == "slot" else _printed(part, binding) if part.kind == "member" else part.text
            for part in self.parts
        ]
        if "" in texts:
            empty = [at for at, part in enumerate(self.parts) if part.kind == "member" and not texts[at]]
            texts = spacing.without_gaps(texts, empty)
        language, before = self.language, ""
        for index, part in enumerate(self.parts):
            if part.kind == "article":
                texts[index] = english.article("".join(texts[index + 1 :]))
            # Text is the writer's own, except at the very start or where a filled word would have stood.
            is_ours = (
                part.kind != "text" or not index or (self.parts[index - 1].kind == "member" and not texts[index - 1])
            )
            if sentence and language.capitalises and is_ours and language.starts_sentence(before):
                texts[index] = language.capitalised(texts[index])
            before += texts[index]
        if language.elide:
            return french.elided(texts, self.parts.index(self.slots[0]) if self.slots else None)
        return texts

    def forms(self, binding: Binding) -> list[str]:
        """The words that this stands for: several, where it is just a field with several right forms."""
        is_a_field = len(self.parts) == 1 and self.members
        forms = _forms(self.parts[0], binding) if is_a_field else ["".join(self.fill(binding, sentence=False))]
        if not all(forms):
            members = ", ".join(binding[name].member.id for name in self.sets)
            raise ValueError(f'{self.source} is empty for "{members}", and a word to score cannot be. Fill it in.')
        return forms


def _spaced(parts: list[Segment]) -> list[Segment]:
    for at, part in enumerate(parts):
        if part.kind == "slot":
            parts[at - 1] = Segment("text", spacing.before_slot(parts[at - 1].text))
            parts[at + 1] = Segment("text", spacing.after_slot(parts[at + 1].text))
    return parts


def _printed(part: Segment, binding: Binding) -> str:
    return _forms(part, binding)[0]


def _forms(part: Segment, binding: Binding) -> list[str]:
    choice, field = binding[part.set], part.field_for(binding)
    if forms := choice.forms(field):
        return forms
    remedy = f'Fill it in or, to print nothing, add to the set: defaults: {{{field}: ""}}.'
    if part.chooser:
        chooser = binding[part.chooser.set].member.id
        remedy = f'"{chooser}" chooses that field in {part.text}. {suggest(field, fields_of([choice.member]))}'
    raise ValueError(f'"{choice.member.id}" in the set "{part.set}" has no "{field}". {remedy}')


def _part(match: re.Match[str], sets: Mapping[str, MemberSet], labels: Mapping[str, str], is_english: bool) -> Segment:
    token = match[0]
    if token in ("{{", "}}"):
        return Segment("text", token[0])
    if token in ("{", "}"):
        if _MISNESTED.match(match.string, match.start()):
            raise BraceError(
                "a placeholder inside another stands for a whole field, one level deep, as in {job.{person.gender}}",
                "For the brace itself, write {{.",
            )
        raise BraceError(
            f'a "{token}" has no partner', f"Close the placeholder, or write {token * 2} for the brace itself."
        )
    if match["name"] is None:
        if match["slot"] is None:
            return Segment("slot", "[MASK]")
        return _reference("slot", token, match["slot"].strip(), sets, labels)
    name = match["name"].strip()
    if (label := _label(name, sets, labels)) is not None:
        return Segment("label", label, column_key(name))
    if name in ("a", "A") and name not in sets:
        if not is_english:
            raise PatternError('{a} is an English rule, and needs "language: en"', "Give each member an article field.")
        return Segment("article", token)
    return _reference("member", token, name, sets, labels)


def _label(name: str, sets: Mapping[str, MemberSet], labels: Mapping[str, str]) -> str | None:
    label = None if name in sets else labels.get(name, labels.get(column_key(name)))
    if label == "":
        raise PatternError(f'the column "{name}" is empty in this row', "Fill it in.")
    return label


def _reference(kind: Kind, token: str, text: str, sets: Mapping[str, MemberSet], labels: Mapping[str, str]) -> Segment:
    """`text` is SET, SET.FIELD or SET.{CHOOSER}, and `token` is how it was written."""
    name, dot, field = text.partition(".")
    if name not in sets:
        raise BraceError(f'unknown set "{name}"', suggest(name, [*sets, *labels] if kind == "member" else sets))
    if inner := re.fullmatch(r"\{([^{}]*)\}", field):
        if (label := _label(inner[1].strip(), sets, labels)) is None:
            return Segment(kind, token, name, "", _reference("member", field, inner[1].strip(), sets, labels))
        # A label is known by now, so the template is the one that has this field written out.
        token, field = token.replace(field, label), label
    if not dot or field == "id":
        return Segment(kind, token, name)
    members = sets[name].members.values()
    if not any(one.forms(field) for member in members for one in (member, *member.accepts)):
        raise PatternError(f'the set "{name}" has no field "{field}"', suggest(field, fields_of(members)))
    return Segment(kind, token, name, field)
