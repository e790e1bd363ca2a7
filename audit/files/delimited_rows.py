"""The rows of a CSV or TSV file, streamed: its delimiter, its header and its cells. Suites and corpora share it."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from audit.errors import Location, SuiteError
from audit.files.text import tidy

HEADER_WITHIN = 20
LONGEST_CELL = 2**24


class Line(NamedTuple):
    number: int
    """The line of the file on which the row starts."""
    cells: list[str]
    has_loose_quotes: bool = False


@lru_cache(4096)
def column_key(name: str) -> str:
    """The one spelling of "Female share", "FEMALE_SHARE" and "female-share"."""
    return re.sub(r"[\s-]+", "_", tidy(name).lower())


def delimiter_of(head: str, is_tsv: bool, wanted: set[str], columns: Sequence[str] | None = None) -> str:
    """`head` opens the file. Any `wanted` column marks its header; a file that has none has `columns`."""
    if declared := re.match(r"sep=(.)\n", head):
        return declared[1]
    lines = [line for line in head[:100_000].split("\n") if line.strip()][: 2 * HEADER_WITHIN]

    def fit(mark: str) -> tuple[int, int]:
        rows = [[cell.strip('" ') for cell in line.split(mark)] for line in lines]
        if columns:
            # In "Sam;0,5" both marks fit, and the comma is the decimal one.
            return sum(len(cells) >= len(columns) for cells in rows), mark != ","
        header = rows[header_index(rows, wanted)] if rows else []
        return bool(wanted & set(map(column_key, header))), width(header)

    return max("\t,;|" if is_tsv else ",;\t|", key=fit)


def width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell)


def header_index(rows: list[list[str]], wanted: set[str]) -> int:
    head = rows[:HEADER_WITHIN]
    if marked := [index for index, cells in enumerate(head) if wanted & set(map(column_key, cells))]:
        # A title may be the very word that names a column.
        return max(marked, key=lambda index: width(head[index]))
    widths = [width(cells) for cells in head]
    usual = max(set(widths), key=lambda one: (widths.count(one), one))
    return next(index for index, one in enumerate(widths) if one >= min(usual, 2))


def delimited_rows(lines: Iterator[str], delimiter: str, path: Path) -> Iterator[Line]:
    """Many TSV files never quote a cell, so there a row with quotes that do not pair up is split at its tabs."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    stray_spaces = re.compile(rf'" +(?={re.escape(delimiter)}|$)')
    unread: list[str] = []
    row: list[str] = []
    number = 1

    def next_line() -> str:
        row.append(unread.pop() if unread else next(lines, ""))
        return stray_spaces.sub('"', row[-1])

    while True:
        row.clear()
        reader = csv.reader(iter(next_line, ""), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            if (cells := next(reader, None)) is None:
                return
            line = Line(number, cells)
        except csv.Error as error:
            if delimiter != "\t":
                raise SuiteError(
                    f'cannot split this row ({error}). Close every quote, and double any " inside one.',
                    Location(path, number),
                ) from None
            unread += reversed(row[1:])
            del row[1:]
            line = Line(number, row[0].rstrip("\n").split("\t"), has_loose_quotes=True)
        if any(map(tidy, line.cells)) and not (number == 1 and row[0] == f"sep={delimiter}\n"):
            yield line
        number += len(row)


def ragged(cells: list[str], names: list[str], where: Location) -> SuiteError:
    problem = f"this row has {len(cells)} cells, and the header has {len(names)}"
    return SuiteError(problem, where, "Quote any cell that holds the delimiter, and delete notes and totals.")
