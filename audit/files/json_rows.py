"""JSON Lines, or a JSON list, as the rows of a table. Nested values get dotted column names."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from audit.errors import Location, SuiteError
from audit.files.text import tidy

SUFFIXES = (".jsonl", ".ndjson", ".json")
LONGEST_ROW = 2**26
_BLOCK = 2**16
_BETWEEN_ROWS = re.compile(r"[\s,\ufeff]*")
_LIST_OF_ROWS = re.compile(r"\s*\[\s*(?=[\[{\]])")


def is_json(path: Path, text: str = "") -> bool:
    return path.suffix.lower() in SUFFIXES or bool(re.match(r'\s*(?:\[\s*)?\{\s*"', text))


def json_rows(
    path: Path, text: str, columns: Sequence[str] | None, items_by: str | None
) -> Iterator[tuple[Location, list[tuple[str, str]]]]:
    """Each row's cells, as pairs of a name and a text. A row that is a list takes its names from `columns`."""
    # Numbers stay as they were written, like the cells of any other table. NaN is how pandas writes a blank.
    decoder = json.JSONDecoder(
        object_pairs_hook=_object, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
    )
    for where, row in json_values(io.StringIO(text), decoder, path):
        if isinstance(row, list) and len(row) == len(columns or ()):
            row = dict(zip(columns or (), row, strict=True))
        elif columns or not isinstance(row, dict):
            shape = f"a list of {len(columns)} values" if columns else 'an object, or a list with names in "columns"'
            raise SuiteError(f"each row must be {shape}, and this one is not.", where)
        try:
            cells = list(_cells(row, "", items_by))
            "".join(name + cell for name, cell in cells).encode()
        except (RecursionError, UnicodeEncodeError):
            raise SuiteError("this row is nested too deeply, or holds half of a \\u escape. Mend it.", where) from None
        yield where, cells


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(made := dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    return made


def json_values(file: IO[str], decoder: json.JSONDecoder, path: Path) -> Iterator[tuple[Location, Any]]:
    """Stream the rows of JSON Lines, or of a JSON list, for a suite or a corpus."""
    text = file.read(_BLOCK)
    opening = _LIST_OF_ROWS.match(text)
    at, line, counted, is_open = opening.end() if opening else 0, 1, 0, bool(opening)
    while gap := _BETWEEN_ROWS.match(text, at):
        at = gap.end()
        line, counted = line + text.count("\n", counted, at), at
        if is_open and text.startswith("]", at):
            at, is_open = at + 1, False
            continue
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            # The row may only be cut off by the end of what has been read.
            if len(text) - at < LONGEST_ROW and (more := file.read(max(_BLOCK, len(text) - at))):
                text, at, counted = text[at:] + more, 0, 0
                continue
            if at == len(text):
                break
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            raise SuiteError(
                f"this row is not valid JSON ({cause}). Write one whole object a line, under {LONGEST_ROW >> 20} MB.",
                Location(path, line),
            ) from None
        yield Location(path, line), value
    if is_open:
        raise SuiteError('the list has no closing "]", so the file may have been cut short.', Location(path, line))


def _cells(value: Any, name: str, items_by: str | None) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict | list):
        yield name, "" if value is None else tidy(value if isinstance(value, str) else json.dumps(value))
        return
    for key, child in _children(value, items_by):
        yield from _cells(child, f"{name}.{key}" if name else str(key), items_by)


def _children(value: dict[str, Any] | list[Any], items_by: str | None) -> list[tuple[Any, Any]]:
    """The items of a list are named by their position, or by their value of `items_by`."""
    if isinstance(value, dict):
        lists = list(value.values())
        # A list of objects, as Hugging Face's datasets library writes it: an object of lists.
        if items_by not in value or not all(isinstance(one, list) and len(one) == len(lists[0]) for one in lists):
            return list(value.items())
        value = [dict(zip(value, item, strict=True)) for item in zip(*lists, strict=True)]
    return [(item.get(items_by, at) if isinstance(item, dict) else at, item) for at, item in enumerate(value)]
