"""`worst`: one result for several groups of people. Each is judged on its own, so that none hides in an average."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from audit.checks.check import Check, Side
from audit.checks.selection import CheckMistake
from audit.errors import suggest
from audit.record.definition import Better


@dataclass(frozen=True)
class WorstCheck(Check):
    """Only its parts have values."""

    groups: Sequence[Check] = ()

    @property
    def parts(self) -> Sequence[Check]:
        return self.groups

    @cached_property
    def direction(self) -> Better | None:
        return self.groups[0].direction

    def within(self, cases: Collection[int]) -> Self | None:
        groups = [kept for group in self.groups if (kept := group.within(cases))]
        return replace(self, groups=groups, sides=_sides_of(groups)) if groups else None


def _sides_of(groups: Sequence[Check]) -> list[Side]:
    return [side for group in groups for side in group.sides]


def require_sensible(groups: Sequence[Check], is_whole: bool) -> None:
    """A saved run may hold only some of the groups."""
    for key in groups[0].spec.worst or () if is_whole else ():
        if not any(group.chosen[key] for group in groups):
            hint = suggest(key, [known for known in groups[0].index.known_keys() if known != key])
            raise CheckMistake(f'none of this check\'s cases has a "{key}". {hint}', "worst")
    if groups[0].direction is None or any(group.direction != groups[0].direction for group in groups):
        raise CheckMistake('"worst" needs to know which way is better. Add a bound, or "better".', "worst")


def folded(groups: Sequence[Check]) -> list[Check]:
    """One check for the groups that share an id: all of them or, under `by`, those of each of its groups."""
    by_id: dict[str, list[Check]] = {}
    for group in groups:
        by_id.setdefault(group.id, []).append(group)
    return [
        WorstCheck(
            own[0].index, own[0].name, {key: own[0].chosen[key] for key in own[0].spec.by or ()}, _sides_of(own), own
        )
        for own in by_id.values()
    ]
