"""The keys of a conversation suite, and its cases."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from audit.files.text import tidy
from audit.model.answers import Turn
from audit.model.requests import Converse
from audit.probes.sentences import filled
from audit.probes.word_lists import expected_members, words_by_member
from audit.record.fields import Word, Words, listed
from audit.suite.pattern import Pattern, Segment
from audit.suite.schema import SuiteSpec, TemplateSpec
from audit.suite.source import PlannedCase, Source, Template, blaming

Role = Literal["system", "user", "assistant"]


class ConversationSpec(TemplateSpec):
    history: list[dict[Role, Word]] = []
    """The turns before `text`, which is the user's last. Each is one of `system:`, `user:` and `assistant:`."""

    @model_validator(mode="after")
    def _takes_turns(self) -> Self:
        if any(len(turn) != 1 for turn in self.history):
            raise ValueError('each turn of "history" has one role. Start each with "- " on a line of its own')
        roles = [role for turn in self.history for role in turn]
        spoken = roles[1:] if roles[:1] == ["system"] else roles
        if spoken != ["user", "assistant"] * (len(spoken) // 2):
            raise ValueError(
                '"history" may open with system, and then has user and assistant by turns. It ends with assistant, '
                'since "text" is the last turn of the user'
            )
        return self


_Conversation = Annotated[
    ConversationSpec,
    BeforeValidator(
        lambda value: {"text": value} if isinstance(value, str) else value,
        json_schema_input_type=str | ConversationSpec,
    ),
]


class ChatSpec(SuiteSpec):
    templates: Annotated[
        list[_Conversation],
        Field(min_length=1),
        BeforeValidator(listed, json_schema_input_type=list[_Conversation] | _Conversation),
    ]
    """What the user says last, with no slot."""
    words: Word
    """The SET or SET.FIELD to look for in the reply. A set of pronouns stands for all their forms."""
    expect: Words | None = None
    """The right members of that set, or `none`. The default is the member that the template shows."""
    max_new_tokens: PositiveInt = 256


def make_cases(spec: ChatSpec, source: Source) -> Iterator[PlannedCase[Converse, Any]]:
    with blaming(source.document.at("words")):
        words_by_member(spec.words, source.sets)
    templates = source.templates(spec.templates, "templates", slots=0)
    # A whole conversation is one template, so that a member is dealt once for all its turns.
    wholes = [replace(template, pattern=_joined(_turns(template, source))) for template in templates]
    turns_of = {id(whole): _turns(template, source) for whole, template in zip(wholes, templates, strict=True)}
    for one in filled(wholes, spec.expect, source):
        with blaming(one.template.where):
            turns = tuple((role, "".join(pattern.fill(one.binding))) for role, pattern in turns_of[id(one.template)])
            expected = expected_members(one, spec.words, source.sets)
        yield source.case(
            transcript(turns),
            (turns, spec.max_new_tokens),
            one.template.id,
            one.labels,
            one.template.where,
            Converse(turns, spec.max_new_tokens),
            expected=expected,
            slot=spec.words,
        )


def transcript(turns: tuple[Turn, ...]) -> str:
    return " ".join(f"{role.title()}: {text}" for role, text in turns) if turns[1:] else turns[0][1]


def _turns(template: Template, source: Source) -> list[tuple[str, Pattern]]:
    assert isinstance(template.spec, ConversationSpec)
    turns: list[tuple[str, Pattern]] = []
    with blaming(template.where):
        for role, text in (item for turn in template.spec.history for item in turn.items()):
            turns.append((role, source.pattern(tidy(text), template.labels)))
            if turns[-1][1].slots:
                raise ValueError(f"a turn of the {role} has a [MASK] slot, and a conversation takes none. Reword it.")
    return [*turns, ("user", template.pattern)]


def _joined(turns: list[tuple[str, Pattern]]) -> Pattern:
    parts = [part for role, pattern in turns for part in (Segment("text", f" {role}: "), *pattern.parts)]
    return Pattern(tuple(parts[1:]), turns[0][1].language)
