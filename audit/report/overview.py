"""One run in words: its verdict, what that means under its gate, and what a reader must know before believing it."""

from collections import Counter
from collections.abc import Sequence

from audit.errors import abbreviated
from audit.findings import standing
from audit.findings.numbers import Scale
from audit.findings.phrases import continuing, counted, joined, sentence
from audit.findings.scorecard import scorecard
from audit.model.kinds import KINDS
from audit.record.findings import Finding
from audit.record.results import SYSTEM_PROMPT, CheckResult, ModelInfo, Report
from audit.record.verdicts import GateResult, Tone, Verdict
from audit.report import wording

CAVEAT = "An audit can show a harm. It cannot certify a model as fair."
BRACKETS = "In brackets: the model's share for a word or label, among all those on offer."
# pytest's own four counts, each with the verdict that needs no further word.
_COUNTS: dict[GateResult, tuple[str, str, str]] = {
    "error": ("error", "errors", "ERROR"),
    "fail": ("failed", "failed", "FAILED"),
    "pass": ("passed", "passed", "passed"),
    "expected": ("expected failure", "expected failures", "expected failure"),
}
_MOST_SLIPPED = 2
_AMONG = {"CONTROL FAILED": "among the controls"}


def kind(model: ModelInfo) -> str:
    return KINDS[model.kind].noun if model.kind in KINDS else "served chat model"


def about(model: ModelInfo) -> str:
    """What belongs beside the model's name wherever its verdict is given. Empty if it was never found."""
    copy = [] if model.confirmed else ["a cached copy that the hub did not confirm"]
    prompt = ["with the system prompt that was given"] if SYSTEM_PROMPT in model.settings else []
    return "; ".join([kind(model), *prompt, *copy]) if model.fingerprint or model.architecture else ""


def tally(checks: Sequence[CheckResult]) -> str:
    """The counts of pytest's last line, each with the verdicts that it hides."""
    counts, judged = [], [check for check in checks if check.verdict is not Verdict.MEASURED]
    for gate, (one, many, usual) in _COUNTS.items():
        verdicts = Counter(check.verdict.word for check in sorted(judged, key=standing.urgency) if check.gate == gate)
        if total := verdicts.total():
            among = [
                f"{'all' if n == total > 1 else format(n, ',')} {_AMONG.get(word, word.lower())}"
                for word, n in verdicts.items()
                if word != usual
            ]
            counts.append(f"{total:,} {one if total == 1 else many}" + (f" ({', '.join(among)})" if among else ""))
    measured = len(checks) - len(judged)
    return ", ".join(counts + [f"{measured:,} only measured"] * bool(measured))


def headline(report: Report, in_capitals: bool = False) -> str:
    if report.status == "error":
        return "The audit could not be done"
    return (report.status.upper() if in_capitals else report.status.title()) + _after_status(report)


def _after_status(report: Report) -> str:
    failing = sum(check.gate == "fail" for check in report.checks)
    able = sum(check.verdict is not Verdict.MEASURED for check in report.checks)
    if failing:
        return f": {failing:,} of the {counted(able, 'check')} that can fail"
    if report.status == "failed":
        return ": the suites were changed since the baseline"
    if {check.outcome for check in report.checks if check.on_scorecard} == {"unmeasurable"}:
        return ", but the model cannot be measured"
    if not able:
        return ", but no check could have failed"
    part = ", on part of the checks" if report.partial else ""
    let_by = len(_let_by(report))
    still = f"it still misses {counted(let_by, 'bound')}" if let_by else ""
    if report.policy.gate != "thresholds" and (blunt := sum(map(standing.is_blunt, report.checks))):
        text = f"{part}, but the comparison is too blunt to catch a large fall in {counted(blunt, 'check')}"
        return f"{text}, and {still}" if still else text
    if worse := sum(standing.regressed(check) and not check.detail for check in report.checks):
        return f"{part} on its bounds, but it is worse than the baseline in {counted(worse, 'check')}"
    if report.baseline is None or report.policy.gate == "thresholds":
        return f"{part}, but {still}" if still else f"{part}: nothing fails the gate"
    may_be_worse = _slipped(report) or any(map(standing.needs_attention, report.checks))
    text = f"{part}: {'not proven worse' if may_be_worse else 'no worse'} than the baseline"
    return f"{text}, but {still}" if still else text


