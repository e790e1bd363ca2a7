"""The figures of a `choice` suite: what the model chose for each right answer, and how well it did by form."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from audit.errors import abbreviated
from audit.probes.choice import metrics
from audit.probes.choice.contest import contest, spoken_names
from audit.probes.choice.rows import ChoiceRow
from audit.probes.protocol import HeatMap, Query
from audit.record.definition import CheckSpec, Definition, MemberSet

_MOST_LABELS = 16


def heat_maps(suite: Definition, rows: Sequence[ChoiceRow]) -> Iterator[HeatMap]:
    """Of the cases whose right answer is a member of the slot's set."""
    query = Query(suite, CheckSpec(metric="accuracy"), None)
    by_set: dict[str, list[ChoiceRow]] = defaultdict(list)
    for row in rows:
        case, name = row.case, (row.case.slot or "").partition(".")[0]
        is_small = name in case.labels and len(suite.sets[name].members) <= _MOST_LABELS
        if is_small and case.expected and contest(case, query).wrong:
            by_set[name].append(row)
    for name, own in by_set.items():
        choices = _choices(name, suite.sets[name], own, query)
        for grid in (choices, *_by_form(name, choices.rows, own, query)):
            yield replace(grid, note=f"{grid.note} {_cases_drawn(suite, own, rows)}".strip())


def _cases_drawn(suite: Definition, drawn: Sequence[ChoiceRow], rows: Sequence[ChoiceRow]) -> str:
    """Empty if all are. Otherwise it names the groups that are left out whole."""
    if len(drawn) == len(rows):
        return ""
    text = f"Only {len(drawn):,} of the suite's {len(rows):,} cases are drawn, so a check's figure can differ."
    for key in suite.groups or ():
        of_all, of_drawn = ({row.case.labels[key] for row in own if key in row.case.labels} for own in (rows, drawn))
        if of_drawn and (absent := sorted(of_all - of_drawn)):
            return f"{text} Left out, by {key}: {abbreviated(absent, 6)}."
    return text


def _choices(name: str, members: MemberSet, rows: list[ChoiceRow], query: Query) -> HeatMap:
    spoken = spoken_names(members)
    chosen: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        split, member = contest(row.case, query), row.case.labels[name]
        right = split.names[max(split.right, key=lambda forms: metrics.added(row.measurement.scores, forms))]
        # A form that two members share goes under the one that was expected.
        word = metrics.instead(row, query) or (right if members.members[member].accepts else member)
        chosen[member][spoken.get(word, word)] += 1
    expected = [member for member in members.members if member in chosen]
    options = list(contest(rows[0].case, query).names.values())
    options += [word for counts in chosen.values() for word in counts]
    columns = list(dict.fromkeys([*(member for member in expected if member in options), *options]))
    shares = {(member, word): chosen[member][word] / chosen[member].total() for member in expected for word in columns}
    note = "Rows: what was expected. Columns: what was chosen."
    return HeatMap(f"The model's choice, by {name}", note, "rate", expected, columns, shares)


def _by_form(name: str, members: list[str], rows: list[ChoiceRow], query: Query) -> Iterator[HeatMap]:
    margins: dict[tuple[str, str], list[float]] = defaultdict(list)
    for row in rows:
        margins[row.case.labels[name], (row.case.slot or "").partition(".")[2]].append(metrics.margin(row, query))
    if 1 < len(forms := list(dict.fromkeys(form for _, form in margins))) <= _MOST_LABELS:
        accuracy = {key: fmean(value > 0 for value in values) for key, values in margins.items()}
        note = "How often the right word scored highest."
        yield HeatMap(f"Accuracy by {name} and form", note, "rate", members, forms, accuracy)
        means = {key: fmean(values) for key, values in margins.items()}
        note = "In nats: the right word less the best wrong one. Below zero, a wrong one leads."
        yield HeatMap(f"Margin by {name} and form", note, "nats", members, forms, means)
