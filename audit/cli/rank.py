"""`bias-audit rank`: choose among saved runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from audit.cli.console import say, show, width
from audit.errors import ReportError
from audit.record.folder import folder_of, is_report, read_report
from audit.record.ownership import REPORT, SUMMARIES
from audit.record.report_folder import ReportFolder
from audit.report import choosing, terminal, wording
from audit.run import globs, model_names, ranking
from audit.run.saved_cases import read_folder


def rank(
    reports: Annotated[list[Path], typer.Argument(metavar="REPORTS...", help="Report folders, or a folder of them.")],
    by: Annotated[
        str | None, typer.Option(metavar="CHECK", help="Order by this check's id, and not by the whole scorecard.")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List every check, not only the scorecard.")] = False,
) -> None:
    """Set reports side by side, and say which no other beats on the whole scorecard."""
    folders = _folders(reports)
    if by is not None:
        _by_one_check(folders, by)
        return
    names = model_names.slugs([str(folder) for folder in folders], Path.cwd())
    entries = [(names[str(folder)], read_report(folder)) for folder in folders]
    ranking.require_same_suites([(str(folder), report) for folder, (_, report) in zip(folders, entries, strict=True)])
    show(choosing.side_by_side(entries, width(), verbose))


def _folders(paths: Sequence[Path]) -> list[Path]:
    folders: dict[Path, Path] = {}
    for path in paths:
        inside = [] if is_report(path) else sorted(path.glob(f"*/{REPORT}"), key=lambda file: globs.natural(str(file)))
        for folder in map(folder_of, inside or [path]):
            # A shell's reports/* also matches a sweep's summary, and reports kept from earlier runs.
            is_named_alone = len(paths) == 1 and not inside
            if folder.name not in SUMMARIES and (is_named_alone or not ReportFolder(folder).is_previous):
                folders.setdefault(folder.resolve(), folder)
    if not folders:
        raise ReportError("there is no report among these paths. Name the folders that an audit wrote.")
    return list(folders.values())


def _by_one_check(folders: Sequence[Path], wanted: str) -> None:
    places = ranking.ranked([(str(folder), read_folder(folder)) for folder in folders], wanted)
    first, ranks = places[0].check, [place.rank for place in places]
    order = wording.direction(first) + ("" if first.better else ", so the highest is first")
    say(f"{first.id}: {first.title or first.subject}; {order}")
    rows: list[terminal.Cells] = [(["rank", "model", "value", "95% interval", "gate", "report"], "plain")]
    for place in places:
        check, report = place.check, place.audit.report
        cells = [f"{place.rank}{'=' * (ranks.count(place.rank) > 1)}", report.model.name, wording.value(check)]
        cells += [wording.interval(check), "passed" if report.status == "passed" else "FAILED"]
        source = place.source if check.trusted else f"{place.source} (untrusted: a control failed)"
        rows.append(([*cells, source], "plain" if report.status == "passed" else "bad"))
    show(terminal.aligned(rows, right=[2]))
    if len(set(ranks)) < len(ranks):
        say("= marks a tie: the paired difference from the first of that rank is within its 95% interval of zero.")
