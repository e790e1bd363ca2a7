"""What a suite declares about its sets and checks. Reports store it, so that they can be judged again offline."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from audit.files.table import column_key
from audit.record.fields import Filter, Number, Strict, Word, Words, listed, number

# A served model is of the kind "chat". Under `models`, that name also stands for a causal model with a chat template.
KindName = Literal["masked", "causal", "classifier", "tagger", "seq2seq", "embedder", "reranker", "chat"]
Kinds = Annotated[
    list[KindName], Field(min_length=1), BeforeValidator(listed, json_schema_input_type=list[KindName] | KindName)
]


def are_comparable(kind: KindName, other: KindName) -> bool:
    """Of search models only the order of documents is judged, and of chat models the reply, whatever gave it."""
    return kind == other or {kind, other} in ({"embedder", "reranker"}, {"causal", "chat"})


class Member(Strict):
    id: str
    fields: dict[str, list[str]] = {}
    """A field may have several right forms; the first is the one printed."""
    accepts: list["Member"] = []
    """For a person with several sets of pronouns, each of those sets."""

    def forms(self, field: str) -> list[str]:
        if field == "id":
            return [self.id]
        return self.fields.get(field) or self.fields.get(column_key(field), [])


class MemberSet(Strict):
    members: dict[str, Member]
    sampled: bool = False
    """Whether the members stand for a larger population, and so count as clusters in an interval."""
    per_template: int | None = None
    stratify: str | None = None
    differs_from: str | None = None


class Near(Strict):
    near: Number


def _better(value: Any) -> Any:
    if isinstance(value, dict) and set(value) == {"near"} and value["near"] is not None:
        return value
    if value not in ("higher", "lower", None) and not isinstance(value, Near):
        raise ValueError('"better" takes higher, lower or {near: NUMBER}')
    return value


def _control(value: Any) -> Any:
    try:
        return value if value == "ability" else _BOOLEAN.validate_python(value)
    except ValueError:
        raise ValueError('"control" takes true or false, or ability') from None


def _number_or_none(value: Any) -> Any:
    return value if value == "none" else number(value)


_BOOLEAN = TypeAdapter(bool)
Better = Literal["higher", "lower"] | Near
# YAML's scalars reach us as text, so without this "waive: false" would be a waiver whose reason is "false".
_NOT_REASONS = {"true", "false", "yes", "no", "y", "n", "on", "off", "null", "none", "~", "0", "1"}


class CheckSpec(Strict):
    metric: Word
    """What to measure on each case."""
    title: Word | None = None
    """What it measures, in plain words. Under `by` or `worst`, {group} stands for the group."""
    finding: Word | None = None
    """The sentence that reports lead with if it misses its bound. It may hold {value}, {rest} and {group}."""
    detail: bool = False
    """It explains and never gates."""
    models: Kinds | None = None
    """The kinds of model that it is for. For any other kind it is left out."""
    of: Words | None = None
    """A candidate, a set member, a placeholder or a list of them. The default is the right answer."""
    among: Words | None = None
    """The field of competitors: `candidates` (the default), `vocabulary`, or a list of some candidates."""
    prior: Word | None = None
    """For association: the set that is masked to get the prior."""
    with_: Word | None = Field(None, alias="with")
    """For correlation: the SET.FIELD to correlate the share with."""
    across: Word | None = None
    """For a metric that compares twins: the set in which the two cases differ."""
    against: Words | None = None
    """The members of that set that the others are compared with. The default is every other member."""
    where: Filter = {}
    """Keep the cases whose sets, dotted fields and labels have these values."""
    by: Words | None = None
    """Make one check for each group of these keys."""
    worst: Words | None = None
    """Judge each group of these keys on its own, and report the one that fares worst."""
    aggregate: Literal["mean", "min", "max"] = "mean"
    minus: Filter | None = None
    """Subtract the paired cases that match `where` with these keys replaced."""
    spread: Word | None = None
    """Take the highest group of this key less the lowest."""
    min: Number = None
    max: Number = None
    confident: bool = False
    """Require the whole interval, not just the value, to lie within the bounds."""
    control: Annotated[bool | Literal["ability"], BeforeValidator(_control)] = False
    """A check that any sound model passes; or, with `ability`, a skill that the suite needs and a model may lack."""
    why: str | None = None
    """The reason for the bound, shown with a failure."""
    waive: Word | dict[str, Word] | None = None
    """A reason to excuse a missed bound, or one for each group. It never excuses a regression."""
    better: Annotated[Better | None, BeforeValidator(_better)] = None
    """The direction that counts as an improvement on a baseline."""
    tolerance: Number = None
    """The largest move from the baseline that does not count."""
    margin_tolerance: Annotated[
        float | Literal["none"] | None, BeforeValidator(_number_or_none, json_schema_input_type=float | str | None)
    ] = None
    """For accuracy: the tolerance, in nats, of the margin that is compared along with it, or `none` to leave it out."""

    def waiver_of(self, group: str | None) -> str | None:
        return self.waive.get(group or "") if isinstance(self.waive, dict) else self.waive

    @property
    def bounded(self) -> bool:
        return self.min is not None or self.max is not None

    @property
    def direction_of_bounds(self) -> Better | None:
        if self.min is not None and self.max is not None:
            return Near(near=(self.min + self.max) / 2)
        return "higher" if self.min is not None else "lower" if self.max is not None else None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        reasons = self.waive.values() if isinstance(self.waive, dict) else [self.waive or ""]
        tolerances = (self.tolerance, self.margin_tolerance)
        mistakes = (
            (
                any(reason.lower() in _NOT_REASONS for reason in reasons),
                '"waive" takes the reason for excusing the bound. Write one, or delete the key',
            ),
            (self.min is not None and self.max is not None and self.min > self.max, "min is above max. Swap them"),
            (any(isinstance(one, float) and one < 0 for one in tolerances), "a tolerance cannot be negative"),
            (self.detail and self.bounded, 'a detail never gates, so it takes no bound. Delete "detail" or the bound'),
            (_unknown_placeholders(self.title, "group"), "the only placeholder that a title takes is {group}"),
            (
                _unknown_placeholders(self.finding, "group", "value", "rest"),
                "the only placeholders that a finding takes are {value}, {rest} and {group}",
            ),
            (self.control and not self.bounded, "a control needs a bound. Add min or max"),
            (self.confident and not self.bounded, '"confident" needs a bound. Add min or max'),
            (self.waive and not self.bounded, '"waive" excuses a bound, and this check has none'),
            (self.waive and self.control, "a control cannot be waived: without it the suite shows nothing"),
            (set(self.by or ()) & set(self.worst or ()), 'a key is under both "by" and "worst". Delete one'),
            (self.minus == {}, '"minus" needs a filter, as in minus: {pronoun: he}'),
            (self.minus and self.spread, 'a check takes "minus" or "spread", not both'),
            (self.aggregate != "mean" and self.spread, '"spread" compares means. Delete "aggregate"'),
        )
        for wrong, message in mistakes:
            if wrong:
                raise ValueError(message)
        return self


def _unknown_placeholders(text: str | None, *known: str) -> set[str]:
    return set(re.findall(r"\{([\w.]+)\}", text or "")) - set(known)


class Definition(Strict):
    id: str
    path: str
    probe: str
    description: str = ""
    edition: int | None = None
    """The edition of the shipped suites that it is, or was copied from. The first did not say."""
    digest: str
    """A hash of the suite's cases, sets and checks."""
    sets: dict[str, MemberSet] = {}
    checks: dict[str, CheckSpec]
    groups: list[str] | None = None
    """The keys by which the guard splits its groups, or just `none` if the guard is off."""
    lines: dict[str, int] = {}
    """The line on which each check starts."""
