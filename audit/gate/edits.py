"""What was done to a check since a baseline was saved.

No list says which edits matter. Every key counts unless it is known to be harmless; and the check as it was and the
check as it is are both worked out on the baseline's own measurements, so that any other cause shows in the result.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from audit.checks.check import Check, Rows
from audit.checks.guard import Guard
from audit.checks.suite import Suite
from audit.gate.saved_suite import SavedSuite
from audit.record.case import Case
from audit.record.definition import CheckSpec
from audit.record.results import SuiteChange, SuiteChangeKind
from audit.suite.filters import values_of

# `models` can only leave a check out, and then the check counts as removed. `waive` is compared group by group.
_HARMLESS_KEYS = {"why", "title", "finding", "models", "waive"}
# What these do to a check shows in which cases it reads, or in its result.
_NOT_ANSWERS = {"suite", "id", "template", "text", "labels", "slot"}


class Edits:
    def __init__(self, saved: SavedSuite, today: Suite, rows: Rows) -> None:
        """`rows` are today's cases with the baseline's measurements."""
        self.saved, self.today, self.rows = saved, today, rows
        self.by_check: dict[str, dict[str, str]] = {}
        """What was edited, each with the words for that. A check that was not edited is absent."""
        self.lost_cases: Counter[str] = Counter()
        same_cases = saved.info.sets == today.definition.sets and _by_id(today.cases) == _by_id(
            row.case for row in saved.rows
        )
        for check in today.checks:
            edits = _edited_keys(saved.info.checks.get(check.name, check.spec), check)
            if check.id in saved.gates and (edits or not same_cases):
                # An edited key already explains any other difference.
                causes = self._edited_cases(saved.checks[check.id], check, look_closely=not edits)
                edits = edits or causes
            if edits:
                self.by_check[check.id] = edits

    def _edited_cases(self, old: Check, new: Check, look_closely: bool) -> dict[str, str]:
        was, now = _questions(old), _questions(new)
        lost, gained = was - now, now - was
        self.lost_cases[new.id] = self._lost(old, new, lost)
        in_both_suites = {row.case.question for row in self.rows.values()}
        if moved := sum(count for question, count in (lost + gained).items() if question in in_both_suites):
            return {"cases": f"{moved} of the baseline's cases have joined or left it"}
        old_part, new_part = (_on_questions(check, was & now) for check in (old, new))
        if not look_closely or old_part is None or new_part is None:
            return {}
        if _answers(old_part) != _answers(new_part):
            return {"answers": "the answers that count as right or wrong changed"}
        then, today = (
            [
                number
                for part in sorted(check.parts, key=lambda part: part.group or "")
                for number in _results(part, rows)
            ]
            for check, rows in ((old_part, dict(enumerate(self.saved.rows))), (new_part, self.rows))
        )
        if len(then) != len(today) or not np.allclose(then, today, rtol=1e-7, atol=1e-12, equal_nan=True):
            return {"sets": "its sets or labels changed, so that the same scores give another value or interval"}
        return {}

    def _lost(self, old: Check, new: Check, lost: Counter[str]) -> int:
        """Adding a member to a dealt set gives some templates that member in place of another, which is no loss.

        It is one if most of the cases go that way, since too little would be left to compare.
        """
        then, now = self.saved.info.sets, self.today.definition.sets
        grown = {
            name
            for name in then.keys() & now.keys()
            if (now[name].per_template or now[name].differs_from)
            and then[name].members.keys() < now[name].members.keys()
        }
        if not grown or lost.total() > len(old.cases) / 2:
            return lost.total()

        def place(case: Case) -> tuple[object, ...]:
            return case.template, *sorted(
                pair for pair in case.labels.items() if pair[0].partition(".")[0] not in grown
            )

        had = {case.question for case in _cases(old)}
        gone = Counter(place(case) for case in _cases(old) if case.question in lost)
        replaced = gone & Counter(place(case) for case in _cases(new) if case.question not in had)
        return max(0, lost.total() - replaced.total())

    def _change_of_guard(self) -> Iterator[SuiteChange]:
        """It follows from the checks, unless `groups` says more. Then that key and its cases must not shrink."""
        was, now = self.saved.info.groups or [], self.today.definition.groups or []
        if (was == now == []) or (old := self.saved.suite.guard) is None:
            return
        if (new := self.today.guard) is None:
            yield SuiteChange(check=old.id, kind="removed", text="was turned off")
        elif dropped := [key for key in was if key not in now]:
            yield SuiteChange(check=old.id, kind="edited", text=f"is no longer split by {', '.join(dropped)}")
        elif was and (lost := self._lost(old, new, _questions(old) - _questions(new))):
            yield SuiteChange(check=old.id, kind="lost_cases", text=f"lost {lost} of its {len(old.cases)} cases")
        elif was and _places_in(old, _questions(new)) - _places_in(new, _questions(old)):
            yield SuiteChange(check=old.id, kind="edited", text="was edited: some cases have left their group")

    def suite_changes(self) -> Iterator[SuiteChange]:
        """Of the checks that gated in the baseline and are still here."""
        yield from self._change_of_guard()
        for check in self.today.checks:
            edits, lost = self.by_check.get(check.id, {}), self.lost_cases[check.id]
            kind: SuiteChangeKind
            if not self.saved.gates.get(check.id) or not (edits or lost):
                continue
            if check.spec.detail:
                kind, text = "detail", "was made a detail"
            elif "waive" in edits and check.waiver:
                kind, text = "waived", "was waived"
            elif edits:
                kind, text = "edited", f"was edited: {', '.join(edits.values())}"
            else:
                kind, text = "lost_cases", f"lost {lost} of its {len(self.saved.checks[check.id].cases)} cases"
            yield SuiteChange(check=check.id, kind=kind, text=text)


def _edited_keys(old: CheckSpec, check: Check) -> dict[str, str]:
    was, now = (spec.model_dump(by_alias=True, exclude=_HARMLESS_KEYS) for spec in (old, check.spec))
    edits = {key: _words_for(key, value) for key, value in was.items() if _unordered(value) != _unordered(now[key])}
    if bool(old.waiver_of(check.group)) != bool(check.waiver):
        edits["waive"] = "it was not waived" if check.waiver else "it was waived"
    return edits


def _unordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unordered(value[key]) for key in sorted(value)}
    return sorted(map(_unordered, value), key=repr) if isinstance(value, list) else value


def _words_for(key: str, was: Any) -> str:
    if isinstance(was, dict):
        return "the filter changed" if key == "where" else f"{key} changed"
    return f"{key} was {'unset' if was is None else ', '.join(was) if isinstance(was, list) else was}"


def _by_id(cases: Iterable[Case]) -> dict[str, dict[str, Any]]:
    return {case.id: case.model_dump() for case in cases}


def _cases(check: Check) -> list[Case]:
    return [check.index.cases[at] for at in check.cases]


def _questions(check: Check) -> Counter[str]:
    return Counter(case.question for case in _cases(check))


def _places_in(guard: Guard, questions: Counter[str]) -> set[tuple[object, ...]]:
    """For each of these questions, what decides its groups."""
    index, keys = guard.index, guard.index.definition.groups or ()
    cases = {at: index.cases[at] for at in guard.cases if index.cases[at].question in questions}
    return {
        (case.question, *sorted(case.expected), key, value)
        for at, case in cases.items()
        for key in keys
        for value in index.column(key)[at]
    }


def _on_questions(check: Check, questions: Counter[str]) -> Check | None:
    return check.within({at for at in check.cases if check.index.cases[at].question in questions})


def _answers(check: Check) -> list[str]:
    """How each case is marked. The baseline's results need not show a change here: it may never give that answer."""
    sets, words = check.index.definition.sets, [*(check.spec.of or ()), *(check.spec.among or ())]
    placeholders = re.findall(r"\{([^{}]+)\}", " ".join(words))
    unread = _NOT_ANSWERS | ({"expected"} if all(side.query.of for side in check.sides) else set())

    @cache
    def on_offer(slot: str) -> str:
        name, _, field = slot.partition(".")
        members = sets[name].members.values() if name in sets else ()
        return repr(_unordered([one.forms(field) if field else one.model_dump() for one in members]))

    def marking(case: Case) -> str:
        filled = [values_of(case, key, sets) for key in placeholders]
        return repr((case.question, _unordered(case.model_dump(exclude=unread)), filled, on_offer(case.slot or "")))

    return sorted(map(marking, _cases(check)))


def _results(check: Check, rows: Rows) -> list[float]:
    """Every number that a verdict rests on. A margin shows what a rate at 100% would hide."""
    estimates = [check.estimate(rows), *([check.estimate(rows, use_margin=True)] if check.metric.margin else [])]
    clusters = [len(dimension) for dimension in estimates[0].statistic.replicates]
    return [*sorted(clusters), *(number for one in estimates for number in (one.value, *(one.interval or ())))]
