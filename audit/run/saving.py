"""Write what `baseline save` and `compare --output` make, without losing a baseline unnoticed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from audit.errors import AuditError, ReportError, abbreviated, shown
from audit.files.atomic import replace_file
from audit.record.folder import case_lines, digest_of_cases, is_report, read_report
from audit.record.ownership import DATA
from audit.record.report_folder import ReportFolder
from audit.record.results import Audit
from audit.report import baseline_page
from audit.run.globs import everything_in
from audit.run.plan import Plan
from audit.run.saved_cases import read_folder
from audit.run.saved_runs import SavedRun

SCORECARD, _ATTRIBUTES = "SCORECARD.md", ".gitattributes"


def require_own_scorecard(folder: Path) -> None:
    page = folder / SCORECARD
    if page.exists() and not page.read_bytes().startswith(baseline_page.OPENING.encode()):
        raise ReportError(f"{shown(page)} was not written by an audit, so it was left alone. Choose another folder.")


def changes(folder: Path, runs: Sequence[SavedRun], as_seeds: bool) -> tuple[str, list[str]]:
    """What got worse since the baseline that these runs replace: a sentence, and a line for each check."""
    has_seeds = folder.is_dir() and any(map(is_report, filter(Path.is_dir, folder.iterdir())))
    if not has_seeds and not is_report(folder):
        return "It replaces no earlier baseline.", []
    old = everything_in(folder) if has_seeds and (as_seeds or not is_report(folder)) else folder
    plan = Plan.from_keywords(baseline=old, gate="regressions")
    try:
        comparison = SavedRun(runs[0].source, runs[0].audit, runs[1:]).judged_again(plan).report
    except AuditError as error:
        cause = error.problem.removesuffix(".")
        return f"It cannot be compared with the baseline that it replaces, so it may be worse: {cause}.", []
    assert comparison.baseline is not None
    name = abbreviated(run.model.name for run in comparison.baseline.runs or [comparison.baseline])
    worse, edited = baseline_page.what_got_worse(comparison), baseline_page.what_was_edited(comparison)
    if worse:
        return f"Worse than the baseline that it replaces ({name}):", [*worse, *edited]
    text = f"No result got worse, beyond its tolerance, since the baseline that it replaces ({name})."
    return f"{text} But its checks were changed:" if edited else text, edited


def holds_already(folder: Path, baseline: Audit) -> bool:
    """Whether the folder has a page of these very scores and suites."""
    with suppress(ReportError):
        old = read_report(folder)
        has_same_suites = [one.digest for one in old.suites] == [one.digest for one in baseline.report.suites]
        has_same_scores = old.cases_digest == digest_of_cases(case_lines(baseline.rows))
        return has_same_suites and has_same_scores and (folder / SCORECARD).exists()
    return False


def write_baseline(folder: Path, baseline: Audit, heading: str, worse: list[str], why: str | None) -> None:
    """With a page for a reviewer, and the attributes that fold the data files away in a pull request."""
    page, attributes = folder / SCORECARD, folder / _ATTRIBUTES
    earlier = page.read_text("utf-8", "replace") if page.exists() else ""
    text = baseline_page.page(baseline.report, heading, worse, why, earlier, holds_already(folder, baseline))
    ReportFolder(folder).write(baseline)
    replace_file(page, text)
    # Appended as bytes, so that the user's own lines stay just as they are.
    own = attributes.read_bytes() if attributes.exists() else b""
    lines = (f"{name} linguist-generated gitlab-generated".encode() for name in DATA)
    if missing := [line + b"\n" for line in lines if line not in own.splitlines()]:
        with attributes.open("ab") as file:
            file.write(b"\n" * (own[-1:] not in (b"", b"\n")) + b"".join(missing))


def losses(folder: Path, new: Audit) -> list[str]:
    """What the baseline in this folder has, and the one that is to replace it lacks."""
    if not is_report(folder):
        return []
    try:
        old = read_folder(folder)
    except ReportError:
        return [f"The baseline in {shown(folder)} could not be read, so what it held is not known."]
    lines = []
    suites, checks = {suite.id for suite in new.report.suites}, {check.id for check in new.report.checks}
    if lost := [check for check in old.report.checks if check.id not in checks]:
        whole = Counter(check.suite for check in lost if check.suite not in suites)
        lines.append(f"Lost {len(lost)} of the {len(old.report.checks)} checks that {shown(folder)} had:")
        lines += [f'  the whole suite "{suite}" ({count})' for suite, count in whole.items()]
        if single := [check.id for check in lost if check.suite in suites]:
            lines.append(f"  {abbreviated(single, 20)}")
    kept = {row.case.question for row in new.rows}
    lost_cases = Counter(
        row.case.suite for row in old.rows if row.case.suite in suites and row.case.question not in kept
    )
    lines += [f'Lost {count} of the cases of "{suite}".' for suite, count in lost_cases.items()]
    if lines:
        lines.append("These are no longer compared. If that was not meant, audit all the suites and save again.")
    return lines
