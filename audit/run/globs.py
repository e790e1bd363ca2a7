"""Expand the quoted globs that name models, baselines and reports."""

import glob
import re
from collections.abc import Callable
from pathlib import Path

from audit.errors import AuditError


def natural(name: str) -> list[tuple[int, int | str]]:
    """Sorts checkpoint-900 before checkpoint-1000."""
    return [(0, int(part)) if part.isdecimal() else (1, part) for part in re.split(r"(\d+)", name)]


def is_glob(name: str, home: Path) -> bool:
    return glob.has_magic(name) and not (home / Path(name).expanduser()).exists()


def matches(pattern: str, home: Path) -> list[str]:
    return sorted(glob.glob(str(Path(pattern).expanduser()), root_dir=home, recursive=True), key=natural)  # noqa: PTH207


def folders_matching(pattern: str, home: Path, folder_for: Callable[[Path], Path | None] = Path) -> dict[Path, str]:
    """The first match for each real folder. `folder_for` gives the folder that a match stands for, if any."""
    found: dict[Path, str] = {}
    for match in matches(pattern, home):
        if (folder := folder_for(home / match)) and folder.is_dir():
            found.setdefault(folder.resolve(), match)
    if not found:
        raise AuditError(f'no folder matches "{pattern}". Check the pattern, and where it is run from.')
    return found


def everything_in(folder: Path) -> str:
    return f"{glob.escape(str(folder))}/*"
