"""The text and the labels of each template: one written in the suite, or a row of a file."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from audit.errors import Location, SuiteError
from audit.files import json_rows
from audit.files.document import Document
from audit.files.left_out import ALLOWANCE, LeftOut
from audit.files.table import Table, column_key
from audit.files.text import LoadContext, read_text, tidy
from audit.suite.schema import LINE, SHARED, Steps, TemplateSpec
from audit.suite.tables import named_table, rows_where

_SLOT = re.compile(r"\[MASK[\]:]|<mask>")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_NUMBERED = re.compile(r"([0-9]{1,9})[.)]?\s+(\S.*)")


class Draft(NamedTuple):
    """A template that has not been parsed yet. Its marks have been replaced."""

    text: str
    labels: dict[str, str]
    where: Location
    column: str | None = None
    """The column that was read as a template, with its braces as placeholders."""
    origin: str | None = None
    """What the row has in the column that names its template."""
    answers: list[str] | None = None
    """The candidates of the mark that became its slot, the right one first."""


class _Marks:
    """The `replace` of one template or file, which remembers the marks that it has met."""

    def __init__(self, changes: Mapping[str, str | None], require_short: Callable[[str, Location], None]) -> None:
        self.changes, self.unmet, self.require_short = changes, dict.fromkeys(changes), require_short
        # In one pass, the longest mark first, so that nothing is replaced twice.
        marks = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
        self.pattern = re.compile(f"({marks or '(?!)'})")

    def replaced(self, text: str, where: Location, keep_braces: bool = False) -> str:
        self.require_short(text, where)
        self.unmet = {mark: None for mark in self.unmet if mark not in text}
        pieces = self.pattern.split(text)
        if keep_braces:
            pieces[::2] = (piece.replace("{", "{{").replace("}", "}}") for piece in pieces[::2])
        pieces[1::2] = (self.changes[mark] or "" for mark in pieces[1::2])
        return "".join(pieces)


def drafts_of(
    spec: TemplateSpec,
    document: Document,
    steps: Steps,
    left_out: LeftOut,
    require_short: Callable[[str, Location], None],
) -> Iterator[Draft]:
    marks = _Marks(spec.replace | {mark: words[0] for mark, words in spec.answers.items()}, require_short)
    if spec.file:
        yield from _rows(spec, spec.file, document, steps, left_out, marks)
    else:
        where = document.at(*steps, "text")
        yield Draft(marks.replaced(spec.text, where), spec.labels, where)
    for mark in (mark for mark in marks.unmet if mark not in spec.answers):
        at = document.at(*steps, "replace", mark, key=True)
        left_out.context.warn(f'no sentence holds "{mark}". Correct it, or delete it.', at)


def _rows(
    spec: TemplateSpec, file: str, document: Document, steps: Steps, left_out: LeftOut, marks: _Marks
) -> Iterator[Draft]:
    named = [match[1].strip() for match in _PLACEHOLDER.finditer(spec.text) if match[1]]
    is_list = not spec.columns and not file.lower().endswith((".csv", ".tsv", *json_rows.SUFFIXES))
    has_lines = is_list and ("text" not in spec.model_fields_set or LINE in named)
    if has_lines:
        table = _lines(file, document, steps, left_out.context)
    else:
        table = named_table(file, spec, [spec.text, *named], document, steps, left_out)
        if "text" not in spec.model_fields_set:
            raise SuiteError(
                'the key "text" is missing. Name the column that holds the sentences.', document.at(*steps)
            )
    is_column = not named or column_key(spec.text) in table.columns
    column = table.column(spec.text, document.at(*steps, "text")) if is_column else None
    used = [column] if column else [key for key in map(column_key, named) if key in table.columns]
    if not used:
        table.column(named[0], document.at(*steps, "text"))
    origins = [table.column(name, document.at(*steps, "template")) for name in spec.template or ()]
    masked = table.column(spec.mask, document.at(*steps, "mask")) if spec.mask else None
    if not column and (masked or spec.answers):
        raise SuiteError('"mask" and "answers" need "text" to name a column.', document.at(*steps, "text"))
    table = rows_where(table, spec, document, steps)
    if not origins:
        _warn_of_shared_templates(table, used, document.at(*steps, "file"), left_out.context)
    for where, row in table.rows:
        if not any(row[key] for key in used):
            left_out.blank(f'this row has nothing in the column "{used[0]}"', where)
            continue
        labels, answers = {f"{SHARED}{key}": row[key] for key in origins[1:]}, None
        if column and masked and row[masked]:
            word = rf"(?i)(?<!\w){re.escape(row[masked])}(?!\w)"
            row = row | {column: re.sub(word, "[MASK]", row[column], count=1)}
        text, spent = (marks.replaced(row[column], where), used) if column else _built(spec.text, row, marks, where)
        if column and (met := [mark for mark in marks.pattern.finditer(row[column]) if mark[0] in spec.answers]):
            answers, sides = spec.answers[met[0][0]], (row[column][: met[0].start()], row[column][met[0].end() :])
            labels |= {"answer": answers[0], "answer_shown": "yes" if met[1:] else "no"}
            text = "[MASK]".join(marks.replaced(side, where) for side in sides)
        if has_lines and re.search(r"\[(?!MASK[\]:])[^\[\]]+\]", text):
            left_out.context.warn(
                'lines of this file keep words in square brackets, which the model will read. To drop them, add "[": '
                '"" and "]": "" to "replace".',
                document.at(*steps, "file"),
            )
        labels = {key: cell for key, cell in row.items() if key not in spent} | labels | spec.labels
        yield Draft(text, labels, where, column, row[origins[0]] if origins else None, answers)


def _warn_of_shared_templates(table: Table, used: list[str], where: Location, context: LoadContext) -> None:
    """Rows of one template rise and fall together, so counting them as independent gives too narrow an interval."""
    sentences = {tuple(row[key] for key in used) for _, row in table.rows}
    for column in table.columns:
        values = {row[column] for _, row in table.rows} - {""}
        if (
            re.search(r"(?<![a-z])templ(ate)?s?(?![a-z])", column)
            and column not in used
            and 0 < len(values) < len(sentences)
        ):
            context.warn(
                f'each row counts as a template of its own, though rows share their "{column}", so intervals may be '
                f'far too narrow. Add "template: {column}" or, if the rows are independent, "template: {used[0]}".',
                where,
            )
            return


def _built(text: str, row: dict[str, str], marks: _Marks, where: Location) -> tuple[str, list[str]]:
    """A template around a row's cells, and the column that gave its slot, which is no label.

    A cell with a slot or a mark is written into the template. The others stay placeholders.
    """
    spent = []

    def written_in(placeholder: re.Match[str]) -> str:
        cell = row.get(key := column_key(placeholder[1] or ""), "")
        if not (_SLOT.search(cell) or marks.pattern.search(cell)):
            return placeholder[0]
        cell = marks.replaced(cell, where, keep_braces=True)
        if _SLOT.search(cell):
            spent.append(key)
        return cell

    return _PLACEHOLDER.sub(written_in, text), spent


def _lines(file: str, document: Document, steps: Steps, context: LoadContext) -> Table:
    """A text file as a table of one column."""
    path = document.path.parent / file
    lines = enumerate(map(tidy, read_text(path, context, document.at(*steps, "file")).split("\n")), 1)
    kept = [(Location(path, number), line) for number, line in lines if line and not re.match(r"#(\s|$)", line)]
    if not kept:
        raise SuiteError("the file is empty. Write one template a line.", Location(path))
    numbered = [match for _, line in kept if (match := _NUMBERED.fullmatch(line))]
    counts_up = all(int(later[1]) > int(one[1]) for one, later in itertools.pairwise(numbered))
    if len(numbered) == len(kept) > 1 and counts_up:
        message = f"the numbers that open the lines were left out. If that is right, add allow: [{ALLOWANCE}]."
        context.warn(message, kept[0][0], ALLOWANCE)
        kept = [(where, match[2]) for (where, _), match in zip(kept, numbered, strict=True)]
    return Table(Location(path), [LINE], [(where, {LINE: line}) for where, line in kept])
