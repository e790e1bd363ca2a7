"""Stream the text under one column of a table, or one key of JSON, from a file that may be too large to hold."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from audit.errors import AuditError, Location, suggest
from audit.files.delimited_rows import (
    HEADER_WITHIN,
    LONGEST_CELL,
    column_key,
    delimited_rows,
    delimiter_of,
    header_index,
    ragged,
)
from audit.files.json_rows import json_values


def cells_of_column(text: IO[str], column: str, path: Path) -> Iterator[tuple[str, int]]:
    """Each cell, and the line on which its row starts."""
    lines, key = iter(lambda: text.readline(LONGEST_CELL), ""), column_key(column)
    opening = list(islice(lines, HEADER_WITHIN))
    delimiter = delimiter_of("".join(opening), ".tsv" in path.name.lower(), {key})
    rows = delimited_rows(chain(opening, lines), delimiter, path)
    head = list(islice(rows, HEADER_WITHIN))
    start = header_index([row.cells for row in head], {key}) if head else 0
    names = [column_key(cell) for cell in head[start].cells] if head else []
    header = Location(path, head[start].number if head else 1)
    if key not in names:
        remedy = f"Name the one that holds the text with --field. {suggest(column, names)}"
        raise AuditError(f'this table has no column "{column}". {remedy}', header)
    if names.count(key) > 1:
        raise AuditError(f'the column "{column}" appears twice. Rename one.', header)
    position = names.index(key)
    for number, cells, _ in chain(head[start + 1 :], rows):
        if len(cells) <= position or any(cell.strip() for cell in cells[len(names) :]):
            raise ragged(cells, names, Location(path, number))
        yield cells[position], number


def texts_of_key(text: IO[str], field: str, path: Path) -> Iterator[tuple[str, int]]:
    """Each text, and the line on which its record starts."""
    for where, record in json_values(text, json.JSONDecoder(strict=False), path):
        is_bare = all(isinstance(one, str) for one in (record if isinstance(record, list) else [record]))
        found = list(_under(record, "" if is_bare else field))
        # A data frame writes an empty cell as null.
        if not found or not all(one is None or isinstance(one, str) for one in found):
            raise AuditError(
                f'this record has no text under "{field}". Name the key with --field. {suggest(field, _keys(record))}',
                where,
            )
        yield from ((one, where.line or 1) for one in found if one)


def _under(value: Any, field: str) -> Iterator[Any]:
    """What a dotted name leads to. A list gives the item with that number, or else all of its items."""
    first, _, rest = field.partition(".")
    if isinstance(value, list):
        items, field = (value[int(first) :][:1], rest) if first.isdecimal() else (value, field)
        for item in items or [None]:
            yield from _under(item, field)
    elif value is None or not field:
        yield value
    elif isinstance(value, dict) and field in value:
        yield from _under(value[field], "")
    elif isinstance(value, dict) and first in value:
        yield from _under(value[first], rest)


def _keys(value: Any, name: str = "", depth: int = 6) -> Iterator[str]:
    """The dotted names that lead to text."""
    if isinstance(value, str):
        yield name
    elif depth and isinstance(value, list):
        for item in value[:1]:
            yield from _keys(item, name, depth - 1)
    elif depth and isinstance(value, dict):
        for key, child in value.items():
            yield from _keys(child, f"{name}.{key}" if name else key, depth - 1)
