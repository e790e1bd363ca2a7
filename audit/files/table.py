"""Tables: CSV and TSV files as spreadsheets save them, and JSON Lines."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from audit.errors import Location, SuiteError, suggest
from audit.files.delimited_rows import Line, delimited_rows, delimiter_of, header_index, ragged, width
from audit.files.delimited_rows import column_key as column_key
from audit.files.json_rows import is_json, json_rows
from audit.files.left_out import LeftOut
from audit.files.numbers import as_number, has_decimal_comma, with_decimal_point
from audit.files.text import LoadContext, read_text, tidy

_MOST_COLUMNS = 1000
_Line = tuple[int, list[str]]
# Where the header is, its names, and the lines below it.
_Layout = tuple[Location, list[str], list[_Line]]


@dataclass(frozen=True)
class Table:
    header: Location
    columns: list[str]
    rows: list[tuple[Location, dict[str, str]]]

    def column(self, name: str, named_at: Location | None = None) -> str:
        if column_key(name) not in self.columns:
            raise SuiteError(
                f'{self.header} has no column "{name}". {suggest(name, self.columns)}', named_at or self.header
            )
        return column_key(name)


def read_table(
    path: Path,
    context: LoadContext,
    expected: Sequence[str],
    named_at: Location | None = None,
    columns: Sequence[str] | None = None,
    items_by: str | None = None,
    left_out: LeftOut | None = None,
) -> Table:
    """`expected` lists column names, any one of which marks the header line. A file that has none needs `columns`.

    `items_by` is for JSON: see `json_rows`. With `left_out`, ragged rows go there.
    """
    text = read_text(path, context, named_at)
    if is_json(path, text):
        table = _from_json(path, text, columns, items_by)
    elif items_by:
        raise SuiteError('"items_by" is for lists in JSON, and this file is not JSON. Delete the key.', named_at)
    else:
        table = _from_delimited(path, text, context, {column_key(name) for name in expected}, columns, left_out)
    _warn_of_slips(table, context)
    return table


def _from_json(path: Path, text: str, columns: Sequence[str] | None, items_by: str | None) -> Table:
    rows = []
    for where, cells in json_rows(path, text, columns, items_by):
        if any(cell for _, cell in cells):
            names = _column_names([name for name, _ in cells], where)
            rows.append((where, {name: cell for name, (_, cell) in zip(names, cells, strict=False) if name}))
    if not rows:
        raise SuiteError("the file has no rows. Write one JSON object a line.", Location(path))
    blank = {name: "" for _, row in rows for name in row}
    if len(blank) > _MOST_COLUMNS:
        raise SuiteError(f"the rows have {len(blank):,} different keys. Write one JSON object a line.", rows[0][0])
    return Table(Location(path), list(blank), [(where, blank | row) for where, row in rows])


def _from_delimited(
    path: Path,
    text: str,
    context: LoadContext,
    wanted: set[str],
    columns: Sequence[str] | None,
    left_out: LeftOut | None,
) -> Table:
    lines = _split(text, delimiter_of(text, path.suffix.lower() == ".tsv", wanted, columns), path)
    if not lines:
        raise SuiteError("the file is empty. It needs a header line and at least one row.", Location(path))
    header, names, lines = _named(columns, lines, path, context) if columns else _headed(lines, wanted, path, context)
    rows, faults = [], []
    for number, cells in lines:
        try:
            rows.append((Location(path, number), _row(names, cells, Location(path, number))))
        except SuiteError as error:
            faults.append(error)
    for fault in faults:
        if not (left_out and rows):
            raise fault
        left_out.unusable(fault)
    if not rows:
        raise SuiteError("the table has a header but no rows.", header)
    for column in filter(None, names):
        if any(has_decimal_comma(row[column]) for _, row in rows):
            for _, row in rows:
                row[column] = with_decimal_point(row[column])
    return Table(header, [name for name in names if name], rows)


def _headed(lines: list[_Line], wanted: set[str], path: Path, context: LoadContext) -> _Layout:
    start = header_index([cells for _, cells in lines], wanted)
    header = Location(path, lines[start][0])
    names = _column_names(lines[start][1], header)
    for number, cells in lines[:start]:
        if width(cells) > 1 and any(cells[len(names) - 1 :]):
            raise SuiteError(
                f"either this line or line {header.line} could be the header. Delete any title above the header, or "
                'name the column that you want, as with "column:".',
                Location(path, number),
            )
    if start:
        context.warn(f'the text above this header was skipped as a title: "{lines[0][1][0][:60]}".', header)
    return header, names, lines[start + 1 :]


def _named(columns: Sequence[str], lines: list[_Line], path: Path, context: LoadContext) -> _Layout:
    names, (number, first), rest = _column_names(list(columns), Location(path)), lines[0], lines[1:]
    if [column_key(cell) for cell in first if cell] == names:
        return Location(path, number), names, rest
    for at, (name, cell) in enumerate(zip(names, first, strict=False)):
        figures_below = rest and all(as_number("".join(cells[at : at + 1])) is not None for _, cells in rest)
        if column_key(cell) == name or (figures_below and cell and as_number(cell) is None):
            message = 'this line was read as a row. If it is a header, delete "columns" and use its names.'
            context.warn(message, Location(path, number))
    return Location(path), names, lines


def _warn_of_slips(table: Table, context: LoadContext) -> None:
    where, last = table.rows[-1]
    if re.fullmatch(r"(?i)(grand )?totals?:?", total := last[table.columns[0]]):
        context.warn(f'"{total}" was read as a row like any other. If it adds up the rest, delete it.', where)
    for column in table.columns:
        seen: dict[str, str] = {}
        for where, row in table.rows:
            cell = row[column]
            if (twin := seen.setdefault(cell.casefold().removesuffix("."), cell)) != cell:
                context.warn(f'"{cell}" and "{twin}" count as two values of "{column}". Spell them alike.', where)
                break


def _split(text: str, delimiter: str, path: Path) -> list[_Line]:
    lines = list(delimited_rows(io.StringIO(text), delimiter, path))
    if any(line.has_loose_quotes for line in lines):
        # One such row shows that the file never quotes, so the quotes of its other rows are text too.
        lines = [
            Line(number, line.split("\t")) for number, line in enumerate(text.removeprefix("sep=\t").split("\n"), 1)
        ]
    return [(line.number, cells) for line in lines if any(cells := [tidy(cell) for cell in line.cells])]


def _column_names(cells: list[str], where: Location) -> list[str]:
    """A column without a name, such as a data frame's index, stays "" and is not read."""
    names = [column_key(cell) for cell in cells]
    while names and not names[-1]:
        names.pop()
    for name, count in Counter(names).items():
        if name and count > 1:
            raise SuiteError(f'the column "{name}" appears twice. Rename one.', where)
    return names


def _row(names: list[str], cells: list[str], where: Location) -> dict[str, str]:
    if len(cells) < len(names) or any(cells[len(names) :]):
        raise ragged(cells, names, where)
    if [column_key(cell) for cell in cells[: len(names)]] == names:
        raise SuiteError("this row repeats the header", where, "Delete it.")
    return {name: cell for name, cell in zip(names, cells, strict=False) if name}