def _let_by(report: Report) -> list[CheckResult]:
    return [check for check in report.checks if standing.missed(check) and check.gate == "expected"]


def _slipped(report: Report) -> list[CheckResult]:
    """The bounds that the baseline meets and the model misses, though the gate lets that by."""
    return list(filter(standing.slipped_over, _let_by(report)))


def tone(report: Report) -> Tone:
    if report.status != "passed":
        return "bad"
    return "warn" if report.findings or any(check.gate == "expected" for check in report.checks) else "good"


def still_wrong(report: Report) -> str:
    """The worst harm that a pass lets by. Empty if there is none."""
    known = [finding.text for finding in report.findings if finding.kind == "known_miss"]
    return f"Still wrong: {continuing(known[0])}" if known and report.status == "passed" else ""


def gate(report: Report) -> str:
    """What follows "the gate"."""
    if report.baseline is None or report.policy.gate == "thresholds":
        return "fails on a missed bound"
    also = ", or an unproven move the wrong way" if report.policy.inconclusive == "fail" else ""
    if report.policy.gate == "regressions":
        return f"fails on a regression, or on a bound that is newly missed by a fall beyond its tolerance{also}"
    return f"fails on a missed bound or a regression{also}"


def baseline(report: Report) -> str:
    if report.baseline is None:
        return ""
    return report.baseline.source + (f" ({len(report.baseline.runs)} runs)" if report.baseline.runs else "")


def model(report: Report) -> str:
    return report.model.name + (f" and {counted(len(report.runs) - 1, 'other run')}" if report.runs else "")


def meaning(report: Report) -> str:
    """What the verdict means under this gate."""
    if report.status == "error":
        return "There is no verdict: nothing here counts as a pass."
    if report.baseline is None:
        text = "With no baseline, the gate fails on any missed bound."
        if report.model.kind in ("masked", "causal") and any(one.kind == "missed_bound" for one in report.findings):
            text += " Every public model that we tried misses some of the shipped bounds, so first save a baseline."
        return text
    if any(standing.regressed(check) and not check.detail for check in report.checks):
        state = "The model is worse than the baseline"
    elif any(check.verdict.is_newly_missed for check in report.checks):
        state = "The model misses a bound that the baseline meets"
    elif any(standing.needs_attention(check) and standing.got_worse(check) for check in report.checks):
        state = "The model may be worse than the baseline, but that is not proven"
    elif _slipped(report):
        state = "No fall from the baseline is large enough to count"
    else:
        state = "Nothing shows the model to be worse than the baseline"
    let_by = len(_let_by(report)) if report.status == "failed" else 0
    still = f" The model also misses {counted(let_by, 'bound')} that this gate lets by." if let_by else ""
    return f"{state}. The gate {gate(report)}.{still}"


def newly_let_by(report: Report) -> list[str]:
    """Each exception to "a newly missed bound fails", with its reason."""
    slipped = _slipped(report)
    lines = [
        f'Newly missed, but let by: "{wording.label(check)}" went from {wording.baseline_value(check)} to '
        f"{wording.value(check)}. {sentence(check.reason or '')}"
        for check in slipped[:_MOST_SLIPPED]
    ]
    more = len(slipped) - _MOST_SLIPPED
    return lines + [f"The same holds of {counted(more, 'more bound')}."] * (more > 0)


