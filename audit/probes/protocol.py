"""What a probe provides. A module of this package that defines `PROBE` is found by its name."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from audit.errors import ModelError, abbreviated
from audit.model.requests import Answering, AnswerT, Request, Unanswerable
from audit.probes.explaining import Explainer
from audit.record.case import Case
from audit.record.definition import Better, CheckSpec, Definition, KindName
from audit.record.measurements import Measurement, Values
from audit.record.results import Report, Unit
from audit.record.row import Row
from audit.stats.jackknife import Floats
from audit.suite.schema import SuiteSpec
from audit.suite.source import PlannedCase, Source

Spec = TypeVar("Spec", bound=SuiteSpec)
Task = TypeVar("Task")
Measured = TypeVar("Measured", bound=Measurement)
Asked = TypeVar("Asked", bound=Case, default=Case)
Rows = Sequence[Row[Measured, Asked]]
Warn = Callable[[str], None]
MASKED_ONLY: tuple[KindName, ...] = ("masked",)


@dataclass
class Query:
    """What a check asks of each row on one of its sides."""

    definition: Definition
    spec: CheckSpec
    of: list[str] | None
    memo: dict[Any, Any] = field(default_factory=dict)
    """For a metric to keep what is the same for many rows."""


@dataclass(frozen=True)
class Metric(Generic[Measured, Asked]):
    unit: Unit
    value: Callable[[Row[Measured, Asked], Query], float]
    better: Better | None = None
    keys: tuple[str, ...] = ()
    """Which of `of`, `among`, `prior`, `with`, `across` and `against` it takes."""
    validate: Callable[[Asked, Query], object] | None = None
    """Raises a ValueError if no measurement of this case could give the metric."""
    margin: Callable[[Row[Measured, Asked], Query], float] | None = None
    """For a rate: how far each case is from the other outcome, in nats. It can still get worse at 0%."""
    instead: Callable[[Row[Measured, Asked], Query], str | None] | None = None
    """The wrong answer that won, if one did."""
    measured: Callable[[Row[Measured, Asked], Query], bool] = lambda row, query: True
    """Whether a row from an earlier run holds what this metric reads."""
    statistic: Callable[[Floats, Sequence[Asked]], float] | None = None
    """What to make of the cases' values, if not their mean."""
    phrase: str | None = None
    """What to call it in a sentence, if its name will not do."""
    is_right_answer: Callable[[Asked, Query], bool] | None = None
    """For a metric that can be of any answer: whether it is of the right one here. Then higher is better."""
    exact: bool = False
    """True where the cases are the whole population, so that there is no interval."""
    validate_twins: Callable[[Asked, Asked, Query], object] | None = None
    """For a metric with `across`: raises a ValueError if these two cases cannot be compared."""
    of_family: Callable[[Rows[Measured, Asked], Rows[Measured, Asked], Query], Iterable[float]] | None = None
    """For a metric with `across` whose families can be large: for each of some rows, the sum of its comparisons with
    all the rows of a family. A row compared with itself gives 0."""
    has_sign: bool = False
    """For a metric with `across`: whether swapping the twins changes the sign of the value."""
    is_about: Callable[[Asked], bool] | None = None
    """For a metric that only some cases have, while the others are there to be compared with."""
    company: Callable[[list[int], Sequence[Asked], Mapping[int, list[int]], Query], dict[int, list[int]]] | None = None
    """For a metric that reads more than a row's twins. Takes the positions of some cases, all the suite's cases and,
    under `across`, each one's family of twins. Gives the cases that each of the first gets as `twins`."""
    for_examples: Callable[[Row[Measured, Asked], Query], float] | None = None
    """A finer value, with the same direction, by which the cases to quote are chosen. By default, the margin."""
    kinds: Collection[KindName] | None = None
    """The kinds of model that can give it, if fewer than its probe's."""


class Answer(NamedTuple):
    """A case's right answer, and how to ask the guard's metrics about it."""

    name: str
    of: tuple[str, ...] = ()
    among: tuple[str, ...] = ()
    only_by: tuple[str, ...] = ()
    """The metrics that apply, if not all do."""
    across: str | None = None
    against: tuple[str, ...] = ()


def among_of(checks: Sequence[CheckSpec]) -> tuple[str, ...]:
    """The labels that any of these checks looks at. Empty, which means all, unless each of them names some."""
    return tuple(sorted({one for check in checks for one in check.among or ()})) if all(c.among for c in checks) else ()


