"""The data files of a report folder: their text, and how it is read back."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from audit.errors import Location, ReportError, shown
from audit.record.ownership import CASES, FILES, REPORT
from audit.record.results import FORMAT, Report
from audit.record.row import Row
from audit.record.upgrading import upgraded

RESTORE_IT = "Restore it, or run the audit again."
MIXED_FILES = (
    f"Its {REPORT} and {CASES} are not of one run, as can happen in a merge. Restore both from one commit, or run the "
    "audit again."
)


def is_report(path: Path) -> bool:
    if path.is_dir():
        return any((path / name).exists() for name in (REPORT, CASES)) and not (path / "config.json").exists()
    return path.name == REPORT


def folder_of(path: Path) -> Path:
    """Commands take a report's folder or any file of ours in it."""
    return path.parent if path.name in FILES and not path.is_dir() else path


def report_json(report: Report) -> str:
    data = report.model_dump(mode="json", by_alias=True, exclude={"suites"})
    # Definitions hold hundreds of names: one line a key keeps them out of a reader's way.
    suites = [
        ",\n".join(
            f"   {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
            for key, value in (
                suite.model_dump(mode="json", by_alias=True, exclude={"sets", "checks"})
                | suite.model_dump(mode="json", by_alias=True, include={"sets", "checks"}, exclude_defaults=True)
            ).items()
        )
        for suite in report.suites
    ]
    body = json.dumps(data, indent=1, ensure_ascii=False, allow_nan=False).removesuffix("\n}")
    return body + ',\n "suites": [' + ",".join(f"\n  {{\n{suite}\n  }}" for suite in suites) + "\n ]\n}\n"


def case_lines(rows: Iterable[Row[Any]]) -> Iterator[str]:
    return (row.to_json() + "\n" for row in rows)


def digest_of_lines(lines: Iterable[bytes]) -> str:
    """Neither the order of the lines nor how they end counts: git may change the ends."""
    return hashlib.sha256(b"".join(sorted(hashlib.sha256(line.strip()).digest() for line in lines))).hexdigest()[:16]


def digest_of_cases(lines: Iterable[str]) -> str:
    return digest_of_lines(line.encode() for line in lines)


def read_report(path: Path) -> Report:
    file = folder_of(path) / REPORT
    try:
        data = json.loads(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        inside = sorted(shown(found.parent) for found in file.parent.glob(f"*/{REPORT}"))
        hint = f"Did you mean {inside[0]}?" if inside else "Name a folder that an audit wrote."
        raise ReportError(f"{shown(file)} does not exist. {hint}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise damaged(error, Location(file)) from None
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise ReportError(
            f"the report has format {version}, and this release reads up to {FORMAT}. Upgrade pytest-bias-audit.",
            Location(file),
        )
    if version != FORMAT:
        raise ReportError('this is not an audit report: it has no known "format".', Location(file))
    try:
        return upgraded(Report.model_validate(data))
    except ValidationError as error:
        raise damaged(error, Location(file)) from None


def damaged(error: Exception, where: Location) -> ReportError:
    with suppress(OSError):
        data = where.path.read_bytes()
        if data.startswith(b"version https://git-lfs"):
            message = 'this is a Git LFS pointer, not the file itself. Run "git lfs pull", or check out with LFS.'
            return ReportError(message, Location(where.path))
        if re.search(rb"(?m)^<{7} ", data):
            return ReportError(f"the report is damaged: it holds a merge conflict. {RESTORE_IT}", where)
    if not isinstance(error, ValidationError):
        return ReportError(f"the report is damaged ({error}). {RESTORE_IT}", where)
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    return ReportError(f"the report is damaged ({key}{': ' if key else ''}{first['msg']}). {RESTORE_IT}", where)
