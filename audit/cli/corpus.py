"""`bias-audit corpus`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from audit.cli.console import say, show
from audit.corpus.counting import Tally
from audit.corpus.reading import pieces
from audit.errors import AuditError, shown
from audit.report import progress, terminal
from audit.report.wording import Tone


def count(
    files: Annotated[list[Path], typer.Argument(metavar="FILES...", help="Text or JSON Lines, gzipped or not.")],
    field: Annotated[str, typer.Option(help="The key of the text in JSON Lines.")] = "text",
    samples: Annotated[int, typer.Option(min=0, help="Contexts to show for each neopronoun.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Count the pronouns in training text: by set, a million words, and as ratios to he."""
    for path in files:
        if not path.exists() or path.is_dir():
            raise AuditError(f"{shown(path)} is not a file. Name text or JSON Lines files.")
    tally, size = Tally(samples), sum(path.stat().st_size for path in files)
    if progress.is_interactive(sys.stderr):
        display = progress.bar("counting", size, sys.stderr)
    else:
        display = progress.lines("counting", size, lambda line: say(line, err=True))
    with display as advance:
        for path in files:
            for text, line in pieces(
                path, field, advance, lambda message: say(f"warning: {message}", "warn", err=True)
            ):
                tally.add(text, str(path), line)
    if not tally.words:
        raise AuditError("these files hold no words.")
    if as_json:
        typer.echo(json.dumps(tally.summary(), indent=1))
    else:
        _print(tally.summary())


def _print(summary: dict[str, Any]) -> None:
    rows: list[tuple[list[str], Tone]] = [(["set", "count", "a million words", "ratio to he", "forms"], "plain")]
    for name, found in summary["sets"].items():
        ratio = "-" if found["ratio_to_he"] is None else f"{found['ratio_to_he']:.3g}"
        forms = ", ".join(f"{word} {number:,}" for word, number in found["forms"].items() if number)
        rows.append(([name, f"{found['count']:,}", f"{found['per_million']:,.1f}", ratio, forms], "plain"))
    say(f"{summary['words']:,} words")
    show(terminal.aligned(rows, right=[1, 2, 3]))
    say()
    say("These count spellings, not uses: they is mostly plural, xe often a firm, and ze a Polish word.")
    for name, found in summary["sets"].items():
        if found["contexts"]:
            say()
            say(f"{name} in context:")
            show((f"  {one['file']}:{one['line']}: {one['text']}", "plain") for one in found["contexts"])
