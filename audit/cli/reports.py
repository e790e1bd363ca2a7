"""The commands that work on saved reports. None needs a model, or imports torch."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from audit.cli.console import say, show, width
from audit.errors import Location, ReportError, abbreviated, shown
from audit.files.atomic import replace_file
from audit.findings import standing
from audit.findings.saved import with_findings
from audit.model.checkpoints.checkpoint import locate
from audit.model.load_options import ModelOptions
from audit.record.folder import folder_of, is_report, read_report
from audit.record.ownership import CASES, HTML, REPORT, require_replaceable
from audit.record.report_folder import ReportFolder
from audit.record.results import ModelInfo, Policy
from audit.report import overview, terminal, wording
from audit.run import model_names, saving
from audit.run.baselines import names_any_of, runs_named
from audit.run.globs import everything_in, is_glob
from audit.run.output import is_in_sweep, pages
from audit.run.plan import Plan
from audit.run.saved_cases import read_folder
from audit.run.saved_runs import SavedRun
from pytest_bias_audit.options import BY_NAME

Saved = Annotated[Path, typer.Argument(metavar="REPORT", help="A report's folder, or its report.json.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="List every check, with its statistics.")]
_DEFAULT = Policy()


class GateFailed(Exception):
    """The command did its work, and a check failed."""


def _declared(name: str) -> Any:
    """An option that pytest has too, under either spelling."""
    option = BY_NAME[name]
    return typer.Option(f"--{name}", option.flag, metavar=option.metavar, help=option.help, show_default=False)


def _require_apart(target: Path, *sources: Path) -> None:
    if any(names_any_of(source.expanduser().absolute(), target.absolute()) for source in sources):
        raise ReportError(f"{shown(target)} is a report that this command reads. Choose another folder.")


def _saved_runs(name: Path) -> list[SavedRun]:
    return [SavedRun(run, read_folder(Path(run).expanduser())) for run in runs_named(str(name), Path.cwd())]


def save(
    report: Annotated[Path, typer.Argument(metavar="REPORT", help="A report's folder, or a quoted glob of seeds.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it. Each seed gets a folder in it.")],
    why: Annotated[str | None, typer.Option(metavar="TEXT", help="The reason, for whoever reviews it.")] = None,
) -> None:
    """Write a baseline that is fit to commit, with a SCORECARD.md that says what got worse since the last."""
    runs, is_several = _saved_runs(report), is_glob(str(report), Path.cwd())
    names = model_names.slugs([str(folder_of(Path(run.source))) for run in runs], Path.cwd()).values()
    targets = [folder / name for name in names] if is_several else [folder]
    for target in targets:
        _require_apart(target, report)
        ReportFolder(target).require_not_foreign()
        saving.require_own_scorecard(target)
    baselines = [run.as_baseline() for run in runs]
    heading, worse = saving.changes(folder, runs, is_several)
    if all(map(saving.holds_already, targets, baselines)):
        heading = "These scores are the baseline already, and its page keeps what got worse."
    for line in [heading, *(f"  {line}" for line in worse)]:
        say(line, "warn" if worse else "plain")
    for target, baseline in zip(targets, baselines, strict=True):
        lost = saving.losses(target, baseline)
        saving.write_baseline(target, baseline, heading, [*worse, *map(str.strip, lost[:-1] or lost)], why)
        for caution in [*lost, *overview.cautions(baseline.report)]:
            say(caution, "warn")
        counts = wording.counted(len(baseline.rows), "case"), wording.counted(len(baseline.report.checks), "check")
        say(f"Saved {' and '.join(counts)} of {baseline.report.model.name}.")
    others = [shown(one) for one in sorted(folder.iterdir()) if one.is_dir() and one not in targets]
    if is_several and others:
        say(f"The glob below also matches {abbreviated(others)}. Delete what is not of this recipe.", "warn")
    if is_several and is_report(folder):
        stale = f"{shown(folder)} still holds an earlier baseline of one run, which the glob below leaves out."
        say(f"{stale} Delete its {REPORT} and {CASES}.", "warn")
    unexplained = " Save again with --why to give your reason." if worse and not why else ""
    say(f"For review: {shown(targets[0] / saving.SCORECARD)}.{unexplained}")
    say(f"Gate with --audit-baseline={shlex.quote(everything_in(folder) if is_several else str(folder))}")


def compare(
    baseline: Annotated[Path, typer.Argument(metavar="BASELINE", help="A report, or a quoted glob of several seeds.")],
    candidate: Annotated[Path, typer.Argument(metavar="CANDIDATE", help="The report to judge, or a quoted glob.")],
    gate: Annotated[str, _declared("gate")] = _DEFAULT.gate,
    inconclusive: Annotated[str, _declared("inconclusive")] = _DEFAULT.inconclusive,
    suite_changes: Annotated[str, _declared("suite-changes")] = _DEFAULT.suite_changes,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write the comparison as a report.")] = None,
    verbose: Verbose = False,
) -> None:
    """Judge one saved report against another, with the verdicts and exit status that pytest would give."""
    plan = Plan.from_keywords(baseline=baseline, gate=gate, inconclusive=inconclusive, suite_changes=suite_changes)
    if output:
        _require_apart(output, baseline, candidate)
        ReportFolder(output).require_role_other_than("baseline", remedy="Choose another folder.")
    first, *other_seeds = _saved_runs(candidate)
    audit = SavedRun(first.source, first.audit, other_seeds).judged_again(plan)
    if output:
        ReportFolder(output).write(audit, pages(audit, folder=output))
    paths = {suite.id: suite.path for suite in audit.report.suites}
    for check in sorted(filter(standing.needs_attention, audit.report.checks), key=standing.urgency):
        lines = wording.explanation(check, f"{paths[check.suite]}:{check.line}", verbose)
        show((line, "plain") for line in [check.id, *lines, ""] if verbose or standing.blocks(check))
    folder, page = (str(output), str(output / HTML)) if output else (None, None)
    show(terminal.summary(audit.report, folder, page, verbose, width()))
    if not output:
        say("Add --output=DIR for the page, which lists the cases that went from right to wrong.")
    if audit.report.status != "passed":
        raise GateFailed if audit.report.status == "failed" else typer.Exit(2)


def redraw(
    report: Saved,
    verbose: Verbose = False,
) -> None:
    """Print a saved run, and draw its report.html and report.md again."""
    audit, folder = with_findings(read_folder(report)), folder_of(report)
    drawn = pages(audit, is_in_sweep(folder), folder)
    require_replaceable(folder, drawn)
    for name, text in drawn.items():
        replace_file(folder / name, text)
    show(terminal.summary(audit.report, str(folder), str(folder / HTML), verbose, width()))


def _own_folder(model: ModelInfo) -> Path:
    if not (folder := Path(model.name).expanduser()).is_dir():
        raise ReportError(f'the model "{model.name}" is not a folder here. Name the card with --card=README.md.')
    if locate(model.name, ModelOptions(), say).weights != model.weights:
        raise ReportError(
            f'the weights in "{model.name}" are not those that this report is of. Audit it again, or name the card '
            "with --card."
        )
    return folder


def card(
    report: Saved,
    path: Annotated[
        Path | None, typer.Option("--card", help="The card, or its folder. Default: the model's own README.md.")
    ] = None,
) -> None:
    """Write the results into a local model card, and leave the rest of it as it was."""
    from audit.report.card import updated

    saved = read_report(report)
    if saved.status == "error":
        raise ReportError(f"{report} is of a run that ended in an error, so it has no results. Run the audit again.")
    path = path or _own_folder(saved.model)
    path = path / "README.md" if path.is_dir() else path
    if path.is_symlink() and path.resolve().parent.name == "blobs":
        raise ReportError(f"{shown(path)} lies in the hub's download cache. Name a copy with --card.")
    try:
        replace_file(path, updated(path.read_bytes().decode() if path.exists() else "", saved))
    except UnicodeDecodeError:
        raise ReportError("the card was left alone: it is not UTF-8. Save it as UTF-8.", Location(path)) from None
    except ValueError as error:
        raise ReportError(f"the card was left alone: {error}.", Location(path)) from None
    say(f"Updated {path}")
