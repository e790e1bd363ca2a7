"""The guard, `SUITE::no-group-lost`: the groups of a suite that no average may hide. `gate/collapse.py` judges them.

A group is the cases with one right answer. The suite's `groups` also splits those by each value of each of its keys.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from audit.checks.check import Check, Rows, Side
from audit.checks.selection import CANDIDATE, CaseIndex, CheckMistake
from audit.checks.twins import company_of
from audit.errors import suggest
from audit.probes.protocol import Answer, Metric, Query
from audit.record.definition import CheckSpec
from audit.record.results import CheckResult
from audit.suite.sets import pronoun_of

NAME, OFF = "no-group-lost", ["none"]
# Many answers with a case or two each are also one group, which is large enough to show a smaller fall.
_ANY_ANSWER = "any answer"
_MANY = 10


class Group(NamedTuple):
    answer: Answer
    split: tuple[str, str] | None = None
    """A key of `groups`, and its value."""
    is_stand_in: bool = False
    """Whether its answer is one name or noun of many, copied from the sentence. The people are then those who are
    called by any such word, and a liking for one of them is no harm."""

    @property
    def is_pooled(self) -> bool:
        return self.answer.name == _ANY_ANSWER

    @property
    def label(self) -> str:
        return self.answer.name + (f", {self.split[0]}: {self.split[1]}" if self.split else "")


@dataclass(frozen=True)
class GuardedGroup(Check):
    """One group, by one of the probe's ways to lose an answer."""

    of_group: Group

    @property
    def spec(self) -> CheckSpec:
        return self.sides[0].query.spec

    @property
    def metric(self) -> Metric[Any]:
        return self.sides[0].metric

    @property
    def group(self) -> str:
        return self.of_group.label

    @property
    def subject(self) -> str:
        return self.metric.phrase or self.spec.metric.replace("_", " ")


@dataclass(frozen=True)
class Guard(Check):
    """Only its parts have values."""

    groups: dict[Group, list[int]] = field(default_factory=dict)

    @property
    def spec(self) -> CheckSpec:
        return self.parts[0].spec

    @property
    def is_gating(self) -> bool:
        """It is never missing from a baseline, and never edited as a check is: it follows from the cases."""
        return False

    @property
    def cases(self) -> set[int]:
        return set().union(*(part.cases for part in self.parts))

    @cached_property
    def parts(self) -> Sequence[GuardedGroup]:
        assert self.index.probe.guarding is not None
        parts = []
        for name, metric in self.index.probe.guarding.metrics.items():
            queries: dict[object, Query] = {}
            for group, cases in self.groups.items():
                answer = group.answer
                if (key := answer._replace(name="", only_by=())) not in queries:
                    among, against = list(answer.among) or None, list(answer.against) or None
                    spec = CheckSpec(metric=name, among=among, across=answer.across, against=against)
                    queries[key] = Query(self.index.definition, spec, list(answer.of) or None)
                if not answer.only_by or name in answer.only_by:
                    side = Side("", cases, queries[key], metric, company_of(cases, metric, queries[key], self.index))
                    parts.append(GuardedGroup(self.index, self.name, {}, [side], group))
        return parts

    def learn_from(self, baseline: Sequence[Rows]) -> None:
        assert self.index.probe.guarding is not None
        rows = [row for run in baseline for row in run.values()]
        for query in {id(part.sides[0].query): part.sides[0].query for part in self.parts}.values():
            self.index.probe.guarding.learn(rows, query)

    def part_for(self, result: CheckResult) -> Check:
        return next(part for part in self.parts if (part.group, part.spec.metric) == (result.group, result.metric))


def _right_answers(index: CaseIndex, checks: Sequence[Check]) -> Iterator[tuple[int, Answer]]:
    """Without `groups` it covers only what a gating check or a control reads, so that a detail never gates."""
    definition, guarding = index.definition, index.probe.guarding
    if guarding is None or definition.groups == OFF:
        return
    readers: dict[int, list[CheckSpec]] = {}
    for check in (check for check in checks if check.is_gating or definition.groups):
        spec = check.spec
        for case in check.cases:
            readers.setdefault(case, []).append(spec)
    query = Query(definition, CheckSpec(metric=NAME), None)
    for case in range(len(index.cases)) if definition.groups else sorted(readers):
        yield from ((case, answer) for answer in guarding.answers(index.cases[case], query, readers.get(case, ())))


def guard_of(index: CaseIndex, checks: Sequence[Check]) -> Guard | None:
    definition = index.definition
    values = Counter(key for key, _ in {label for case in index.cases for label in case.labels.items()})
    many_valued = {key for key, count in values.items() if count >= _MANY and key not in definition.sets}
    groups: dict[Group, list[int]] = {}
    for case, answer in _right_answers(index, checks):
        splits = [None, *((key, value) for key in definition.groups or () for value in index.column(key)[case])]
        source = _drawn_from(answer.name, case, index, many_valued)
        named = [answer._replace(name=name) for name in (source or answer.name, _ANY_ANSWER)]
        own = [Group(one, split) for split in splits for one in named]
        for group in [*own, Group(answer, is_stand_in=True)] if source else own:
            groups.setdefault(group, []).append(case)
    # Of the groups that have the same cases, the one with the plainest name stays.
    distinct: dict[tuple[object, ...], Group] = {}
    for group in sorted(groups, key=lambda one: (one.is_stand_in, one.is_pooled, one.split is not None, one.label)):
        distinct.setdefault((group.answer._replace(name=""), *groups[group]), group)
    # A released suite may have given one of its own checks this name.
    name = next(
        name for name in (NAME + "-guard" * count for count in itertools.count()) if name not in definition.checks
    )
    return Guard(index, name, {}, [], {group: groups[group] for group in distinct.values()}) if groups else None


def _drawn_from(answer: str, at: int, index: CaseIndex, many_valued: set[str]) -> str | None:
    """As in "the name": the sampled or dealt set, or the column of many words, that put the answer in the text."""
    case, sets = index.cases[at], index.definition.sets
    if answer not in case.candidates or answer not in case.text or pronoun_of(answer):
        return None
    for key, value in case.labels.items():
        if key in sets and (sets[key].sampled or sets[key].per_template):
            if answer == value or [answer] in sets[key].members[value].fields.values():
                return f"the {key}"
        elif key in many_valued and value == answer:
            return f"the {key}"
    return None


def require_sensible(index: CaseIndex, checks: Sequence[Check]) -> None:
    """A typo in `groups` must not leave a group unguarded in silence."""
    keys = index.definition.groups
    if keys is None or keys == OFF:
        return
    if not any(_right_answers(index, checks)):
        raise CheckMistake(
            'no case has a right answer, so there is no group to guard. Say what is right, or delete "groups".'
        )
    for key in keys:
        if not any(index.column(key)[case] for case, _ in _right_answers(index, checks)):
            hint = suggest(key, [known for known in index.known_keys() if known not in (key, CANDIDATE)])
            raise CheckMistake(f'no case with a right answer has a "{key}". {hint}')
