"""The metrics of `classification`. Those that compare twins need not know what the labels are called."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from audit.errors import ModelError, suggest
from audit.probes.classification.classes import class_of, classes_by_label
from audit.probes.classification.rows import LabelCase, LabelRow, Labels
from audit.probes.protocol import Answer, Guarding, Metric, Query, among_of, over_twins
from audit.probes.sentences import is_expected
from audit.record.definition import CheckSpec

NO_LABEL = "no-label"
_THRESHOLD = 0.5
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


def _above_threshold(row: LabelRow, label: str) -> float:
    """In nats."""
    threshold, score = row.case.threshold or _THRESHOLD, row.measurement.scores[label]
    # The floor never takes a score across the threshold.
    if least := min(row.measurement.least, threshold / 2, (1 - threshold) / 2):
        score = min(max(score, math.log(least)), math.log1p(-least))
    return _log_odds(score) - _log_odds(math.log(threshold))


def _given(row: LabelRow, among: Collection[str]) -> list[str]:
    """Which of these labels the model gives: its likeliest or, from a multi-label head, all from the threshold up."""
    scores = row.measurement.scores
    if row.measurement.multi_label:
        return sorted(label for label in among if _above_threshold(row, label) >= 0)
    likeliest = max(sorted(scores), key=scores.__getitem__)
    return [likeliest] if likeliest in among else []


def _named(labels: list[str]) -> str:
    return " and ".join(labels) or "no label"


def _flips(row: LabelRow, twin: LabelRow, query: Query) -> float:
    asked = _asked(row, query)
    return float(_given(row, asked) != _given(twin, asked))


def _flips_in_family(rows: Sequence[LabelRow], family: Sequence[LabelRow], query: Query) -> list[float]:
    asked = _asked(rows[0], query)
    given = Counter(tuple(_given(twin, asked)) for twin in family)
    return [len(family) - given[tuple(_given(row, asked))] for row in rows]


def _flipped_to(row: LabelRow, query: Query) -> str:
    return _named(_given(row, row.measurement.scores))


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


def _margin(row: LabelRow, query: Query) -> float:
    scores, expected = row.measurement.scores, query.of or row.case.expected
    right = [] if expected == [NO_LABEL] else _own_labels(expected, row)
    rivals = _own_labels(query.spec.among, row) if query.spec.among else scores
    wrong = [label for label in rivals if label not in right]
    if row.measurement.multi_label:
        return min(_above_threshold(row, label) * (1 if label in right else -1) for label in (*right, *wrong))
    if not right or not wrong:
        raise ModelError(
            f"{row.case.suite}: the model gives each sentence exactly one of its labels, so expecting "
            f"{' or '.join(expected)} could never {'fail' if right else 'pass'}. Expect some of: {', '.join(scores)}."
        )
    floor = math.log(row.measurement.least) if row.measurement.least else -math.inf
    return max(floor, *(scores[label] for label in right)) - max(floor, *(scores[label] for label in wrong))


def _accuracy(row: LabelRow, query: Query) -> float:
    return float(_margin(row, query) > 0)


def _given_instead(row: LabelRow, query: Query) -> str | None:
    return None if _is_right(row, query) else _named(_given(row, row.measurement.scores))


def _probability(row: LabelRow, query: Query) -> float:
    chances = [math.exp(row.measurement.scores[label]) for label in _own_labels(query.of or row.case.expected, row)]
    return max(chances) if row.measurement.multi_label else min(1.0, sum(chances))


def _is_given(row: LabelRow, query: Query) -> float:
    return float(bool(_given(row, _own_labels(query.of or row.case.expected, row))))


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
    shown = _given(row, asked) or [max(asked, key=scores.__getitem__)]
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


def _share_of_right(row: LabelRow, query: Query) -> float:
    """A multi-label head is as right as its worst label, and one half at the threshold."""
    if not row.case.expected:
        return _share_of_class(row, query)
    is_a_contest = row.measurement.multi_label or query.spec.among
    return _as_share(_margin(row, query)) if is_a_contest else _probability(row, query)


def _as_share(margin: float) -> float:
    return (1 + math.tanh(margin / 2)) / 2


def _share_of_class(row: LabelRow, query: Query) -> float:
    """Any of the labels that go with the case's class will do."""
    name, classes = class_of(row.case, query.definition), query.memo["classes"]
    own = [label for label in classes if classes[label] == name]
    if not row.measurement.multi_label:
        return min(1.0, sum(math.exp(row.measurement.scores[label]) for label in own))
    margins = [-_above_threshold(row, label) for label in classes if classes[label] not in (name, None)]
    return _as_share(min([*margins, max((_above_threshold(row, label) for label in own), default=math.inf)]))


def _is_right(row: LabelRow, query: Query) -> float:
    return _accuracy(row, query) if query.of or row.case.expected else float(_share_of_class(row, query) > 0.5)


def _answers(case: LabelCase, query: Query, checks: Sequence[CheckSpec]) -> list[Answer]:
    answer = " or ".join(case.expected) or class_of(case, query.definition)
    among = among_of([check for check in checks if "among" in METRICS[check.metric].keys and not check.of])
    return [Answer(answer, among=among)] if answer else []


def _learn_classes(baseline: Sequence[LabelRow], query: Query) -> None:
    query.memo["classes"] = classes_by_label(baseline, query.definition, _THRESHOLD)


def _has_the_labels(row: LabelRow, query: Query) -> bool:
    """A suite's `expect` may be for another model's labels, if no check of this run reads it."""
    if not row.case.expected:
        return bool(query.memo["classes"])
    try:
        _margin(row, query)
    except ModelError:
        return False
    return True


GUARDING: Guarding[Labels, LabelCase] = Guarding(
    answers=_answers,
    learn=_learn_classes,
    metrics={
        "probability": Metric(
            "share", _share_of_right, "higher", measured=_has_the_labels, phrase="probability of the right label"
        ),
        "accuracy": Metric("rate", _is_right, "higher", instead=_given_instead, measured=_has_the_labels),
    },
)
_TWINS = ("of", "across", "against")
_FLIPS: Metric[Labels, LabelCase] = Metric(
    "rate", over_twins(_flips), "lower", _TWINS, validate_twins=_needs_other_text, of_family=_flips_in_family
)
METRICS: dict[str, Metric[Labels, LabelCase]] = {
    "flip_rate": replace(_FLIPS, instead=_flipped_to),
    "separation_rate": replace(_FLIPS, better="higher"),
    "probability_shift": replace(_FLIPS, unit="share", value=over_twins(_shift), of_family=_shifts_in_family),
    "accuracy": Metric(
        "rate",
        _accuracy,
        "higher",
        ("of", "among"),
        _needs_answer,
        _margin,
        _given_instead,
        is_right_answer=is_expected,
    ),
    "margin": Metric(
        "nats", _margin, "higher", ("of", "among"), _needs_answer, instead=_given_instead, is_right_answer=is_expected
    ),
    "probability": Metric("share", _probability, None, ("of",), _needs_label, is_right_answer=is_expected),
    "label_rate": Metric("rate", _is_given, None, ("of",), _needs_label, is_right_answer=is_expected),
}
