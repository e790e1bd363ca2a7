"""SCORECARD.md: the one page of a saved baseline that a reviewer reads."""

from audit.findings import standing
from audit.findings.phrases import one_line
from audit.findings.scorecard import scorecard
from audit.record.results import CheckResult, Report
from audit.report import coverage, markdown, overview, wording

OPENING = "# Bias audit baseline: "
_WORSE, _WHY, _VALUES = "## What got worse", "## Why it was saved", "## Scorecard"
_EARLIER = "## Accepted before this"
_NOTE = "<!-- Each save rewrites this page. A section that you add, under a ## heading of your own, is kept. -->"


def what_got_worse(comparison: Report) -> list[str]:
    """A line for each check that can gate, the most urgent first."""
    fallen = [check for check in comparison.checks if standing.got_worse(check) or standing.slipped_over(check)]
    return [_fall(check) for check in sorted(fallen, key=standing.urgency) if not check.detail]


def what_was_edited(comparison: Report) -> list[str]:
    return [f"{change.check} {change.text}." for change in comparison.suite_changes if change.kind != "removed"]


def _fall(check: CheckResult) -> str:
    verdict = wording.qualified_verdict(check) if standing.got_worse(check) else "now misses its bound"
    return f"{wording.label(check)}: from {wording.baseline_value(check)} to {wording.value(check)}, {verdict}."


def page(report: Report, heading: str, changes: list[str], why: str | None, earlier: str, is_same: bool) -> str:
    """`earlier` is the page that it replaces, and `is_same` whether that is of the same scores and suites.

    Saving twice must not hide a fall, nor lose what the user added.
    """
    model = report.model
    worse = "\n".join([markdown.text(heading), *[""] * bool(changes), *(f"- {markdown.text(one)}" for one in changes)])
    reason = markdown.text(one_line(why), whole=True) if why else ""
    was_worse, accepted = _section(earlier, _WORSE), _section(earlier, _EARLIER)
    if is_same:
        worse, reason = was_worse or worse, reason or _section(earlier, _WHY)
    elif "\n- " in was_worse:
        accepted = f"{was_worse}\n\n{_section(earlier, _WHY)}"
    sections = (f"## {one}".rstrip() for one in earlier.split("\n## ")[1:])
    users = [one for one in sections if one.partition("\n")[0] not in (_WORSE, _WHY, _EARLIER, _VALUES)]
    revision = f", revision {model.revision}" if model.revision else ""
    about = f"A {overview.about(model)}, of fingerprint {model.fingerprint[:12] or 'unknown'}{revision}."
    checks = scorecard(report)
    lines = [
        f"{OPENING}{markdown.text(model.name)}",
        f"{markdown.text(about)} Later models are gated on being no worse than this one.",
        _NOTE,
        *(f"**Caution:** {markdown.text(caution)}" for caution in overview.cautions(report)),
        *(_WORSE, worse, _WHY, reason or "No reason was given."),
        *[_EARLIER, accepted] * bool(accepted),
        _VALUES,
        "\n".join(markdown.check_table(checks, len(checks), intervals=False)).rstrip(),
        f"{markdown.text(coverage.not_audited(report))} {overview.CAVEAT}",
        *users,
    ]
    return "\n\n".join(lines) + "\n"


def _section(page: str, heading: str) -> str:
    return page.partition(f"\n{heading}\n")[2].partition("\n## ")[0].strip()
