"""The numbers behind a suite's plots. The templates draw them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from audit.errors import Location, SuiteError
from audit.gate.estimates import Estimator
from audit.gate.suite import resolve
from audit.probes.choice import PROBE, metrics
from audit.probes.choice.options import contest
from audit.probes.protocol import Query
from audit.record.definition import CheckSpec
from audit.record.results import CheckResult, SuiteInfo
from audit.record.row import Row
from audit.report import wording
from audit.report.axes import Axis
from audit.report.numbers import Scale, scale_of

_MOST_LABELS, _MOST_POINTS, _MOST_PLOTS = 16, 2000, 4


@dataclass(frozen=True)
class Grid:
    """A heat map. Each cell has its text and a shade from -1 to 1."""

    title: str
    note: str
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], tuple[str, float]]


@dataclass(frozen=True)
class Scatter:
    title: str
    note: str
    x: Axis
    y: Axis
    x_label: str
    y_label: str
    points: list[tuple[str, float, float]]
    named: list[tuple[str, float, float]]


def grids(suite: SuiteInfo, rows: Sequence[Row]) -> Iterator[Grid]:
    """For cases whose right answer is a member of the slot's set: what was chosen, and how well by form."""
    query = Query(suite, CheckSpec(metric="accuracy"), None)
    by_set: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        name = (row.slot or "").partition(".")[0]
        if (
            row.expected
            and name in row.labels
            and len(suite.sets[name].members) <= _MOST_LABELS
            and contest(row, query).wrong
        ):
            by_set[name].append(row)
    for name, own in by_set.items():
        chosen: dict[str, Counter[str]] = defaultdict(Counter)
        margins: dict[tuple[str, str], list[float]] = defaultdict(list)
        # The model chooses they, not Mx. Spellings of one pronoun (xe, xe-xir) stay apart.
        spoken = {
            one.id: one.forms("subject")[0]
            for one in suite.sets[name].members.values()
            if one.forms("subject") and not one.accepts and not one.id.startswith(one.forms("subject")[0])
        }
        for row in own:
            split, member = contest(row, query), row.labels[name]
            right = split.names[max(split.right, key=lambda forms: metrics.added(row.scores or {}, forms))]
            # A form that two members share goes under the one that was expected.
            several = suite.sets[name].members[member].accepts
            word = metrics.instead(row, query) or (right if several else member)
            chosen[member][spoken.get(word, word)] += 1
            margins[member, (row.slot or "").partition(".")[2]].append(metrics.margin(row, query))
        members = [member for member in suite.sets[name].members if member in chosen]
        options = [spoken.get(word, word) for word in contest(own[0], query).names.values()]
        options += [word for counts in chosen.values() for word in counts]
        columns = list(dict.fromkeys([*(member for member in members if member in options), *options]))
        shares = {(m, word): chosen[m][word] / chosen[m].total() for m in members for word in columns}
        yield Grid(
            f"The model's choice, by {name}",
            "Rows: what was expected. Columns: what was chosen.",
            members,
            columns,
            _rates(shares),
        )
        forms = list(dict.fromkeys(form for _, form in margins))
        if 1 < len(forms) <= _MOST_LABELS:
            accuracy = {key: fmean(value > 0 for value in values) for key, values in margins.items()}
            yield Grid(
                f"Accuracy by {name} and form",
                "How often the right word scored highest.",
                members,
                forms,
                _rates(accuracy),
            )
            means = {key: fmean(values) for key, values in margins.items()}
            widest = max(1.0, *map(abs, means.values()))
            cells = {key: (f"{value:+.1f}", value / widest) for key, value in means.items()}
            note = "In nats: the right word less the best wrong one. Below zero, a wrong one leads."
            yield Grid(f"Margin by {name} and form", note, members, forms, cells)


def _rates(rates: dict[tuple[str, str], float]) -> dict[tuple[str, str], tuple[str, float]]:
    return {key: (Scale("rate")(rate) if rate else "0", rate) for key, rate in rates.items()}


def scatters(suite: SuiteInfo, rows: Sequence[Row], results: Sequence[CheckResult]) -> Iterator[Scatter]:
    """One for each correlation: a point a member."""
    wanted = {
        one.id: one for one in [r for r in results if r.metric == "correlation" and r.value is not None][:_MOST_PLOTS]
    }
    if not wanted:
        return
    definition = suite.model_copy(update={"checks": {one.name: suite.checks[one.name] for one in wanted.values()}})
    try:
        checks = resolve(definition, PROBE, rows, lambda *_: Location(Path(suite.path)), lambda *_: None, wanted).checks
    except SuiteError:  # A partial run may lack cases that the filters name. Its numbers stand without a plot.
        return
    estimator = Estimator(definition, PROBE)
    for check in checks:
        name, _, field = (check.spec.with_ or "").partition(".")
        cases, query = [rows[at] for at in check.sides[0].cases], estimator.query(check, check.sides[0])
        shares: dict[tuple[str, float], list[float]] = defaultdict(list)
        for row, known in zip(cases, estimator.known(check, cases).tolist(), strict=True):
            shares[row.labels[name], known].append(metrics.share(row, query))
        points = [(member, known, fmean(values)) for (member, known), values in shares.items()]
        is_share = all(0 <= known <= 1 for _, known, _ in points)
        x = Axis.covering((known for _, known, _ in points), Scale("share" if is_share else "number"))
        y, result = Axis.covering([], Scale("share")), wanted[check.id]
        drawn = points[:: -(-len(points) // _MOST_POINTS)]
        note = f"One point a {name}{'' if drawn == points else f' ({len(drawn):,} of {len(points):,})'}."
        note += f" Correlation {scale_of(result)(result.value)}."
        y_label = f"the model's share for {' or '.join(check.sides[0].of or ['the right answer'])}"
        yield Scatter(
            wording.title(result),
            note,
            x,
            y,
            f"{field.replace('_', ' ')} of each {name}",
            y_label,
            drawn,
            _named(drawn, x, y),
        )


def _named(points: list[tuple[str, float, float]], x: Axis, y: Axis) -> list[tuple[str, float, float]]:
    """The points furthest from the diagonal whose labels do not collide."""
    named: list[tuple[str, float, float]] = []
    for point in sorted(points, key=lambda point: -abs(x.at(point[1]) - y.at(point[2])))[:40]:
        if all(
            abs(x.at(point[1]) - x.at(other[1])) > 45 or abs(y.at(point[2]) - y.at(other[2])) > 7 for other in named
        ):
            named.append(point)
    return named[:6]
