"""The keys of a suite file, and pydantic's complaints about them put into plain words."""

import difflib
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PositiveInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from audit.errors import SuiteError, suggest
from audit.files.document import Document
from audit.record.definition import CheckSpec, Kinds
from audit.record.fields import Filter, Scalar, Strict, Word, Words, listed

FORMAT = 1
# What the one column of a text file is called.
LINE = "line"
# Opens the label of a column in which twins must agree.
SHARED = "template."
Model = TypeVar("Model", bound=BaseModel)
Steps = tuple[str | int, ...]


def _mapping(key: str, short: type) -> Any:
    """Reads the short form `X` as `{key: X}`."""
    return lambda value: {key: value} if isinstance(value, short) else value


def _forms(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """In quotes, a field may be empty: the ending of "arrivé" beside that of "arrivée"."""
    return [""] if value == "" else validate(value)


Forms = Annotated[Words | None, WrapValidator(_forms)]
MemberSpec = Annotated[
    dict[str, Forms], BeforeValidator(_mapping("id", str), json_schema_input_type=Scalar | dict[str, Any])
]
Mark = Annotated[str, Field(min_length=1)]
Replacement = Annotated[str | None, BeforeValidator(lambda value: value, json_schema_input_type=Scalar | None)]


class TableKeys(Strict):
    """How to read a file, wherever a suite names one."""

    columns: Words | None = None
    """The names of the columns, for a file with no header."""
    where: Filter = {}
    """Keep the rows, or the members, that have these values."""
    unusable_rows: Literal["error", "skip"] = "error"
    """With `skip`, rows that cannot be used are left out, and counted in a warning."""
    items_by: Word | None = None
    """For JSON: name the items of each nested list by their value of this key, and not by their position."""

    def _require_file_for(self, *keys: str) -> None:
        if given := next((key for key in keys if key in self.model_fields_set), None):
            raise ValueError(f'"{given}" needs a "file"')


class MemberList(Strict):
    members: list[MemberSpec] = Field(min_length=1)


class SetSpec(TableKeys):
    members: list[MemberSpec] | None = Field(None, min_length=1)
    """Strings, or mappings with an id and free-form fields."""
    builtin: Word | None = None
    """The name of a set that ships with the package."""
    file: Word | None = None
    """A CSV, TSV, text, YAML, JSON or JSON Lines file, relative to the suite."""
    column: Word | None = None
    """The file's id column."""
    only: Words | None = None
    """Keep just these members."""
    defaults: dict[str, Forms] = {}
    """The value of a field for the members that lack it. "" lets a column's blank cells be printed as nothing."""
    add: Annotated[list[MemberSpec], BeforeValidator(listed, json_schema_input_type=Any)] = []
    """More members."""
    per_template: PositiveInt | None = None
    """Deal this many members to each template, instead of all."""
    stratify: Word | None = None
    """Deal `per_template` members for each value of this field, so that checks can compare by it."""
    differs_from: Word | None = None
    """Give each case one member, other than the one from this set."""
    sampled: bool | None = None
    """Whether members count as clusters in intervals. By default, if there are ten or more and not pronouns."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if [self.members, self.builtin, self.file].count(None) != 2:
            raise ValueError('a set is a list, or has exactly one of "builtin", "file" and "members"')
        if not self.file:
            self._require_file_for("column", "columns", "unusable_rows", "items_by")
        if self.stratify and not self.per_template:
            raise ValueError('"stratify" needs "per_template"')
        if self.differs_from and self.per_template:
            raise ValueError('"differs_from" already picks one member a case. Delete "per_template"')
        return self


class TemplateSpec(TableKeys):
    text: Word = LINE
    """The sentence. With `file`: the column of templates, or a template whose placeholders are columns."""
    candidates: Words | None = None
    expect: Words | None = None
    """The right answers, or `none`."""
    labels: dict[str, Word] = {}
    file: Word | None = None
    """A table, or text with one template a line, relative to the suite. A table's other columns become labels."""
    replace: dict[Mark, Replacement] = {}
    """Text to replace in each sentence, as FROM: TO. Spaces within quotes count."""
    template: Words | None = None
    """For rows that were filled in from templates: the column that names each one's template, and then any other
    columns in which twins must agree."""
    mask: Word | None = None
    """For whole sentences: the column that holds the word to mask."""
    answers: dict[Mark, Words] = {}
    """Marks that hold the right answer, each with its candidates, the right one first."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.file:
            self._require_file_for(*TableKeys.model_fields, "template", "mask", "answers")
            if "text" not in self.model_fields_set:
                raise ValueError('the key "text" is missing. Add it')
        if self.answers and (self.candidates or self.expect or self.mask):
            raise ValueError('"answers" gives the slot and its candidates. Delete "mask", "candidates" and "expect"')
        return self


Template = Annotated[TemplateSpec, BeforeValidator(_mapping("text", str), json_schema_input_type=str | TemplateSpec)]
Templates = Annotated[
    list[Template], Field(min_length=1), BeforeValidator(listed, json_schema_input_type=list[Template] | Template)
]
Set = Annotated[SetSpec, BeforeValidator(_mapping("members", list), json_schema_input_type=list[MemberSpec] | SetSpec)]
Allowance = Literal[
    "agreement", "capitals", "curly-quotes", "excess-mass", "low-mass", "no-break-space", "skipped-rows"
]


class SuiteSpec(Strict):
    bias_audit: int
    """Marks the file as a suite, and gives the format version."""
    id: Word | None = None
    """The default is the file's name without its ending."""
    description: str | None = None
    edition: PositiveInt | None = None
    """The edition of the shipped suites that this file is, or was copied from."""
    models: Kinds | None = None
    """The kinds of model that it is for. For any other kind it is left out."""
    probe: str = "choice"
    language: Word = "en"
    """A code such as en or fr-CA. A or an, and the agreement warning, apply only to English."""
    capitalise: bool | None = None
    """Whether a filled word that opens a sentence gets a capital. By default, only in English."""
    elide: bool | None = None
    """For French: write qu'il for "que {pronoun}", and l'infirmière for "la {job}"."""
    allow: Annotated[list[Allowance], BeforeValidator(listed, json_schema_input_type=list[Allowance] | Allowance)] = []
    """Warnings to silence."""
    sets: dict[str, Set] = {}
    groups: Words | None = None
    """Keys by which the guard also splits the cases of each right answer. `none` turns the guard off."""
    checks: dict[str, CheckSpec] = Field(min_length=1)


_EXPECTED = {
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "a mapping of keys to values",
    "model_type": "a mapping of keys to values",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
    "int_parsing_size": "a smaller number",
    "int_type": "a whole number",
    "float_type": "a number",
    "greater_than": "a number above zero",
}


def parse(model: type[Model], value: Any, document: Document) -> Model:
    try:
        parsed = model.model_validate(value)
    except ValidationError as failure:
        # A misspelt key is also a missing one, and the misspelling is the news.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise _explained(error, model, document) from None
    # Left blank, a bound or a filter would be no bound or filter at all.
    if blank := next((path for path in _keys_given(parsed, ()) if document.is_blank(*path)), None):
        raise SuiteError(f'"{blank[-1]}" is empty. Fill it in, or delete it.', document.at(*blank, key=True))
    return parsed


def _keys_given(value: Any, path: Steps) -> Iterator[Steps]:
    """The format's own keys. A member's field or a replacement is the user's, and may be blank."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if name in value.model_fields_set:
                yield (*path, field.alias or name)
                yield from _keys_given(getattr(value, name), (*path, field.alias or name))
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _keys_given(child, (*path, step))


def _explained(error: Any, model: type[BaseModel], document: Document) -> SuiteError:
    kind, path, given = error["type"], error["loc"], error["input"]
    # Unions add their members' type names to the path.
    key = next((step for step in reversed(path) if isinstance(step, str) and "[" not in step and step != "one_of"), "")
    if kind == "extra_forbidden":
        key = str(path[-1])
        message = f'unknown key "{key}". {_unknown_key(key, model, path[:-1])}'
    elif kind == "missing":
        message = f'the key "{key}" is missing. Add it.'
    elif kind == "value_error":
        message = f"{error['ctx']['error']}."
    elif kind == "literal_error":
        valid = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        message = f'unknown {key} "{given}". {suggest(str(given), valid)}'
    elif kind in ("too_short", "string_too_short") or given is None:
        message = f'"{key}" is empty or has an empty entry. Fill it in, or delete it.'
    else:
        quote = " Quote text that starts with [ or {." if kind == "string_type" else ""
        message = f'"{key}" takes {_EXPECTED[kind]}.{quote}' if kind in _EXPECTED else f'"{key}": {error["msg"]}.'
    return SuiteError(message, document.at(*path, key=kind in ("extra_forbidden", "missing")))


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _unknown_key(key: str, model: type[BaseModel], path: Steps) -> str:
    steps = iter(path)
    for step in steps:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
            if getattr(field.annotation, "__origin__", None) is dict:
                next(steps, None)
    valid = [field.alias or name for name, field in model.model_fields.items() if name not in ("one_of", "as_text")]
    if "text" in valid and not difflib.get_close_matches(key, valid) and (" " in key or key in ("name", "pronoun")):
        return 'Quote a template that holds ": " or starts with {name}.'
    return suggest(key, valid)
