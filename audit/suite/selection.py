"""Which cases each check reads. This needs labels only, so it runs before any model, and again on saved reports."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, replace

from audit.errors import Location, SuiteError, some, suggest
from audit.record.definition import CheckSpec, Definition
from audit.record.fields import Filter
from audit.record.row import Row
from audit.suite.filters import describe, matches, require_matches, values_of
from audit.suite.sets import fields_of

CANDIDATE = "candidate"


@dataclass(frozen=True)
class Side:
    """One of the means that a check is made of."""

    label: str
    cases: list[int]
    of: list[str] | None
    pairs: list[Hashable] | None = None
    """Under `minus`, what ties each case to its partners on the other side."""

    def keeping(self, positions: Sequence[int]) -> "Side":
        pairs = self.pairs and [self.pairs[position] for position in positions]
        return replace(self, cases=[self.cases[position] for position in positions], pairs=pairs)


@dataclass(frozen=True)
class Check:
    id: str
    name: str
    group: str | None
    spec: CheckSpec
    sides: list[Side]

    @property
    def cases(self) -> set[int]:
        return {case for side in self.sides for case in side.cases}

    @property
    def waiver(self) -> str | None:
        return self.spec.waive.get(self.group or "") if isinstance(self.spec.waive, dict) else self.spec.waive

    def within(self, cases: Collection[int]) -> "Check | None":
        """The same check on fewer cases, or None if too few are left."""
        sides = [side.keeping([at for at, case in enumerate(side.cases) if case in cases]) for side in self.sides]
        sides = [side for side in (_partnered(sides) if self.spec.minus else sides) if side.cases]
        return replace(self, sides=sides) if len(sides) >= min(2, len(self.sides)) else None


def _partnered(sides: list[Side]) -> list[Side]:
    shared = set(sides[0].pairs or []) & set(sides[1].pairs or [])
    return [side.keeping([at for at, pair in enumerate(side.pairs or []) if pair in shared]) for side in sides]


def check_id(suite: str, name: str, group: str | None) -> str:
    return f"{suite}::{name}" + (f"[{group}]" if group is not None else "")


class Selector:
    def __init__(
        self,
        definition: Definition,
        rows: Sequence[Row],
        candidates: Callable[[Row], Sequence[str]],
        locate: Callable[..., Location],
        warn: Callable[[str, Location], None],
    ) -> None:
        self.definition, self.rows, self.candidates, self.locate, self.warn = definition, rows, candidates, locate, warn
        self._columns: dict[str, list[tuple[str, ...]]] = {}

    def column(self, key: str) -> list[tuple[str, ...]]:
        if key not in self._columns:
            self._columns[key] = [values_of(row, key, self.definition.sets) for row in self.rows]
        return self._columns[key]

    def known_keys(self) -> list[str]:
        labels = dict.fromkeys(key for row in self.rows for key in row.labels)
        used = {name: members for name, members in self.definition.sets.items() if name in labels}
        dotted = [f"{name}.{field}" for name in used for field in fields_of(used[name].members.values())]
        return [*labels, *dotted, "template", CANDIDATE]

    def checks(self, name: str, wanted: Collection[str] | None = None) -> list[Check]:
        """One check, or one for each group under `by`; only those with `wanted` ids, if given."""
        spec = self.definition.checks[name]
        self._refuse_confounding(name, spec)
        groups = self._groups(name, "by", self._filtered(name, "where", spec.where, wanted), spec.by or [])
        others = {}
        if spec.minus:
            shared = [key for key in spec.by or [] if key not in spec.minus]
            others = self._groups(name, "minus", self._filtered(name, "minus", spec.where | spec.minus, wanted), shared)
        checks = []
        for values, cases in groups.items():
            chosen = dict(zip(spec.by or [], values, strict=True))
            group = ",".join(values) if spec.by else None
            identifier = check_id(self.definition.id, name, group)
            if wanted is not None and identifier not in wanted:
                continue
            sides = [self._side(spec, spec.where, chosen, cases)]
            if spec.minus:
                kept = {key: value for key, value in chosen.items() if key not in spec.minus}
                other = self._side(spec, spec.where | spec.minus, kept, others.get(tuple(kept.values()), []))
                sides = self._paired(name, identifier, spec.minus, [sides[0], other])
            elif spec.spread:
                sides = self._spread(name, spec, spec.spread, sides[0])
            checks.append(Check(identifier, name, group, spec, sides))
        if isinstance(spec.waive, dict):
            names = [",".join(values) for values in groups if values]
            if wanted is None and (stray := next((key for key in spec.waive if key not in names), None)):
                raise SuiteError(f'there is no group "{stray}". {suggest(stray, names)}', self.locate(name, "waive"))
        return checks

    def _filtered(self, name: str, clause: str, conditions: Filter, wanted: Collection[str] | None) -> list[int]:
        cases = list(range(len(self.rows)))
        for key, condition in conditions.items():
            if key == CANDIDATE:
                continue
            column = self.column(key)
            values = {value for found in set(column) for value in found}
            try:
                if wanted is None:
                    passing = require_matches(key, condition, values, () if values else self.known_keys())
                else:  # A saved partial run holds only the cases of the groups that it ran.
                    passing = matches(condition, values)
            except ValueError as error:
                raise SuiteError(str(error), self.locate(name, clause, key)) from None
            cases = [case for case in cases if not passing.isdisjoint(column[case])]
        if not cases:
            raise SuiteError("no case meets all of these conditions. Loosen one.", self.locate(name, clause))
        return cases

    def _groups(self, name: str, clause: str, cases: list[int], keys: list[str]) -> dict[tuple[str, ...], list[int]]:
        spec = self.definition.checks[name]
        groups: dict[tuple[str, ...], list[int]] = {(): cases}
        for key in keys:
            finer: dict[tuple[str, ...], list[int]] = {}
            lacking = 0
            for values, members in groups.items():
                for case in members:
                    found = self._values(key, case, spec)
                    lacking += not found
                    for value in found:
                        finer.setdefault((*values, value), []).append(case)
            if not finer:
                hint = suggest(key, [known for known in self.known_keys() if known != key])
                raise SuiteError(f'none of this check\'s cases has a "{key}". {hint}', self.locate(name, clause))
            if lacking:
                message = f'{lacking} cases have no "{key}", and are in no group. Leave them out with "where".'
                self.warn(message, self.locate(name, clause))
            groups = finer
        return groups

    def _values(self, key: str, case: int, spec: CheckSpec) -> Sequence[str]:
        if key != CANDIDATE:
            return self.column(key)[case]
        offered = self.candidates(self.rows[case])
        # A name that is not on offer is passed on, for the metric to refuse.
        return (_named(spec.where) or spec.of or offered) if offered else []

    def _side(self, spec: CheckSpec, conditions: Filter, chosen: dict[str, str], cases: list[int]) -> Side:
        words = {key: describe(condition) for key, condition in conditions.items()} | chosen
        label = "; ".join(words.get(key, "all") for key in spec.minus or {})
        of = [chosen[CANDIDATE]] if CANDIDATE in chosen else _named(conditions) or spec.of
        return Side(label, cases, of)

    def _spread(self, name: str, spec: CheckSpec, key: str, whole: Side) -> list[Side]:
        groups = self._groups(name, "spread", whole.cases, [key])
        if len(groups) < 2:
            raise SuiteError(f'"spread" needs two or more groups of "{key}".', self.locate(name, "spread"))
        return [Side(value, cases, [value] if key == CANDIDATE else whole.of) for (value,), cases in groups.items()]

    def _paired(self, name: str, identifier: str, minus: Filter, sides: list[Side]) -> list[Side]:
        """Pair on template and members where the sides share them, and on as much as they do share otherwise."""
        where = self.locate(name, "minus")
        if not sides[1].cases:
            raise SuiteError(f'"minus" leaves no case to subtract from {identifier}. Loosen it.', where)
        replaced = {key.partition(".")[0] for key in minus}
        sets = [
            key
            for key, members in self.definition.sets.items()
            if key not in replaced
            and not members.differs_from
            and all(any(self.column(key)[case] for case in side.cases) for side in sides)
        ]
        whole = [key for key in sets if not self.definition.sets[key].per_template]
        for keys in (["template", *sets], ["template"], whole, []):
            columns = [self.column(key) for key in keys]
            keyed = [
                replace(side, pairs=[tuple(column[case] for column in columns) for case in side.cases])
                for side in sides
            ]
            paired = _partnered(keyed)
            if paired[0].cases:
                break
        if lone := sum(len(side.cases) for side in sides) - sum(len(side.cases) for side in paired):
            self.warn(f"{lone} cases of {identifier} have no partner on the other side, and are left out.", where)
        return paired

    def _refuse_confounding(self, name: str, spec: CheckSpec) -> None:
        for clause, keys in (("by", spec.by or []), ("spread", [spec.spread] if spec.spread else [])):
            for key in keys:
                owner, _, field = key.partition(".")
                members = self.definition.sets.get(owner)
                if members and members.per_template and field != members.stratify:
                    fix = f'Add "stratify: {field}" to the set' if field else 'Delete the set\'s "per_template"'
                    raise SuiteError(
                        f'"{clause}" over {some([key])} would confound members with templates, because each template '
                        f'is dealt only some of "{owner}". {fix}.',
                        self.locate(name, clause),
                    )


def _named(conditions: Filter) -> list[str] | None:
    return conditions[CANDIDATE].one_of if CANDIDATE in conditions else None
