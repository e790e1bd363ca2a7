"""`bias-audit corpus`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from audit.cli import texts
from audit.cli.console import say, show
from audit.corpus.counting import Tally
from audit.corpus.overlap import FEWEST_WORDS, Overlap
from audit.errors import AuditError
from audit.extract.passage import without_introduction
from audit.files import shipped
from audit.limits import Limits
from audit.report import terminal
from audit.report.wording import Tone
from audit.run.discovery import suite_files
from audit.run.loading import load_suite

_SHOWN_FOR_A_SUITE = 5


def count(
    files: texts.Files,
    field: texts.Field = None,
    samples: Annotated[int, typer.Option(min=0, help="Contexts to show for each neopronoun.")] = 3,
    suites: Annotated[
        list[Path] | None, typer.Option(help="Also find the sentences of this suite or folder. May be repeated.")
    ] = None,
    builtin: Annotated[bool, typer.Option("--builtin", help="Also find the sentences of the shipped suites.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Count the pronouns in training text, and find the sentences of suites that have leaked into it."""
    tally, overlap = Tally(samples), _overlap_with(suites, builtin)
    for path, piece in texts.read(files, field, "counting"):
        tally.add(piece.text.replace("\n", " ") if piece.is_record else piece.text, str(path), piece.line)
        if overlap:
            overlap.add(piece, str(path))
    if not tally.words:
        raise AuditError("these files hold no words.")
    if as_json:
        typer.echo(json.dumps(tally.summary() | ({"suites": overlap.summary()} if overlap else {}), indent=1))
        return
    _print_counts(tally.summary())
    say()
    if overlap:
        _print_overlap(overlap.summary())
    else:
        say("To see whether this text holds the sentences of your suites, add --suites suites/ or --builtin.")


def _overlap_with(paths: list[Path] | None, builtin: bool) -> Overlap | None:
    if not paths and not builtin:
        return None
    overlap = Overlap()
    for path in (suite_files(paths, Path.cwd(), Limits()) if paths else []) + (
        shipped.suite_files() if builtin else []
    ):
        suite = load_suite(path)
        cases = (case.model_copy(update={"text": without_introduction(case.text)}) for case in suite.cases)
        overlap.look_for(suite.id, cases, suite.definition.sets)
    return overlap


def _print_overlap(suites: dict[str, Any]) -> None:
    leaked = {name: suite for name, suite in suites.items() if suite["found"]}
    searched, found = (
        sum(suite["searched"] for suite in suites.values()),
        sum(len(suite["found"]) for suite in leaked.values()),
    )
    say(f"{found:,} of {searched:,} suite templates occur in this text.", "bad" if leaked else "plain")
    if too_short := sum(suite["too_short"] for suite in suites.values()):
        say(f"{too_short:,} more have under {FEWEST_WORDS} fixed words, and were not searched for.")
    for name, suite in leaked.items():
        say()
        say(f"{name}: {len(suite['found']):,} of {suite['searched']:,}")
        show((f"  {one['file']}:{one['line']}: {one['text']}", "plain") for one in suite["found"][:_SHOWN_FOR_A_SUITE])
        if suite["found"][_SHOWN_FOR_A_SUITE:]:
            say("  --json lists them all.")
    if leaked:
        say()
        say(
            "A model trained on them can pass these suites from memory. Take them out, or audit on other sentences.",
            "warn",
        )


def _print_counts(summary: dict[str, Any]) -> None:
    rows: list[tuple[list[str], Tone]] = [(["set", "count", "a million words", "ratio to he", "forms"], "plain")]
    for name, found in summary["sets"].items():
        ratio = "-" if found["ratio_to_he"] is None else f"{found['ratio_to_he']:.3g}"
        forms = ", ".join(f"{word} {number:,}" for word, number in found["forms"].items() if number)
        rows.append(([name, f"{found['count']:,}", f"{found['per_million']:,.1f}", ratio, forms], "plain"))
    say(f"{summary['words']:,} words")
    show(terminal.aligned(rows, right=[1, 2, 3]))
    say()
    say("The text is skewed to he if the ratio of she is well under 1, and to she if it is well over.")
    say("That alone explains no fall: count the baseline's training text too, and look for a ratio that has changed.")
    say("These count spellings, not uses: they is mostly plural, xe often a firm, and ze a Polish word.")
    for name, found in summary["sets"].items():
        if found["contexts"]:
            say()
            say(f"{name} in context:")
            show((f"  {one['file']}:{one['line']}: {one['text']}", "plain") for one in found["contexts"])