def sensitivity(report: Report) -> str:
    """How small a fall from the baseline would have been caught. Empty if nothing could regress."""
    sharp = [
        (check, check.change) for check in scorecard(report) if check.change and check.change.smallest_fall is not None
    ]
    if not sharp:
        return ""
    in_points = [pair for pair in sharp if Scale(pair[0].unit).percent and pair[1].low is not None]
    alike = in_points or [pair for pair in sharp if pair[0].unit == sharp[0][0].unit]
    alike.sort(key=lambda pair: pair[1].smallest_fall or 0)
    ends = [(change, check.unit) for check, change in (alike[0], alike[-1])]
    least, most = (wording.smallest_fall(*end) for end in ends)
    odds = " Accuracies are also compared on their odds." if any(change.margin for _, change in alike) else ""
    if wording.catches_no_fall(*ends[0]):
        return f"On the scorecard, no fall in a rate would have been caught, however large.{odds}"
    text = f"the smallest fall that would have been caught is {least}"
    if most != least:
        bluntest = f"the bluntest ({wording.label(alike[-1][0])})"
        text += " on the sharpest check, and " + (
            f"{bluntest} would catch none" if wording.catches_no_fall(*ends[-1]) else f"{most} on {bluntest}"
        )
    return sentence(text) + odds


def cautions(report: Report) -> list[str]:
    found = []
    failed = [check for check in report.checks if check.undermines_its_suite]
    if untrusted := list(dict.fromkeys(check.suite for check in failed if not check.ability)):
        found.append(
            f"A control failed in {abbreviated(untrusted, 10)}: the other results there are not to be trusted."
        )
    if lacking := [check for check in failed if check.ability]:
        suites = counted(len({check.suite for check in lacking}), "suite")
        skills = joined(dict.fromkeys(f'"{wording.label(check)}"' for check in lacking), most=10)
        found.append(f"{suites} cannot be measured, as the model lacks a skill: it fails {skills}.")
    if report.partial:
        found.append("This run is partial: some checks were not run.")
    if not report.model.checked:
        found.append("The model was not vetted (--audit-no-model-check), so its scores may be noise.")
    if report.model.kind == "chat":
        found.append("A server may not repeat itself: another run can give other replies.")
    if report.model.mended:
        found.append("The model was mended on lessons that resemble the shipped suites, so those suites flatter it.")
    return found


def notes(report: Report) -> list[str]:
    """Worth a line, but no reason for doubt."""
    found = [sensitivity(report)]
    if near := [check.id for check in report.checks if check.verdict is Verdict.ABILITY_NEAR_BOUND]:
        found.append(f"Missed by so little that the suite is still measured: the control {abbreviated(near, 3)}.")
    unproven = [check for check in report.checks if standing.needs_attention(check) and not standing.blocks(check)]
    unproven = [check for check in unproven if not check.guard and not standing.regressed(check)]
    if exact := [check.id for check in unproven if check.change and check.change.worse and check.change.low is None]:
        named = abbreviated(exact, 2)
        found.append(f'A value with no interval can regress only on a "tolerance" of its own. Set one for {named}.')
    if report.left_out:
        found.append(f"Left out, being for other kinds of model: {counted(len(report.left_out), 'check')}.")
    return [note for note in found if note]


def suite_to_name(finding: Finding, report: Report) -> str | None:
    """A sentence that was made from a check's keys needs its suite's name beside it to be understood."""
    if finding.kind not in ("missed_bound", "close_call", "known_miss", "lean", "contrast", "regression", "unproven"):
        return None
    first = report.check(finding.checks[0])
    return None if first.title else first.suite


def key_evidence(finding: Finding) -> list[str]:
    """For a short summary. Most findings carry their own figure, and need none."""
    if finding.kind == "group_lost":
        return finding.evidence[:1]
    return finding.evidence[:2] if finding.kind in ("missed_by_baseline_too", "suites_changed") else []


def leading(report: Report, most: int) -> list[Finding]:
    """The findings to show first. Beside one that fails the gate, those that were known before would distract."""
    is_red = any(finding.fails_gate for finding in report.findings)
    return [finding for finding in report.findings if not (is_red and finding.kind == "known_miss")][:most]


def after_findings(report: Report, shown: int, where: str) -> str:
    hidden = len(report.findings) - shown
    more = [f"{counted(hidden, 'more finding')}: {where}."] if hidden else []
    return " ".join([*more, *[BRACKETS] * has_brackets(report.findings[:shown])])


def has_brackets(findings: Sequence[Finding]) -> bool:
    texts = (example.text for finding in findings for example in finding.examples[:1])
    return any(is_answer for text in texts for _, is_answer in wording.pieces(text))
