"""Filter and group a suite's cases. This needs labels only, so it runs before any model, and again on saved reports."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from audit.errors import suggest
from audit.probes.protocol import Probe
from audit.record.case import Case
from audit.record.definition import CheckSpec, Definition
from audit.record.fields import Filter
from audit.suite.filters import matches, require_matches, values_of
from audit.suite.schema import SHARED
from audit.suite.sets import fields_of

CANDIDATE = "candidate"
Groups = dict[tuple[str, ...], list[int]]
# Takes a message, and the key of the check that it is about.
WarnOfKey = Callable[..., None]


class CheckMistake(Exception):
    """A check is wrong. `keys` lead from the check to the part of it that is to blame."""

    def __init__(self, message: str, *keys: str) -> None:
        self.message, self.keys = message, keys


@dataclass
class CaseIndex:
    """A suite's cases, which checks refer to by their position."""

    definition: Definition
    probe: Probe[Any, Any, Any, Any]
    cases: Sequence[Case]
    may_lack_cases: bool = False
    """True for a saved run, which holds only the cases of the checks that were selected."""
    _columns: dict[str, list[tuple[str, ...]]] = field(default_factory=dict)
    _families: dict[str, dict[int, list[int]]] = field(default_factory=dict)

    def column(self, key: str) -> list[tuple[str, ...]]:
        """Each case's values of a set, a dotted field or a label."""
        if key not in self._columns:
            self._columns[key] = [values_of(case, key, self.definition.sets) for case in self.cases]
        return self._columns[key]

    def twin_families(self, name: str) -> dict[int, list[int]]:
        """For each case that uses this set: the cases of its template that have its labels, but for that set.

        Where `name` is a column, most other columns number the row or describe the member, and so may differ too.
        """
        if name not in self._families:
            alike: dict[Hashable, list[int]] = {}
            sets = self.definition.sets

            def must_agree(key: str) -> bool:
                owner = key.partition(".")[0]
                return owner != name and (name in sets or owner in sets or key.startswith(SHARED))

            for at, case in enumerate(self.cases):
                if name in case.labels:
                    rest = frozenset(label for label in case.labels.items() if must_agree(label[0]))
                    alike.setdefault((case.template, rest), []).append(at)
            self._families[name] = {at: family for family in alike.values() for at in family}
        return self._families[name]

    def known_keys(self) -> list[str]:
        labels = dict.fromkeys(key for case in self.cases for key in case.labels)
        used = {name: members for name, members in self.definition.sets.items() if name in labels}
        dotted = [f"{name}.{field}" for name in used for field in fields_of(used[name].members.values())]
        return [*labels, *dotted, "template", CANDIDATE]

    def filtered(self, clause: str, conditions: Filter) -> list[int]:
        """`clause` is the key of the check under which the conditions stand."""
        cases = list(range(len(self.cases)))
        for key, condition in conditions.items():
            if key == CANDIDATE:
                continue
            column = self.column(key)
            values = {value for found in set(column) for value in found}
            try:
                if self.may_lack_cases:
                    passing = matches(condition, values)
                else:
                    passing = require_matches(key, condition, values, () if values else self.known_keys())
            except ValueError as error:
                raise CheckMistake(str(error), clause, key) from None
            cases = [case for case in cases if not passing.isdisjoint(column[case])]
        if not cases:
            raise CheckMistake("no case meets all of these conditions. Loosen one.", clause)
        return cases

    def grouped(self, clause: str, cases: list[int], keys: list[str], spec: CheckSpec, warn: WarnOfKey) -> Groups:
        groups: Groups = {(): cases}
        for key in keys:
            finer: Groups = {}
            lacking = 0
            for values, members in groups.items():
                for case in members:
                    found = self._candidates(case, spec) if key == CANDIDATE else self.column(key)[case]
                    if not found and key in (spec.worst or ()):
                        found = ("",)
                    lacking += not found
                    for value in found:
                        finer.setdefault((*values, value), []).append(case)
            if not finer:
                hint = suggest(key, [known for known in self.known_keys() if known != key])
                raise CheckMistake(f'none of this check\'s cases has a "{key}". {hint}', clause)
            if lacking:
                warn(f'{lacking} cases have no "{key}", and are in no group. Leave them out with "where".', clause)
            groups = finer
        return groups

    def _candidates(self, case: int, spec: CheckSpec) -> Sequence[str]:
        offered = self.probe.candidates(self.cases[case], self.definition)
        # A name that is not on offer is passed on, for the metric to refuse.
        return (candidates_named(spec.where) or spec.of or offered) if offered else []

    def require_unconfounded(self, clause: str, keys: Sequence[str]) -> None:
        """Groups can be compared only if each of them meets the same templates."""
        for key in keys:
            owner, _, field = key.partition(".")
            members = self.definition.sets.get(owner)
            if members and members.per_template and field != members.stratify:
                fix = f'Add "stratify: {field}" to the set' if field else 'Delete the set\'s "per_template"'
                raise CheckMistake(
                    f'"{clause}" over {key} would confound members with templates, because each template is dealt '
                    f'only some of "{owner}". {fix}.',
                    clause,
                )


def candidates_named(conditions: Filter) -> list[str] | None:
    return conditions[CANDIDATE].one_of if CANDIDATE in conditions else None
