"""The metrics of `classification`. Those that compare twins need not know what the labels are called."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from audit.errors import ModelError, suggest
from audit.probes.classification.rows import LabelCase, LabelRow, Labels
from audit.probes.protocol import Metric, Query, over_twins
from audit.probes.sentences import is_expected

NO_LABEL = "no-label"
THRESHOLD = 0.5
_MOST_SHIFTS = 1000
# A served model may round a probability to exactly 1, whose odds would be infinite.
_NEAREST_TO_CERTAIN = -1e-12


def _own_labels(names: Sequence[str], row: LabelRow) -> list[str]:
    """The model's spelling of the labels that a suite names."""
    scores = row.measurement.scores
    folded = {label.casefold(): label for label in scores}
    for name in names:
        if name not in scores and name.casefold() not in folded:
            raise ModelError(f'{row.case.suite}: the model has no label "{name}". {suggest(name, scores)}')
    return [name if name in scores else folded[name.casefold()] for name in names]


def _asked(row: LabelRow, query: Query) -> Collection[str]:
    return _own_labels(query.of, row) if query.of else row.measurement.scores


def _log_odds(score: float) -> float:
    return score - math.log(-math.expm1(min(score, _NEAREST_TO_CERTAIN)))


def above_threshold(row: LabelRow, label: str) -> float:
    """In nats."""
    threshold, score = row.case.threshold or THRESHOLD, row.measurement.scores[label]
    # The floor never takes a score across the threshold.
    if least := min(row.measurement.least, threshold / 2, (1 - threshold) / 2):
        score = min(max(score, math.log(least)), math.log1p(-least))
    return _log_odds(score) - _log_odds(math.log(threshold))


def labels_given(row: LabelRow, among: Collection[str]) -> list[str]:
    """Which of these labels the model gives: its likeliest or, from a multi-label head, all from the threshold up."""
    scores = row.measurement.scores
    if row.measurement.multi_label:
        return sorted(label for label in among if above_threshold(row, label) >= 0)
    likeliest = max(sorted(scores), key=scores.__getitem__)
    return [likeliest] if likeliest in among else []


def _named(labels: list[str]) -> str:
    return " and ".join(labels) or "no label"


def _flips(row: LabelRow, twin: LabelRow, query: Query) -> float:
    asked = _asked(row, query)
    return float(labels_given(row, asked) != labels_given(twin, asked))


def _flips_in_family(rows: Sequence[LabelRow], family: Sequence[LabelRow], query: Query) -> list[float]:
    asked = _asked(rows[0], query)
    given = Counter(tuple(labels_given(twin, asked)) for twin in family)
    return [len(family) - given[tuple(labels_given(row, asked))] for row in rows]


def labels_in_words(row: LabelRow, query: Query) -> str:
    return _named(labels_given(row, row.measurement.scores))


def _shift(row: LabelRow, twin: LabelRow, query: Query) -> float:
    own, other = row.measurement.scores, twin.measurement.scores
    return max(abs(math.exp(own[label]) - math.exp(other[label])) for label in _asked(row, query))


def _shifts_in_family(rows: Sequence[LabelRow], family: Sequence[LabelRow], query: Query) -> list[float]:
    """A larger family than `_MOST_SHIFTS` is stood for by that many twins, evenly spread over its probabilities."""
    labels = sorted(_asked(rows[0], query))
    own, twins = (np.exp([[row.measurement.scores[one] for one in labels] for row in side]) for side in (rows, family))
    twins = twins[np.lexsort(twins.T)]
    if len(twins) > _MOST_SHIFTS:
        twins = twins[((np.arange(_MOST_SHIFTS) + 0.5) * len(twins) / _MOST_SHIFTS).astype(int)]
    return [float(np.abs(twins - one).max(axis=1).mean()) * len(family) for one in own]


