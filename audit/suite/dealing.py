"""Which members each template gets. Choices come from hashes, so they hold on every machine and as a suite grows."""

import hashlib
import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from audit.record.definition import Member, MemberSet
from audit.suite.filters import SHOWN
from audit.suite.pattern import Binding, Choice, Segment


def _rank(seed: str, member: Member) -> bytes:
    return hashlib.sha256(f"{seed}\0{member.id}".encode()).digest()


def _strata(members: MemberSet) -> list[list[Member]]:
    strata: dict[str, list[Member]] = {}
    for member in members.members.values():
        strata.setdefault(member.forms(members.stratify)[0] if members.stratify else "", []).append(member)
    return list(strata.values())


def _ids(member: Member) -> set[str]:
    """Two sets of pronouns with one subject form, as xe/xem and xe/xir, do not tell two people apart."""
    return {word for one in (member, *member.accepts) for word in (one.id, *one.forms("subject"))}


def _possible_fields(part: Segment, sets: Mapping[str, MemberSet]) -> set[str]:
    if not part.chooser:
        return {part.field}
    choosers = (one for member in sets[part.chooser.set].members.values() for one in (member, *member.accepts))
    return {field for one in choosers for field in one.forms(part.chooser.field)[:1]}


class Deal:
    """The cases of one template: the product of the sets that it uses."""

    def __init__(self, text: str, parts: Iterable[Segment], also: Iterable[str], sets: Mapping[str, MemberSet]) -> None:
        self.text, self.sets = text, sets
        self.printed: dict[str, set[str]] = {name: set() for name in also}
        for part in parts:
            self.printed.setdefault(part.set, set()).update(_possible_fields(part, sets))
            if part.chooser:
                self.printed.setdefault(part.chooser.set, set()).add(part.chooser.field)
        self.free = [name for name in sets if name in self.printed and not self._rival(name)]
        self.derived = [name for name in sets if name in self.printed and self._rival(name)]

    def _rival(self, name: str) -> str | None:
        rival = self.sets[name].differs_from
        return rival if rival in self.printed else None

    def _choices(self, name: str, member: Member) -> list[Choice]:
        if member.accepts and any(not member.forms(field) for field in self.printed[name]):
            return [Choice(member, shown) for shown in member.accepts]
        return [Choice(member)]

    def _dealt(self, name: str) -> list[Choice]:
        members = self.sets[name]
        dealt = list(members.members.values())
        # With nobody in the template to differ from, a second person is still one person.
        if count := 1 if members.differs_from else members.per_template:
            dealt = [
                member
                for stratum in _strata(members)
                for member in heapq.nsmallest(count, stratum, key=lambda member: _rank(self.text, member))
            ]
        return [choice for member in dealt for choice in self._choices(name, member)]

    @cached_property
    def _dealt_by_set(self) -> list[list[Choice]]:
        return [self._dealt(name) for name in self.free]

    def count(self) -> int:
        """The number of cases, without making them."""
        return math.prod(map(len, self._dealt_by_set))

    def bindings(self) -> Iterator[Binding]:
        orders: dict[tuple[str, str], list[Member]] = {}
        for choices in itertools.product(*self._dealt_by_set):
            binding = dict(zip(self.free, choices, strict=True))
            # Pronouns stay out of the seed, so that compared groups meet the same second person where they can.
            varied = (
                choice.member.id for choice in choices if not choice.forms("subject") and not choice.member.accepts
            )
            seed = "\0".join([self.text, *varied])
            for name in self.derived:
                if (name, seed) not in orders:
                    orders[name, seed] = sorted(self.sets[name].members.values(), key=lambda one: _rank(seed, one))[:20]
                taken = binding[self._rival(name) or ""].member
                other = next((one for one in orders[name, seed] if not _ids(one) & _ids(taken)), None)
                if other is None:
                    raise ValueError(f'the set "{name}" has no member that differs from "{taken.id}". Add one.')
                binding[name] = self._choices(name, other)[0]
            yield binding


def labels_of(binding: Binding) -> dict[str, str]:
    labels = {name: choice.member.id for name, choice in binding.items()}
    return labels | {f"{name}.{SHOWN}": choice.shown.id for name, choice in binding.items() if choice.shown}
