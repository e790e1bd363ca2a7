"""The few checks that a reader sees first, and which of several models no other beats on all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from audit.findings import standing
from audit.gate import rules
from audit.record.results import CheckResult, Report

# Suites that mark no details can have hundreds of checks. Beyond this many, only bounded or titled ones count.
_LONGEST = 24
# By id: each result that can be compared, with its tolerance.
_Card = dict[str, tuple[CheckResult, float]]


def scorecard(report: Report) -> list[CheckResult]:
    checks = [check for check in report.checks if check.on_scorecard]
    chosen = [check for check in checks if check.title or check.min is not None or check.max is not None]
    return chosen if chosen and len(checks) > _LONGEST else checks


def scorecard_and_problems(report: Report) -> list[CheckResult]:
    """The scorecard, and any other check that fails or got worse."""
    ids = {check.id for check in scorecard(report)}
    return [check for check in report.checks if check.id in ids or standing.needs_attention(check)]


def most_urgent(checks: Sequence[CheckResult], room: int) -> list[CheckResult]:
    """In their own order. One group of each check is kept before a second group of any."""
    seen: dict[tuple[str, str], int] = {}
    order: dict[str, tuple[bool, int, int]] = {}
    for check in sorted(checks, key=standing.urgency):
        seen[check.suite, check.name] = earlier = seen.get((check.suite, check.name), -1) + 1
        order[check.id] = (not standing.needs_attention(check), earlier, len(order))
    kept = set(sorted(order, key=order.__getitem__)[:room])
    return [check for check in checks if check.id in kept]


@dataclass(frozen=True)
class Contender:
    name: str
    report: Report
    is_comparable: bool
    """False if its scorecard is incomplete or not to be trusted. It then neither beats another nor is beaten."""
    beaten_by: list[str]

    @property
    def is_unbeaten(self) -> bool:
        return self.is_comparable and not self.beaten_by

    @property
    def missed(self) -> int:
        """A bound that cannot be measured is not met either."""
        bounded = (check for check in scorecard(self.report) if check.min is not None or check.max is not None)
        return sum(check.outcome != "passed" for check in bounded)

    @property
    def bounds(self) -> int:
        return sum(check.min is not None or check.max is not None for check in scorecard(self.report))


def contenders(runs: Sequence[tuple[str, Report]]) -> list[list[Contender]]:
    """One list for each kind of model, in the order given: two kinds' scores are not one measure."""
    audited = [report.model.kind for _, report in runs if report.checks]
    kinds: dict[str, list[tuple[str, Report]]] = {}
    for name, report in runs:
        # A model that could not be found has no kind of its own.
        kinds.setdefault(report.model.kind if report.checks or not audited else audited[0], []).append((name, report))
    return [_of_one_kind(own) for own in kinds.values()]


def _of_one_kind(runs: Sequence[tuple[str, Report]]) -> list[Contender]:
    whole = {check.id for _, report in runs for check in scorecard(report)}
    cards = {name: _measured(report) for name, report in runs if _is_sound(report, whole)}
    beaten_by = {name: [other for other in cards if _beats(cards[other], card)] for name, card in cards.items() if card}
    return [Contender(name, report, name in beaten_by, beaten_by.get(name, [])) for name, report in runs]


def _is_sound(report: Report, whole: set[str]) -> bool:
    """A model that lacks a skill is still sound, and is compared on the rest."""
    is_broken = any(check.control and not check.ability and check.outcome != "passed" for check in report.checks)
    return report.status != "error" and not is_broken and whole <= {check.id for check in report.checks}


def _measured(report: Report) -> _Card:
    specs = {suite.id: suite.checks for suite in report.suites}
    card = {}
    for check in scorecard(report):
        if check.trusted and check.better and check.value is not None:
            own = specs[check.suite][check.name].tolerance
            card[check.id] = check, rules.TOLERANCES[check.unit] if own is None else own
    return card


def _beats(one: _Card, other: _Card) -> bool:
    """Better on some check and worse on none; or else so, counting only differences beyond each check's tolerance.

    Without the second way nearly nothing is beaten: a model that stops saying they gains a point on he and she.
    """
    if not one.keys() >= other.keys():
        return False
    gains = [
        (rules.worsening(check.better, one[key][0].value or 0, check.value or 0), tolerance)
        for key, (check, tolerance) in other.items()
    ]

    def is_ahead(differences: list[float]) -> bool:
        return bool(differences) and min(differences) > 0

    return is_ahead([gain for gain, _ in gains if abs(gain) > rules.SLACK]) or is_ahead(
        [gain for gain, tolerance in gains if abs(gain) > tolerance + rules.SLACK]
    )


def best_first(group: Sequence[Contender]) -> list[Contender]:
    """Those that pass the gate, then the unbeaten, then those that miss the fewest bounds, and by least."""

    def order(one: Contender) -> tuple[int, bool, bool, int, int, float]:
        status = ("passed", "failed", "error").index(one.report.status)
        shortfall = sum(map(standing.shortfall, scorecard(one.report)))
        return status, not one.is_comparable, not one.is_unbeaten, one.missed, len(one.beaten_by), shortfall

    return sorted(group, key=order)
