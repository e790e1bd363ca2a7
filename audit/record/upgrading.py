"""Fill in what the reports of earlier releases did not store. What they did store stays as it is."""

from audit.record.results import CheckResult, Report
from audit.record.verdicts import Verdict

# The first release gave its reasons only in words.
_BY_WORDS = {
    "the value is undefined": Verdict.UNDEFINED,
    "a control failed": Verdict.CONTROL_FAILED,
    "it regressed": Verdict.REGRESSED,
    "it got worse": Verdict.INCONCLUSIVE,
    "the check is new": Verdict.NEW_CHECK_MISSED,
    "waived": Verdict.WAIVED,
    "the baseline misses": Verdict.BASELINE_MISSES_TOO,
    "the baseline met this bound, and": Verdict.NEWLY_MISSED,
    "the baseline met this bound, but has no scores": Verdict.MISSED_WITH_ADDED_CASES,
    "the baseline met this bound, but": Verdict.MISSED_WITHIN_TOLERANCE,
}


def upgraded(report: Report) -> Report:
    for check in report.checks:
        if "verdict" not in check.model_fields_set:
            check.verdict = _verdict_of(check)
    return report


def _verdict_of(check: CheckResult) -> Verdict:
    if check.gate == "pass":
        return check.passing_verdict
    if check.reason_code and check.reason_code in set(Verdict):
        return Verdict(check.reason_code)
    told = (verdict for words, verdict in _BY_WORDS.items() if (check.reason or "").startswith(words))
    return next(told, Verdict.MISSED_BOUND)
