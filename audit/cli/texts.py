"""Read the files of a corpus for a command, with progress and warnings on stderr."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from audit.cli.console import say
from audit.corpus.reading import Piece, pieces
from audit.errors import AuditError, shown
from audit.report import progress

Files = Annotated[list[Path], typer.Argument(metavar="FILES...", help="Text, JSON, CSV or TSV, gzipped or not.")]
Field = Annotated[
    str | None, typer.Option(help="The text's key in JSON (default: text; may be dotted), or its column.")
]


def read(files: Sequence[Path], field: str | None, label: str) -> Iterator[tuple[Path, Piece]]:
    for path in files:
        if not path.exists() or path.is_dir():
            raise AuditError(f"{shown(path)} is not a file. Name text, JSON Lines, CSV or TSV files.")
    size = sum(path.stat().st_size for path in files)
    if progress.is_interactive(sys.stderr):
        display = progress.bar(label, size, sys.stderr)
    else:
        display = progress.lines(label, size, lambda line: say(line, err=True))
    with display as advance:
        for path in files:
            for piece in pieces(path, field, advance, lambda message: say(f"warning: {message}", "warn", err=True)):
                yield path, piece