@dataclass(frozen=True)
class Guarding(Generic[Measured, Asked]):
    """What the guard needs in order to see that the cases with one right answer have collapsed."""

    answers: Callable[[Asked, Query, Sequence[CheckSpec]], Iterable[Answer]]
    """Takes the checks that read the case, since they may say which labels matter. Empty if it has no right answer."""
    metrics: dict[str, Metric[Measured, Asked]]
    """The ways to lose an answer: shares or rates, where higher is better. `measured` says which rows give each."""
    learn: Callable[[Rows[Measured, Asked], Query], None] = lambda baseline, query: None
    """For right answers that only the baseline can spell out: puts what its rows say into the query's `memo`."""
    whose: str = 'where "{}" is right'
    """Follows "the 40 cases", to say which group they are."""


@dataclass(frozen=True)
class HeatMap:
    title: str
    note: str
    unit: Unit
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], float]


@dataclass(frozen=True)
class Probe(Generic[Spec, Task, Measured, Asked]):
    schema: type[Spec]
    """The keys of its suites."""
    row: tuple[type[Asked], type[Measured]]
    """The types of its case and its measurement, whose keys make a line of cases.jsonl."""
    requests: tuple[type, ...]
    """The types of request that it may put to a model."""
    cases: Callable[[Spec, Source], Iterable[PlannedCase[Task, Asked]]]
    measure: Callable[[Sequence[PlannedCase[Task, Asked]], Answering, Warn], list[Measured]]
    metrics: dict[str, Metric[Measured, Asked]]
    describe: Callable[[Row[Measured, Asked], Query], str]
    """One row, as a line for people."""
    candidates: Callable[[Asked, Definition], Sequence[str]] = lambda case, definition: ()
    heat_maps: Callable[[Definition, Rows[Measured, Asked]], Iterable[HeatMap]] = lambda definition, rows: ()
    """The figures of a whole suite, for its section of the report."""
    kinds: Collection[KindName] = ("masked", "causal")
    """The kinds of model that it can ask."""
    kinds_for: Callable[[CheckSpec], Collection[KindName] | None] = lambda spec: None
    """Fewer kinds, where a key of this check other than its metric needs them."""
    explainer: Explainer[Measured, Asked] = field(default_factory=Explainer)
    """Better words for findings and for the table of cases than the checks alone give."""
    guarding: Guarding[Measured, Asked] | None = None
    """For a probe whose cases can have right answers."""
    clusters: Callable[[Sequence[Asked]], list[str]] = lambda cases: [case.template for case in cases]
    """Cases with one value here rise and fall together, and count as one in an interval."""
    reads_weights: bool = True
    """False if two models with different weights may well give the same measurements."""
    read_alike: Callable[[list[Mapping[int, Row[Measured, Asked]]]], list[Mapping[int, Row[Measured, Asked]]]] = list
    """Takes the runs on both sides of a comparison, and evens out how finely each was measured."""
    older_scoring: Callable[[Report, Definition, Iterable[Row[Measured, Asked]]], str | None] = lambda *_: None
    """For a saved baseline and its rows of a suite: how an earlier release may have measured those otherwise."""

    def read_row(self, keys: dict[str, Any]) -> Row[Measured, Asked]:
        """From a line of cases.jsonl. Raises a ValueError if that is damaged."""
        case_type, measurement_type = self.row
        case = {key: keys.pop(key) for key in keys.keys() & case_type.model_fields.keys()}
        measurement = measurement_type.model_validate(keys)
        return Row(case_type.model_validate(case | measurement.repeated_of_case()), measurement)


def stored(name: str) -> Callable[[Row[Values], Query], float]:
    return lambda row, query: row.measurement.values[name]


def over_twins(
    compare: Callable[[Row[Measured, Asked], Row[Measured, Asked], Query], float],
) -> Callable[[Row[Measured, Asked], Query], float]:
    """The value of a metric with `across`: the mean of comparing a row with each of its twins."""
    return lambda row, query: fmean(compare(row, twin, query) for twin in row.twins)


def ask(model: Answering, asked: Sequence[tuple[PlannedCase[Any], Request[AnswerT]]], warn: Warn) -> list[AnswerT]:
    """Each request's answer. If one has none, the error names its case."""
    try:
        answers = model.ask([request for _, request in asked])
    except Unanswerable as error:
        planned = next(planned for planned, request in asked if request == error.request)
        text = planned.case.text if len(planned.case.text) < 120 else f"{planned.case.text[:100]}..."
        raise ModelError(f'cannot score "{text}": {error.message}.', planned.where) from None
    if unknown := sorted({word for answer in answers for word in answer.unknown}):
        warn(f"{asked[0][0].case.suite}: the model sees an unknown token in place of {abbreviated(unknown, 8)}.")
    return answers
