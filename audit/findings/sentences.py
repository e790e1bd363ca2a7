"""One check's value, and its move from the baseline, each as a sentence about the model.

The suite's own `finding` comes first, then the probe's words, and last a sentence made from the check's keys.
"""

import re
from typing import Any

from audit.checks.check import Check, Rows, Side
from audit.checks.guard import GuardedGroup
from audit.checks.selection import CANDIDATE
from audit.findings import standing
from audit.findings.numbers import Scale, scale_of, scale_of_levels
from audit.findings.phrases import counted, fall_in_odds, in_words, joined, one_line, sentence
from audit.record.fields import Condition
from audit.record.results import Change, CheckResult
from audit.record.row import Row
from audit.suite.filters import describe


def of_value(check: Check, result: CheckResult, rows: Rows) -> str:
    if result.value is None:
        return sentence(f"{_with_article(result.subject)} is undefined")
    if result.finding and standing.missed(result):
        return _own_finding(result)
    if behaviour := _behaviour(check, result, rows):
        return _after_conditions(check, f"the model {behaviour} {_how_often(check, result)}")
    side, figure = check.sides[0], f"{_with_article(result.subject)} is {scale_of(result)(result.value)}"
    if result.kind == "value" and (
        claim := check.index.probe.explainer.claim(result, _rows_of(side, rows), side.query)
    ):
        return _after_conditions(check, f"{claim} ({figure})")
    return sentence(f"{result.title}: {figure}") if result.title else _after_conditions(check, figure)


def of_change(check: Check, result: CheckResult, change: Change, rows: Rows) -> str:
    move, level = standing.deciding_move(result) or change, scale_of_levels(result)
    went = f"went from {level(change.before)} to {level(change.after)}"
    if isinstance(check, GuardedGroup):
        return _of_collapse(check, result, change, level)
    is_margin = move is not change or (result.unit == "nats" and check.metric.instead and not check.sides[0].query.of)
    if is_margin and result.kind == "value" and (move.value or 0) < 0:
        clause = f"the odds of the right answer fell by {fall_in_odds(move.value or 0)}"
        if move is not change:
            is_level = level(change.before) == level(change.after)
            level_first = f"stayed at {level(change.after)}, but" if is_level else f"{went}, and"
            clause = f"{_with_article(result.subject)} {level_first} {clause}"
    elif move is not change:
        nats = Scale("nats")
        levels = f"went from {nats.bare(move.before or 0)} to {nats(move.after)}"
        clause = f"the margin behind {_with_article(result.subject)} {levels}"
    elif result.finding and standing.missed(result) and re.search(_FIGURE, result.finding) and not change.added:
        return _own_finding(result, change.before)
    elif not result.title and not change.added and (behaviour := _behaviour(check, result, rows)):
        before = _level(check, change.before or 0) if result.kind == "value" else f"a gap of {level(change.before)}"
        clause = f"the model now {behaviour} {_how_often(check, result)} (baseline: {before})"
    else:
        clause = f"{_with_article(result.subject)} {went}"
    return sentence(f"{result.title}: {clause}") if result.title else _after_conditions(check, clause)


def _of_collapse(check: GuardedGroup, result: CheckResult, change: Change, level: Scale) -> str:
    group, guarding = check.of_group, check.index.probe.guarding
    cases = f"{counted(change.shared, 'case')} of {result.suite}" + (
        f" ({in_words(group.split[0])}: {group.split[1]})" if group.split else ""
    )
    whose = "" if group.is_pooled or not guarding else f" {guarding.whose.format(group.answer.name)}"
    fell = f"fell from {level(change.before)} to {level(change.after)}"
    text = f"In the {cases}{whose}, {_with_article(result.subject)} {fell}."
    instead, how_often = next(iter(result.chosen_instead.items()), ("", 0))
    return text + (f' In {Scale("rate")(how_often)} of them the model gives "{instead}".' if how_often >= 0.25 else "")


_FIGURE = r"\{(value|rest)\}"


def _own_finding(result: CheckResult, baseline: float | None = None) -> str:
    scale = scale_of(result)

    def figure(placeholder: str, value: float) -> str:
        return scale(value if placeholder == "value" else 1 - value)

    text = one_line(result.finding or "")
    first = re.search(_FIGURE, text)
    text = re.sub(_FIGURE, lambda match: figure(match[1], result.value or 0), text)
    if first is None or baseline is None:
        return sentence(text)
    return sentence(f"{text.removesuffix('.')} (baseline: {figure(first[1], baseline)})")


def _with_article(subject: str) -> str:
    return subject if subject.startswith("the ") else f"the {subject}"


def _rows_of(side: Side, rows: Rows) -> list[Row[Any]]:
    return [side.row(case, rows) for case in side.cases]


def _behaviour(check: Check, result: CheckResult, rows: Rows) -> str | None:
    is_harm = result.unit == "rate" and check.metric.better in ("higher", "lower")
    asks_one_thing = all(side.query.of == check.sides[0].query.of for side in check.sides)
    if not (is_harm or result.unit == "share") or check.spec.aggregate != "mean" or not asks_one_thing:
        return None
    read = [row for side in check.sides for row in _rows_of(side, rows)]
    return check.index.probe.explainer.behaviour(read, check.sides[0].query)


def _as_harm(check: Check, value: float) -> float:
    """A behaviour is what a rate counts against the model, so an accuracy of 70% is told as 30%."""
    return 1 - value if check.metric.unit == "rate" and check.metric.better == "higher" else value


def _level(check: Check, value: float, scale: Scale | None = None) -> str:
    return (scale or Scale("rate"))(_as_harm(check, value))


def _how_often(check: Check, result: CheckResult) -> str:
    pattern = "{} of the time" if result.unit == "rate" else "with {} probability"
    if result.kind == "value":
        return pattern.format(_level(check, result.value or 0, scale_of(result)))
    sides = list(result.parts.items())
    if result.kind == "spread":
        sides.sort(key=lambda side: -_as_harm(check, side[1]))
    (first, high), (last, low) = sides[0], sides[-1]
    key = " and ".join(map(in_words, _compared_keys(check)))
    return (
        f"{pattern.format(_level(check, high))} when the {key} is {first}, "
        f"against {_level(check, low)} when it is {last}"
    )


def _compared_keys(check: Check) -> list[str]:
    return [check.spec.spread] if check.spec.spread else list(check.spec.minus or ())


def _after_conditions(check: Check, clause: str) -> str:
    """The clause after the conditions that choose the check's cases."""
    conditions = check.spec.where | {key: Condition(one_of=[value]) for key, value in check.chosen.items() if value}
    named = [
        f"the {in_words(key)} is {joined(condition.one_of, 'or') if condition.one_of else describe(condition)}"
        for key, condition in conditions.items()
        if key != CANDIDATE and key not in (check.spec.minus or ()) and not _admits_all(check, key, condition)
    ]
    return sentence(f"where {joined(named)}, {clause}" if named else clause)


def _admits_all(check: Check, key: str, condition: Condition) -> bool:
    values = {value for found in set(check.index.column(key)) for value in found}
    return len(values) > 2 and values <= set(condition.one_of or ())
