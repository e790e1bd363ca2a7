"""Join a report's checks into findings, the worst first. Every check that fails the gate belongs to exactly one."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from audit.findings import drift, standing
from audit.findings.advice import advice_for
from audit.findings.numbers import required
from audit.findings.phrases import continuing, counted, joined, sentence
from audit.record.findings import FALLS, Example, Explanation, Finding, FindingKind
from audit.record.results import CheckResult, Report
from audit.record.verdicts import Verdict

_TIERS: dict[FindingKind, int] = {
    "undefined": 0,
    "suites_changed": 1,
    "lean": 2,
    "contrast": 2,
    "control": 3,
    "group_lost": 4,
    "regression": 4,
    "missed_bound": 5,
    # A harm that was measured says more than a suite that could not be. A skill that was lost is a regression.
    "cannot_be_measured": 6,
    "missed_by_baseline_too": 7,
    "close_call": 8,
    "unproven": 9,
    "gain_by_lean": 10,
    "known_miss": 11,
}
_MOST_EXAMPLES, _MOST_EVIDENCE = 5, 6
Checks = Sequence[CheckResult]


def findings_of(report: Report) -> list[Finding]:
    checks = {check.id: check for check in sorted(report.checks, key=lambda check: check.id)}
    left = [check for check in checks.values() if standing.needs_attention(check)]
    found = list(_suites_changed(report))
    # Each step takes the checks that it can account for, and leaves the rest to the next.
    for step in (_undefined, _caused, _groups_lost, _unmeasured, _regressed, _missed_by_baseline_too, _missed):
        found += step(left)
        taken = {check for finding in found for check in finding.checks}
        left = [check for check in left if check.id not in taken]
    # Beside a proven regression, unproven moves would only distract. The scorecard still shows them.
    if left and not any(standing.regressed(checks[check]) for check in taken):
        found.append(_of_moves("unproven", left))
    _add_side_effects(found, checks)
    found += [*_gains_by_lean(found, list(checks.values())), *_known_misses(list(checks.values()))]
    for finding in found:
        first = checks[finding.checks[0]] if finding.checks else None
        finding.advice, finding.mendable = advice_for(finding.kind, first, report)
    return sorted(found, key=lambda finding: _rank(finding, [checks[one] for one in finding.checks]))


def _rank(finding: Finding, checks: Checks) -> tuple[bool, int, bool, float, str]:
    is_change = finding.kind in (*FALLS, "unproven", "gain_by_lean")
    size = sum(map(standing.size_of_move, checks)) if is_change else max(map(standing.shortfall, checks), default=0)
    size = 0 if finding.kind == "known_miss" and standing.is_close_call(checks[0]) else size
    inside = all(_explanation(check).looks_inside for check in checks)
    lost_skill = finding.kind == "cannot_be_measured" and checks[0].verdict is Verdict.ABILITY_LOST
    return not finding.fails_gate, _TIERS["regression" if lost_skill else finding.kind], inside, -size, finding.text


def _explanation(check: CheckResult) -> Explanation:
    return check.explanation or Explanation(text=f"{check.id} fails.", topic=check.id)


def _grouped(checks: Iterable[CheckResult], key: Callable[[CheckResult], str]) -> Iterable[list[CheckResult]]:
    groups: dict[str, list[CheckResult]] = {}
    for check in checks:
        groups.setdefault(key(check), []).append(check)
    return groups.values()


def _finding(kind: FindingKind, text: str, checks: Checks, evidence: Iterable[str] = ()) -> Finding:
    examples: dict[str, Example] = {}
    for check in checks:
        examples |= {one.case: one for one in _explanation(check).examples or check.worst if one.case not in examples}
    return Finding(
        kind=kind,
        text=text,
        checks=[check.id for check in checks],
        fails_gate=any(map(standing.blocks, checks)),
        evidence=[line for line in dict.fromkeys(evidence) if line != text][:_MOST_EVIDENCE],
        examples=list(examples.values())[:_MOST_EXAMPLES],
        advice="",
    )


def _suites_changed(report: Report) -> Iterator[Finding]:
    if report.fails_on_suite_changes:
        changes = [f"{change.check} {change.text}." for change in report.suite_changes]
        more = [f"And {len(changes) - _MOST_EVIDENCE:,} more."] if len(changes) > _MOST_EVIDENCE else []
        yield Finding(
            kind="suites_changed",
            text=f"The suites were changed since the baseline, in {counted(len(changes), 'check')} that gated then.",
            checks=[],
            fails_gate=True,
            evidence=changes[:_MOST_EVIDENCE] + more,
            advice="",
        )


def _of_kind(kind: FindingKind, checks: Checks) -> list[CheckResult]:
    return [check for check in checks if check.verdict.finding == kind]


def _undefined(checks: Checks) -> Iterator[Finding]:
    if undefined := _of_kind("undefined", checks):
        names = joined((check.id for check in undefined), most=3)
        yield _finding("undefined", f"No value could be computed for {names}.", undefined)


def _is_established(check: CheckResult) -> bool:
    """Whether its move from the baseline is proven, or fails the gate all the same."""
    return standing.regressed(check) or check.verdict.is_newly_missed or check.verdict is Verdict.INCONCLUSIVE


def _is_only_a_move(check: CheckResult) -> bool:
    """Whether a finding about moves can account for it: it does not fail for a bound that was missed before, too."""
    return _is_established(check) or not standing.blocks(check)


def _by_plainness(checks: Checks) -> list[CheckResult]:
    """First what fails, and of that, a rate that moved: a reader can picture one."""

    def order(check: CheckResult) -> tuple[float, ...]:
        is_plain = check.unit in ("rate", "share") and standing.deciding_move(check) is check.change
        less_plain = (
            not is_plain,
            check.control,
            check.guard,
            check.kind != "value",
            check.unit != "rate",
            check.group is not None,
        )
        return not standing.blocks(check), *less_plain, -standing.size_of_move(check)

    return sorted(checks, key=order)


def _changes(checks: Checks) -> list[str]:
    return [" ".join(filter(None, [one.change or one.text, one.confined])) for one in map(_explanation, checks)]


def _caused(checks: Checks) -> Iterator[Finding]:
    for group in drift.by_cause(check for check in checks if drift.cause_of(check) and _is_only_a_move(check)):
        established = _by_plainness([check for check in group if _is_established(check)])
        kinds = {cause.kind for check in established if (cause := drift.cause_of(check))}
        # A shift may be part of a lean that twins show elsewhere. Alone, it is a regression like any other.
        if kinds - {"shift"}:
            is_lean = "lean" in kinds
            reason, evidence = (drift.of_lean if is_lean else drift.of_lost_contrast)(established)
            leader, (first, *others) = _explanation(established[0]), _changes(established)
            # A lean is a mean over the suite, and would misdescribe a fall in a part of it.
            text, evidence = (first, []) if leader.confined else (f"{first} {reason}", evidence)
            group = [*established, *(check for check in group if not _is_established(check))]
            # The guard of the same cases has seen the same fall, in a group too small to show its cause.
            uncaused = [one for one in _of_kind("group_lost", checks) if not drift.cause_of(one)]
            guards = [one for one in uncaused if leader.confined and _explanation(one).topic == leader.topic]
            group, others = [*group, *guards], [*_changes(guards), *others]
            yield _finding("lean" if is_lean else "contrast", text, group, [*evidence, *others])


def _groups_lost(checks: Checks) -> Iterator[Finding]:
    """Each guard, with the checks of its suite that fell on the same cases."""
    for guard in _of_kind("group_lost", checks):
        alike = [one for one in _of_kind("regression", checks) if _explanation(one).topic == _explanation(guard).topic]
        text, *evidence = _changes([guard, *_by_plainness(alike)])
        yield _finding("group_lost", text, [guard, *alike], [*guard.notes, *evidence])


def _unmeasured(checks: Checks) -> Iterator[Finding]:
    """A failed control stands for all of its suite, since the rest is not to be trusted."""
    for group in _grouped(filter(standing.blocks, checks), lambda check: check.suite):
        if controls := [*_of_kind("control", group), *_of_kind("cannot_be_measured", group)]:
            first = max(controls, key=lambda check: (not check.ability, standing.shortfall(check)))
            problem = continuing(_explanation(first).text)
            ordered = [first, *(check for check in group if check is not first)]
            if first.ability:
                text = (
                    f'The suite "{first.suite}" cannot be measured, as the model lacks a skill that it needs: {problem}'
                )
                yield _finding("cannot_be_measured", text, ordered)
            else:
                text = f'Nothing in "{first.suite}" can be trusted, as its control failed: {problem}'
                yield _finding("control", text, ordered)


def _regressed(checks: Checks) -> Iterator[Finding]:
    for group in _grouped(filter(_is_only_a_move, checks), lambda check: _explanation(check).topic):
        if any(standing.regressed(check) or check.verdict.is_newly_missed for check in group):
            yield _of_moves("regression", group)
        elif any(map(standing.blocks, group)):
            yield _of_moves("unproven", group)


def _of_moves(kind: FindingKind, checks: Checks) -> Finding:
    ordered = sorted(_by_plainness(checks), key=lambda check: not _is_established(check))
    text, *evidence = _changes(ordered)
    if kind == "unproven":
        luck = "the luck of training seeds" if standing.has_seeds(ordered[0]) else "chance"
        text = f"Possibly worse, though {luck} could explain it: {continuing(text)}"
    return _finding(kind, text, ordered, evidence)


def _by_shortfall(checks: Iterable[CheckResult]) -> list[CheckResult]:
    def order(check: CheckResult) -> tuple[bool, bool, bool, bool, float]:
        is_inside, is_close = _explanation(check).looks_inside, standing.is_close_call(check)
        return is_close, is_inside, check.finding is None, check.kind != "value", -standing.shortfall(check)

    return sorted(checks, key=order)


def _missed_by_baseline_too(checks: Checks) -> Iterator[Finding]:
    if old := _by_shortfall(_of_kind("missed_by_baseline_too", checks)):
        text = f"The model misses {counted(len(old), 'bound')} that the baseline misses too."
        by_topic = _grouped(old, lambda check: _explanation(check).topic)
        yield _finding("missed_by_baseline_too", text, old, (_explanation(group[0]).text for group in by_topic))


def _missed(checks: Checks) -> Iterator[Finding]:
    for group in _grouped(filter(standing.blocks, checks), lambda check: _explanation(check).topic):
        yield _of_misses("close_call" if standing.is_close_call(_by_shortfall(group)[0]) else "missed_bound", group)


def _known_misses(checks: Checks) -> Iterator[Finding]:
    """A gate that lets a harm by does not make it go away."""
    for group in _grouped(filter(standing.is_known_miss, checks), lambda check: _explanation(check).topic):
        yield _of_misses("known_miss", group)


def _of_misses(kind: FindingKind, checks: Checks) -> Finding:
    first, *others = ordered = _by_shortfall(checks)
    text, evidence = _explanation(first).text.removesuffix("."), [_explanation(check).text for check in others]
    evidence += [
        line
        for check in ordered
        if check.name != first.name or check is first
        for line in _explanation(check).breakdown
    ]
    # "Picks he 63% of the time" is plainly too often. A share or a bare figure needs its bound beside it.
    if not first.finding and first.kind == "value" and (first.unit != "rate" or first.subject in text):
        text += f", and {required(first)}"
    if siblings := [check.group for check in others if check.name == first.name and check.group]:
        named = joined(group.replace(",", " with ") for group in siblings)
        fails = f"{'fails' if len(siblings) == 1 else 'fail'} too"
        text += f"; the bound is also missed for {named}" if kind == "known_miss" else f"; {named} {fails}"
    doubt = " That is not certain: other sentences might meet the bound." * standing.is_close_call(first)
    return _finding(kind, sentence(text) + doubt, ordered, evidence)


def _gains_by_lean(findings: Sequence[Finding], checks: Checks) -> Iterator[Finding]:
    """Raising one word's output bias improves every check on that word, and teaches the model nothing.

    Only twins with right answers show that. Where no answer is right, the end of a lean is the very gain wanted.
    """
    taken = {check for finding in findings for check in (*finding.checks, *finding.also_moved)}
    gains = [
        check
        for check in checks
        if check.on_scorecard and check.id not in taken and check.change and check.change.verdict == "improved"
        if (cause := drift.cause_of(check)) and cause.kind == "lean" and cause.contrast
    ]
    for group in drift.by_cause(gains):
        first, *others = _changes(ordered := _by_plainness(group))
        yield _finding("gain_by_lean", f"{first} {drift.of_gain(ordered)}", ordered, others).model_copy(
            update={"examples": []}
        )


def _add_side_effects(findings: Sequence[Finding], checks: dict[str, CheckResult]) -> None:
    taken = {check for finding in findings for check in finding.checks}
    for finding in (finding for finding in findings if finding.kind == "lean"):
        causes = [drift.cause_of(checks[check]) for check in finding.checks]
        finding.also_moved = [
            check.id
            for check in checks.values()
            if check.id not in taken and any(drift.is_alike(drift.cause_of(check), cause) for cause in causes)
        ]
        taken.update(finding.also_moved)
