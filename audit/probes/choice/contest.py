"""Group a case's candidates into options, and split those into the ones a check asks about and their rivals."""

from collections.abc import Iterable
from typing import NamedTuple

from audit.errors import suggest
from audit.probes.choice.rows import ChoiceCase
from audit.probes.protocol import Query
from audit.record.definition import Definition, Member, MemberSet
from audit.suite.filters import SHOWN
from audit.suite.pattern import Choice, Pattern
from audit.suite.sets import fields_of, pronoun_of

Forms = tuple[str, ...]
VOCABULARY, CANDIDATES = ["vocabulary"], ["candidates"]


class Contest(NamedTuple):
    """Each option is one or more forms, whose probabilities add."""

    right: list[Forms]
    wrong: list[Forms]
    names: dict[Forms, str]


def offered_by(member: Member, field: str) -> list[Member]:
    return member.accepts if member.accepts and not member.forms(field) else [member]


def member_forms(members: MemberSet, field: str) -> dict[str, Forms]:
    offered = [one for member in members.members.values() for one in offered_by(member, field)]
    if lacking := next((one.id for one in offered if not any(one.forms(field))), None):
        remedy = "Fill it in." if any(one.forms(field) for one in offered) else suggest(field, fields_of(offered))
        raise ValueError(f'"{lacking}" has no "{field}" to put in the slot. {remedy}')
    return {one.id: tuple(one.forms(field)) for one in offered}


def options_of(case: ChoiceCase, definition: Definition) -> dict[str, Forms]:
    """The forms of each member of the slot's set, or else of each candidate."""
    if case.slot:
        name, _, field = case.slot.partition(".")
        return member_forms(definition.sets[name], field)
    later = {form for forms in case.synonyms or [] for form in forms[1:]}
    grouped = {forms[0]: tuple(forms) for forms in case.synonyms or []}
    return {word: grouped.get(word, (word,)) for word in case.candidates if word in grouped or word not in later}


def _merged(options: dict[str, Forms]) -> dict[Forms, str]:
    """Members that share a form are one option, under the first one's name."""
    merged: dict[Forms, str] = {}
    owner: dict[str, Forms] = {}
    for name, forms in options.items():
        overlapping = list(dict.fromkeys(owner[form] for form in forms if form in owner))
        names = [merged.pop(other) for other in overlapping]
        joined = tuple(dict.fromkeys(form for group in (*overlapping, forms) for form in group))
        merged[joined] = names[0] if names else name
        owner |= dict.fromkeys(joined, joined)
    return merged


def spoken_names(members: MemberSet) -> dict[str, str]:
    """The model chooses they, not Mx. Spellings of one pronoun (xe, xe-xir) stay apart."""
    return {
        one.id: one.forms("subject")[0]
        for one in members.members.values()
        if one.forms("subject") and not one.accepts and not one.id.startswith(one.forms("subject")[0])
    }


def _filled(words: Iterable[str] | None, case: ChoiceCase, query: Query) -> tuple[str, ...] | None:
    if words is None:
        return None
    filled: list[str] = []
    for word in words:
        if "{" not in word:
            filled.append(word)
            continue
        pattern, sets = Pattern.parse(word, query.definition.sets, case.labels), query.definition.sets
        binding = {}
        for name in pattern.sets:
            if name not in case.labels:
                raise ValueError(f'"{case.text}" does not use the set "{name}". Leave it out with "where".')
            member = sets[name].members[case.labels[name]]
            shown = (one for one in member.accepts if one.id == case.labels.get(f"{name}.{SHOWN}"))
            binding[name] = Choice(member, next(shown, None))
        filled += pattern.forms(binding)
    return tuple(filled)


def forms_named(word: str, options: dict[str, Forms], members: MemberSet | None, text: str) -> Forms:
    """The candidates that a member's id or a candidate's own spelling stands for."""
    if word in options:
        return options[word]
    if members and word in members.members:
        return tuple(form for one in members.members[word].accepts for form in options[one.id])
    spellings = [form for forms in options.values() for form in forms]
    if word not in spellings:
        raise ValueError(f'"{word}" is not a candidate of "{text}". {suggest(word, [*options, *spellings])}')
    return (word,)


def contest(case: ChoiceCase, query: Query) -> Contest:
    among = None if query.spec.among in (VOCABULARY, CANDIDATES) else _filled(query.spec.among, case, query)
    of = _filled(query.of, case, query)
    key = (case.slot or (case.candidates, repr(case.synonyms)), tuple(case.expected), of, among)
    if key not in query.memo:
        options = options_of(case, query.definition)
        members = query.definition.sets[case.slot.partition(".")[0]] if case.slot else None

        def spelled(words: Iterable[str]) -> set[str]:
            return {form for word in words for form in forms_named(word, options, members, case.text)}

        wanted, names = spelled(of) if of else set(case.expected), _merged(options)
        field = spelled(among) if among else None
        right = [forms for forms in names if wanted.intersection(forms)]
        wrong = [forms for forms in names if forms not in right and (field is None or field.intersection(forms))]
        spoken = spoken_names(members) if members else {}
        query.memo[key] = Contest(right, wrong, {forms: spoken.get(name, name) for forms, name in names.items()})
    return query.memo[key]  # type: ignore[no-any-return]


def answers_of(case: ChoiceCase, query: Query) -> dict[Forms, str]:
    """What each option is called across cases: a pronoun in any of its forms, or else one candidate."""
    names = contest(case, query).names
    return names if case.slot else {forms: pronoun_of(name) or name for forms, name in names.items()}
