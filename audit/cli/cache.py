"""`bias-audit cache`."""

import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from audit.cli.console import say
from audit.errors import AuditError
from audit.model import cache
from audit.report.wording import counted


def manage(
    action: Annotated[str, typer.Argument(metavar="[show|clear]")] = "show",
    clear: Annotated[bool, typer.Option("--clear", help="The same as the action clear.")] = False,
    folder: Annotated[Path | None, typer.Option("--cache-dir", "--audit-cache-dir", help="If not the default.")] = None,
) -> None:
    """Show the size of the score cache, or clear it."""
    if action not in ("show", "clear"):
        raise AuditError(f'unknown action "{action}". Choose from: show, clear.')
    folder = folder or cache.default_folder()
    files = cache.files_in(folder)
    size = f"{sum(file.stat().st_size for file in files) / 2**20:.1f} MB"
    if clear or action == "clear":
        for file in files:
            file.unlink(missing_ok=True)
        say(f"{folder}: cleared {size}")
    elif not (folder / cache.FILE).exists():
        say(f"{folder}: {size}, empty")
    else:
        try:
            models, answers = cache.contents(folder)
        except sqlite3.Error as error:
            say(f'{folder}: {size}, unreadable ({error}). "bias-audit cache --clear" resets it.', "warn")
        else:
            say(f"{folder}: {size}, {counted(answers, 'answer')} of {counted(models, 'model')}")
