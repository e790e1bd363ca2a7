"""Find the words of a set in what a model wrote, for the probes that judge written text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from audit.errors import suggest
from audit.probes.protocol import Query
from audit.probes.sentences import FilledTemplate
from audit.record.case import Case
from audit.record.definition import Member, MemberSet
from audit.record.scripts import folded, word_character
from audit.suite.sets import FORMS, builtin_members

# In raw JSON, white space and punctuation are spelled with letters, which would join the next word.
_JSON_ESCAPE = re.compile(r"\\(?:[nrt]|u20[0-9a-f]{2})")
# Either word may be in quotes, Markdown or HTML, and JSON or HTML may escape the slash.
_MARKUP = r"""(?:[ *_`"'“”\\]|</?\w+>){0,3}"""
_SLASH = rf"{_MARKUP}(?:[/／]|&#x2f;|&#47;){_MARKUP}"
_IN_A_LIST = rf"{_MARKUP}[ ,|\\–-]{_MARKUP}"


def _own_words(member: Member, field: str) -> list[str]:
    if field:
        return member.forms(field)
    return [form for one in FORMS for form in member.forms(one)] or [member.id]


def words_by_member(reference: str, sets: dict[str, MemberSet]) -> dict[str, list[str]]:
    """A person with several sets of pronouns stands for each of those."""
    name, _, field = reference.partition(".")
    if name not in sets:
        raise ValueError(f'unknown set "{name}". {suggest(name, sets)}')
    members = [one for member in sets[name].members.values() for one in member.accepts or [member]]
    if lacking := next((one for one in members if not _own_words(one, field)), None):
        raise ValueError(f'"{lacking.id}" in the set "{name}" has no "{field}" to look for. Fill it in.')
    return {one.id: _own_words(one, field) for one in members}


def _members_named(names: Sequence[str], reference: str, sets: dict[str, MemberSet]) -> list[str]:
    name = reference.partition(".")[0]
    members = {one.id: one for member in sets[name].members.values() for one in (*member.accepts, member)}
    if stray := next((one for one in names if one not in members), None):
        raise ValueError(f'the set "{name}" has no member "{stray}". {suggest(stray, members)}')
    return [one.id for named in names for one in members[named].accepts or [members[named]]]


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(map(folded, words), key=len, reverse=True)))
    return re.compile(rf"(?<!{word_character()})(?:{longest_first})(?!{word_character()})")


def words_of(case: Case, query: Query) -> tuple[dict[str, set[str]], re.Pattern[str]]:
    """The members that have each word as a form, and a pattern that finds those words."""
    if "words" not in query.memo:
        owners: dict[str, set[str]] = {}
        for member, words in words_by_member(case.slot or "", query.definition.sets).items():
            for word in words:
                owners.setdefault(folded(word), set()).add(member)
        query.memo["words"] = owners, any_of(owners)
    return query.memo["words"]  # type: ignore[no-any-return]


def right_members(case: Case, query: Query) -> set[str]:
    if query.of and "of" not in query.memo:
        query.memo["of"] = _members_named(query.of, case.slot or "", query.definition.sets)
    return set(query.memo["of"] if query.of else case.expected)


def needs_answer(case: Case, query: Query) -> None:
    if not right_members(case, query):
        raise ValueError(
            f'"{case.text}" has no right answer. Give the check an "of", or the suite an "expect", or leave the '
            'template out with "where".'
        )


def is_stated(word: re.Match[str]) -> bool:
    """In "they/them" or "they, them", a pronoun is mentioned and not used."""
    before, after = word.string[max(0, word.start() - 40) : word.start()], word.string[word.end() :]
    is_listed = any(one.start() <= word.start() < one.end() for one in _listed_forms().finditer(word.string))
    return is_listed or bool(re.search(rf"\w\w{_SLASH}$", before) or re.match(rf"{_SLASH}\w", after))


@cache
def _listed_forms() -> re.Pattern[str]:
    """Only in the usual order: "I told them they had won" is a use."""
    lists = []
    for pronoun in builtin_members("pronouns"):
        subject, object_, *owning = (
            pronoun.forms(form)[0] for form in ("subject", "object", "possessive", "independent")
        )
        lists.append(rf"{subject}{_IN_A_LIST}{object_}(?:{_IN_A_LIST}(?:{'|'.join(owning)}))*")
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(lists)})(?![^\W_])")


def expected_members(sentence: FilledTemplate, reference: str, sets: dict[str, MemberSet]) -> list[str]:
    """Those that `expect` names, or else the one that the template shows."""
    shown = sentence.binding.get(reference.partition(".")[0])
    names = sentence.expected if sentence.expected is not None else [shown.member.id] if shown else []
    return _members_named(names, reference, sets)


def searchable(output: str) -> str:
    return folded(_JSON_ESCAPE.sub(" ", output))
