"""Tell the files that an audit wrote from other people's, by how they begin. Other tools write a report.json too."""

import re
from collections.abc import Iterable
from pathlib import Path

from audit.errors import ReportError, shown

REPORT, CASES, HTML, MARKDOWN = "report.json", "cases.jsonl", "report.html", "report.md"
SUMMARY_JSON, SUMMARY_HTML = "summary.json", "summary.html"
SUMMARIES = (SUMMARY_HTML, SUMMARY_JSON)
DATA = (CASES, REPORT)
# In the order of writing. report.json comes last, so that it never speaks of files that are not there yet.
FILES = (HTML, MARKDOWN, *DATA)
_RECORD, _PAGE = rb'\A\W*"format": \d+,\s+"status": "', rb"<title>Bias audit of"
_OPENINGS = {
    REPORT: _RECORD,
    CASES: rb'\{"suite":".*","id":"[0-9a-f]{16}',
    HTML: _PAGE,
    MARKDOWN: rb"\A## Bias audit of",
    SUMMARY_JSON: _RECORD,
    SUMMARY_HTML: _PAGE,
}


def is_ours(file: Path, written_as: str | None = None) -> bool:
    try:
        with file.open("rb") as stream:
            return bool(re.search(_OPENINGS[written_as or file.name], stream.read(1000)))
    except OSError:
        return False


def require_replaceable(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write these files where any of them is somebody else's."""
    # A damaged baseline must be replaceable, so either data file vouches for the other.
    has_our_data = any(is_ours(folder / name) for name in DATA)
    for file in (folder / name for name in names):
        if file.exists() and not is_ours(file) and not (has_our_data and file.name in DATA and file.is_file()):
            raise ReportError(
                f"{shown(file)} was not written by an audit, so it was left alone. Choose another folder."
            )
