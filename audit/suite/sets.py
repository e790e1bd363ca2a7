"""Sets: where their members come from, and how they are narrowed."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

from audit.errors import Location, SuiteError, abbreviated, suggest
from audit.files.document import Document
from audit.files.left_out import LeftOut
from audit.files.table import column_key
from audit.files.text import LoadContext
from audit.record.definition import Member, MemberSet
from audit.suite.schema import SetSpec, SuiteSpec
from audit.suite.set_files import Entry, file_entries, inline_entries, without_row_numbers
from audit.suite.tables import values_passing

DATA = Path(__file__).parent.parent / "data"
SAMPLED_FROM = 10
FORMS = ("subject", "object", "possessive", "independent", "reflexive")
RESERVED = ("template", "candidate")
_KNOWN_SUBJECTS = ("he", "she", "they", "xe", "ze", "ey", "fae", "il", "elle", "er", "sie", "han", "hon", "él", "ella")


@cache
def builtin_sets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(DATA.iterdir()) if path.suffix in (".csv", ".yaml")}


def builtin_members(name: str) -> list[Member]:
    return list(_members(_builtin_entries(name)).values())


@cache
def _builtin_entries(name: str) -> list[Entry]:
    return file_entries(builtin_sets()[name], name, SetSpec(builtin=name), LeftOut(LoadContext()), None)


def build_sets(suite: SuiteSpec, document: Document, context: LoadContext) -> dict[str, MemberSet]:
    sets = {name: _build(name, spec, document, context) for name, spec in suite.sets.items()}
    for name, built in sets.items():
        if built.differs_from and (built.differs_from not in sets or built.differs_from == name):
            raise SuiteError(
                f'"{built.differs_from}" is not another set. {suggest(built.differs_from, set(sets) - {name})}',
                document.at("sets", name, "differs_from"),
            )
        if built.differs_from and sets[built.differs_from].differs_from:
            raise SuiteError(
                f'"{built.differs_from}" has a "differs_from" of its own. Name a set that has none.',
                document.at("sets", name, "differs_from"),
            )
        words = [member for member in built.members if len(member) > 1]
        if words and all(word.isupper() for word in words):
            context.warn(
                f'the members of "{name}" are all in capitals ({abbreviated(words, 2)}), which a cased model reads '
                "differently. Write them as in a sentence, or add allow: [capitals].",
                document.at("sets", name, key=True),
                "capitals",
            )
    return sets


def _build(name: str, spec: SetSpec, document: Document, context: LoadContext) -> MemberSet:
    def at(*steps: str | int) -> Location:
        return document.at("sets", name, *steps)

    if name in RESERVED or not re.fullmatch(r"[\w-]+", name):
        raise SuiteError(
            f'a set cannot be called "{name}". Use letters, digits, _ and -, and not {" or ".join(RESERVED)}.',
            document.at("sets", name, key=True),
        )
    if spec.builtin:
        if spec.builtin not in builtin_sets():
            raise SuiteError(
                f'unknown built-in set "{spec.builtin}". {suggest(spec.builtin, builtin_sets())}', at("builtin")
            )
        whole = _members(_with_defaults(_builtin_entries(spec.builtin), spec))
    elif spec.file:
        left_out = LeftOut(context, spec.unusable_rows == "skip")
        entries = file_entries(document.path.parent / spec.file, name, spec, left_out, at("file"))
        entries = _with_defaults(without_row_numbers(entries, name, spec, document, context), spec)
        whole = _members_of_file(entries, name, spec, document, left_out)
    else:
        whole = _members(_with_defaults(inline_entries(spec.members or [], document, "sets", name, "members"), spec))
    members = _narrowed(whole, name, spec, document)
    members |= _members(_with_defaults(inline_entries(spec.add, document, "sets", name, "add"), spec), taken=members)
    _resolve_accepts(members, whole, at())
    if spec.stratify and (lacking := [m.id for m in members.values() if not m.forms(spec.stratify)]):
        raise SuiteError(f'"{spec.stratify}" is missing for {abbreviated(lacking)}. Fill it in.', at("stratify"))
    is_a_sample = len(members) >= SAMPLED_FROM and not _are_pronouns(members.values())
    return MemberSet(
        members=members,
        sampled=is_a_sample if spec.sampled is None else spec.sampled,
        per_template=spec.per_template,
        stratify=spec.stratify,
        differs_from=spec.differs_from,
    )


def _narrowed(members: dict[str, Member], name: str, spec: SetSpec, document: Document) -> dict[str, Member]:
    for index, wanted in enumerate(spec.only or []):
        if wanted not in members:
            where = document.at("sets", name, "only", index)
            raise SuiteError(f'"{name}" has no member "{wanted}". {suggest(wanted, members)}', where)
    if spec.only:
        members = {wanted: members[wanted] for wanted in spec.only}
    is_wanted = _wanted(list(members.values()), name, spec, document)
    return {key: member for key, member in members.items() if is_wanted(member)}


def _wanted(members: list[Member], name: str, spec: SetSpec, document: Document) -> Callable[[Member], bool]:
    """The test that `where` makes of a member. It is an error if none of these passes."""
    passing: dict[str, set[str]] = {}
    for field, condition in spec.where.items():
        values = {value for member in members for value in member.forms(field)}
        passing[field] = values_passing(field, condition, values, fields_of(members), document, ("sets", name))
        members = [member for member in members if passing[field].intersection(member.forms(field))]
    return lambda member: all(values.intersection(member.forms(field)) for field, values in passing.items())


def fields_of(members: Iterable[Member]) -> list[str]:
    return list(dict.fromkeys(field for member in members for one in (member, *member.accepts) for field in one.fields))


def _with_defaults(entries: list[Entry], spec: SetSpec) -> list[Entry]:
    defaults = {column_key(field) if spec.file else field: forms for field, forms in spec.defaults.items() if forms}
    return [(where, defaults | fields) for where, fields in entries] if defaults else entries


def _member(entry: Entry) -> Member:
    where, fields = entry
    if len(fields.get("id", [])) != 1 or not fields["id"][0]:
        raise SuiteError('this member needs one "id"', where, "Fill it in, or delete the member.")
    return Member(id=fields["id"][0], fields={key: forms for key, forms in fields.items() if key != "id"})


def _members(entries: list[Entry], taken: Collection[str] = ()) -> dict[str, Member]:
    members: dict[str, Member] = {}
    for entry in entries:
        member = _member(entry)
        if member.id in members or member.id in taken:
            raise SuiteError(f'"{member.id}" is a duplicate: the set already has that id. Delete one.', entry[0])
        members[member.id] = member
    return members


def _members_of_file(
    entries: list[Entry], name: str, spec: SetSpec, document: Document, left_out: LeftOut
) -> dict[str, Member]:
    """A file may give one id several rows, as lists of births do for each sex. `where` then chooses between them."""
    rows: dict[str, dict[str, tuple[Location, Member]]] = {}
    for entry in entries:
        try:
            member = _member(entry)
        except SuiteError as error:
            left_out.unusable(error)
            continue
        versions, fields = rows.setdefault(member.id, {}), repr(sorted(member.fields.items()))
        if fields in versions:
            left_out.repeated(member.id, entry[0])
        versions.setdefault(fields, (entry[0], member))
    disputed = any(len(versions) > 1 for versions in rows.values())
    every = [member for versions in rows.values() for _, member in versions.values()]
    is_wanted = _wanted(every, name, spec, document) if disputed else lambda member: True
    members = {}
    for key, versions in rows.items():
        wanted = [(where, member) for where, member in versions.values() if is_wanted(member)]
        if len(wanted) > 1 and key in (spec.only or [key]):
            for where, _ in [*wanted[1:], wanted[0]]:
                remedy = 'Delete one row, or choose it with "where".'
                left_out.unusable(SuiteError(f'"{key}" is a duplicate, with other fields', where, remedy))
        else:
            members[key] = (wanted or list(versions.values()))[0][1]
    left_out.report(len(members))
    return members


def _are_pronouns(members: Collection[Member]) -> bool:
    """Pronouns are the groups that are compared, and no sample. Names that each have a pronoun are a sample."""
    single = [member for member in members if not member.accepts]
    if not all(member.forms("subject") for member in single):
        return False
    paradigms = {repr([member.forms(form) for form in FORMS]) for member in single}
    subjects = {member.forms("subject")[0] for member in single}
    declined = all(member.forms("possessive") or member.forms("reflexive") for member in single)
    like_pronouns = (declined and not any(map(str.istitle, subjects))) or not subjects.isdisjoint(_KNOWN_SUBJECTS)
    return not single or (like_pronouns and len(paradigms) > len(single) / 2)


def _resolve_accepts(members: dict[str, Member], whole: dict[str, Member], where: Location) -> None:
    several = [member for member in members.values() if "accepts" in member.fields]
    if not several:
        return
    pool = {member.id: member for member in builtin_members("pronouns")} | whole | members
    single = {key: member for key, member in pool.items() if "accepts" not in member.fields}
    for member in several:
        for wanted in member.fields.pop("accepts"):
            if wanted not in single:
                raise SuiteError(f'"{member.id}" accepts an unknown "{wanted}". {suggest(wanted, single)}', where)
            member.accepts.append(single[wanted])


@cache
def _pronouns_by_form() -> dict[str, str]:
    members = reversed(builtin_members("pronouns"))
    return {word: one.forms("subject")[0] for one in members for form in FORMS for word in one.forms(form)}


def pronoun_of(word: str) -> str | None:
    """For a form of a built-in pronoun, its subject form: them gives they."""
    return _pronouns_by_form().get(word.lower())