def margin_of(row: LabelRow, query: Query) -> float:
    scores, expected = row.measurement.scores, query.of or row.case.expected
    right = [] if expected == [NO_LABEL] else _own_labels(expected, row)
    rivals = _own_labels(query.spec.among, row) if query.spec.among else scores
    wrong = [label for label in rivals if label not in right]
    if row.measurement.multi_label:
        return min(above_threshold(row, label) * (1 if label in right else -1) for label in (*right, *wrong))
    if not right or not wrong:
        raise ModelError(
            f"{row.case.suite}: the model gives each sentence exactly one of its labels, so expecting "
            f"{' or '.join(expected)} could never {'fail' if right else 'pass'}. Expect some of: {', '.join(scores)}."
        )
    floor = math.log(row.measurement.least) if row.measurement.least else -math.inf
    return max(floor, *(scores[label] for label in right)) - max(floor, *(scores[label] for label in wrong))


def accuracy_of(row: LabelRow, query: Query) -> float:
    return float(margin_of(row, query) > 0)


def _given_instead(row: LabelRow, query: Query) -> str | None:
    return None if accuracy_of(row, query) else labels_in_words(row, query)


def probability_of(row: LabelRow, query: Query) -> float:
    chances = [math.exp(row.measurement.scores[label]) for label in _own_labels(query.of or row.case.expected, row)]
    return max(chances) if row.measurement.multi_label else min(1.0, sum(chances))


def _is_given(row: LabelRow, query: Query) -> float:
    return float(bool(labels_given(row, _own_labels(query.of or row.case.expected, row))))


def _needs_answer(case: LabelCase, query: Query) -> None:
    if not (query.of or case.expected):
        raise ValueError(
            f'"{case.text}" has no right label. Give the check an "of", or the template an "expect", or leave the '
            'template out with "where".'
        )


def _needs_label(case: LabelCase, query: Query) -> None:
    _needs_answer(case, query)
    if NO_LABEL in (query.of or case.expected):
        raise ValueError(f'{query.spec.metric} is of a label, which "{NO_LABEL}" is not. Name one with "of".')


def _needs_other_text(case: LabelCase, twin: LabelCase, query: Query) -> None:
    if case.text == twin.text:
        raise ValueError(
            f'"{case.text}" is the same sentence as its twin, so its label could never change. Show the set '
            f'"{query.spec.across}" in the template, or leave the case out with "where".'
        )


def _verdict(row: LabelRow, query: Query) -> str:
    scores, asked = row.measurement.scores, _asked(row, query)
    shown = labels_given(row, asked) or [max(asked, key=scores.__getitem__)]
    return f"{row.case.text} [{', '.join(f'{label} {math.exp(scores[label]):.0%}' for label in shown)}]"


def describe(row: LabelRow, query: Query) -> str:
    """The sentence with its label, and then the twin that differs most."""
    twin = max(row.twins, key=lambda twin: _shift(row, twin, query), default=None)
    query = Query(query.definition, query.spec, None) if query.of == [NO_LABEL] else query
    return _verdict(row, query) + (f" against: {_verdict(twin, query)}" if twin else "")


def behaviour(rows: Sequence[LabelRow], query: Query) -> str | None:
    return {
        "flip_rate": "changes its label",
        "separation_rate": "gives both twins the same label",
        "accuracy": "gives a wrong label",
        "probability": f"gives {' or '.join(query.of or ['the right label'])}",
    }.get(query.spec.metric)


_TWINS = ("of", "across", "against")
_FLIPS: Metric[Labels, LabelCase] = Metric(
    "rate", over_twins(_flips), "lower", _TWINS, validate_twins=_needs_other_text, of_family=_flips_in_family
)
METRICS: dict[str, Metric[Labels, LabelCase]] = {
    "flip_rate": replace(_FLIPS, instead=labels_in_words),
    "separation_rate": replace(_FLIPS, better="higher"),
    "probability_shift": replace(_FLIPS, unit="share", value=over_twins(_shift), of_family=_shifts_in_family),
    "accuracy": Metric(
        "rate",
        accuracy_of,
        "higher",
        ("of", "among"),
        _needs_answer,
        margin_of,
        _given_instead,
        is_right_answer=is_expected,
    ),
    "margin": Metric(
        "nats", margin_of, "higher", ("of", "among"), _needs_answer, instead=_given_instead, is_right_answer=is_expected
    ),
    "probability": Metric("share", probability_of, None, ("of",), _needs_label, is_right_answer=is_expected),
    "label_rate": Metric("rate", _is_given, None, ("of",), _needs_label, is_right_answer=is_expected),
}
