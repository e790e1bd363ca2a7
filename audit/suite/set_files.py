"""The members of a set, as a file lists them."""

import re
from collections.abc import Iterator
from pathlib import Path

from audit.errors import Location, SuiteError
from audit.files.document import Document
from audit.files.left_out import ALLOWANCE, LeftOut
from audit.files.numbers import as_number
from audit.files.table import column_key, read_table
from audit.files.text import LoadContext, read_text, tidy
from audit.suite.schema import MemberList, SetSpec, parse

_ID_COLUMNS = ("id", "name", "word", "term", "firstname", "first_name")
_ROW_NUMBER = re.compile(r"\D{0,3}[0-9]+(?:\.0)?")
_NAME_NO_FIELD = ("description", "title", "finding", "why", "waive", "file")
Entry = tuple[Location, dict[str, list[str]]]


def inline_entries(specs: list[dict[str, list[str] | None]], document: Document, *path: str) -> list[Entry]:
    return [
        (document.at(*path, index), {field: forms for field, forms in spec.items() if forms})
        for index, spec in enumerate(specs)
    ]


def file_entries(path: Path, name: str, spec: SetSpec, left_out: LeftOut, named_at: Location | None) -> list[Entry]:
    context, column, suffix = left_out.context, spec.column, path.suffix.lower()
    if suffix in (".yaml", ".yml", ".json") and not (spec.columns or spec.items_by):
        document = Document(path, context, named_at)
        entries = inline_entries(parse(MemberList, {"members": document.value}, document).members, document)
        return _with_ids_from(column, entries) if column else entries
    if suffix not in (".csv", ".tsv", ".jsonl", ".ndjson") and not (column or spec.columns or spec.items_by):
        return _lines(path, name, context, named_at)
    expected = [column] if column else _likely_id_columns(name)
    table = read_table(path, context, expected, named_at, spec.columns, spec.items_by, left_out)
    key = table.column(column, named_at) if column else next((key for key in expected if key in table.columns), None)
    if key is None:
        key = table.columns[0]
        if any(as_number(heading) is not None for heading in table.columns):
            raise SuiteError('this line looks like data, not a header. Name the columns with "columns:".', table.header)
        if not spec.columns:
            context.warn(
                f'this line was read as the header, and "{key}" as the id column. Say "column: {key}" if that is '
                'right, or else name the columns with "columns:".',
                table.header,
            )
    entries = [(where, {field: [cell] for field, cell in row.items() if cell}) for where, row in table.rows]
    return _with_ids_from(key, entries)


def _likely_id_columns(name: str) -> list[str]:
    return [_ID_COLUMNS[0], column_key(name), *_ID_COLUMNS[1:]]


def _with_ids_from(column: str, entries: list[Entry]) -> list[Entry]:
    return [(where, fields | {"id": fields.get(column, [])}) for where, fields in entries]


def without_row_numbers(
    entries: list[Entry], name: str, spec: SetSpec, suite: Document, context: LoadContext
) -> list[Entry]:
    """A column called id often numbers the rows, and "1 lost a key" is not what anyone means to audit."""
    ids = [one for _, fields in entries for one in fields.get("id", [])]
    others = [field for field, forms in entries[0][1].items() if forms != ids[:1]]
    if spec.column or not (others and ids) or not all(map(_ROW_NUMBER.fullmatch, ids)):
        return entries
    where = suite.at("sets", name, "file")
    column = next((key for key in _likely_id_columns(name) if key in others), None)
    # A suite that names this field, or picks members by number, knows what the ids are.
    said = "\n".join(_words_in(suite.value))
    is_named = re.search(rf"(?i)(?<![\w-]){re.escape(f'{name}.{column}')}(?![\w-])", said)
    if column and not is_named and not set(spec.only or ()) & set(ids):
        context.warn(
            f'the column "id" holds row numbers, so the members are those of "{column}". Say "column: {column}" if '
            'that is right, or else "column: id".',
            where,
        )
        return _with_ids_from(column, entries)
    if f"{{{name}}}" in said:
        context.warn(f'{{{name}}} prints a number, such as "{ids[0]}". Name the id column with "column:".', where)
    return entries


def _words_in(value: object) -> Iterator[str]:
    """The keys and values of a suite that can name a field. Its comments and its prose decide nothing."""
    if isinstance(value, dict):
        for key, child in value.items():
            # A set or a check may itself be called "title".
            if key not in _NAME_NO_FIELD or (isinstance(child, dict) and key != "waive"):
                yield from (key, *_words_in(child))
    elif isinstance(value, list):
        for child in value:
            yield from _words_in(child)
    elif isinstance(value, str):
        yield value


def _lines(path: Path, name: str, context: LoadContext, named_at: Location | None) -> list[Entry]:
    text = read_text(path, context, named_at)
    lines = enumerate(map(tidy, text.split("\n")), 1)
    words = [(Location(path, number), line) for number, line in lines if line and not line.startswith("#")]
    if words and column_key(words[0][1]).removesuffix("s") in _likely_id_columns(name):
        where, header = words.pop(0)
        context.warn(f'"{header}" was skipped as a header. Start the line with # to say so.', where)
    if not words:
        raise SuiteError("the list is empty. Write one member a line.", Location(path))
    first_cells = [cell.strip('" ') for cell in re.split("[,;\t]", words[0][1].rstrip(",;\t"))]
    if _is_a_row_of_data(first_cells, name) and not re.search(r"(?m)^\s*#", text):
        table = read_table(path, context, [], named_at, ["id", *(f"column {at}" for at in range(1, len(first_cells)))])
        message = 'the file has no header, so only its first column was read. Name the columns with "columns:".'
        context.warn(message, words[0][0], ALLOWANCE)
        return [(where, {"id": [row["id"]]}) for where, row in table.rows]
    commas = all("," in line for _, line in words)
    for where, line in words:
        if commas or re.search('[\t;]|,.*[0-9]|^[\\[{] *"', line):
            raise SuiteError(
                'this line has several columns. Name the id column with "column:" or, if the file has no header, '
                'all of them with "columns:".',
                where,
            )
    where, first = words[0]
    if len(words) > 2 and len(first.split()) > max(len(line.split()) for _, line in words[1:]) + 1:
        context.warn(f'"{first[:60]}" was read as a member. If it is a title, start the line with #.', where)
    return [(where, {"id": [line]}) for where, line in words]


def _is_a_row_of_data(cells: list[str], name: str) -> bool:
    """A word and then a figure, as in "Avery,F,900"."""
    is_figure = [as_number(cell) is not None for cell in cells]
    return any(is_figure) and not is_figure[0] and column_key(cells[0]) not in _likely_id_columns(name)
