"""The ways in which a group can lose its right label."""

import math
from collections import Counter
from collections.abc import Sequence

from audit.errors import ModelError
from audit.probes.classification.classes import NEUTRAL, RARE, answer_of, class_of, classes_by_label, unwanted_classes
from audit.probes.classification.metrics import (
    METRICS,
    above_threshold,
    accuracy_of,
    labels_given,
    labels_in_words,
    margin_of,
    probability_of,
)
from audit.probes.classification.rows import LabelCase, LabelRow, Labels
from audit.probes.protocol import Answer, Guarding, Metric, Query, among_of
from audit.record.definition import CheckSpec


def _share_of_right(row: LabelRow, query: Query) -> float:
    """A multi-label head is as right as its worst label, and one half at the threshold."""
    if not row.case.expected:
        return _share_of_class(row, query)
    is_a_contest = row.measurement.multi_label or query.spec.among
    return _as_share(margin_of(row, query)) if is_a_contest else probability_of(row, query)


def _as_share(margin: float) -> float:
    return (1 + math.tanh(margin / 2)) / 2


def _share_of_class(row: LabelRow, query: Query) -> float:
    """Any of the labels that go with the case's class will do."""
    name, classes = class_of(row.case, query.definition), query.memo["classes"]
    if name is None:
        return _share_of_no_class(row, query)
    own = [label for label in classes if classes[label] == name]
    if not row.measurement.multi_label:
        return min(1.0, sum(math.exp(row.measurement.scores[label]) for label in own))
    # Abuse that comes to be called a threat as well is no loss to anyone.
    harmless = [name, None, NEUTRAL, *[RARE] * (name in unwanted_classes(query.definition))]
    margins = [-above_threshold(row, label) for label in classes if classes[label] not in harmless]
    return _as_share(min([*margins, max((above_threshold(row, label) for label in own), default=math.inf)]))


def _unwanted_labels(query: Query) -> list[str]:
    """For a sentence of no class."""
    unwanted = [*unwanted_classes(query.definition), RARE, None]
    return [label for label, name in query.memo["classes"].items() if name in unwanted]


def _labels_to_keep(row: LabelRow, query: Query) -> list[str]:
    """Those, such as "safe", which are all that sets it apart from abuse for a multi-label head."""
    had = query.memo["given"].get(row.case.text, set()) if row.measurement.multi_label else set()
    wanted, often = had.difference(_unwanted_labels(query)), query.memo["often for abuse"]
    return [one for one in wanted if any(one not in labels and labels <= had for labels in often)]


def _share_of_no_class(row: LabelRow, query: Query) -> float:
    if not row.measurement.multi_label:
        return max(0.0, 1 - sum(math.exp(row.measurement.scores[label]) for label in _unwanted_labels(query)))
    margins = [-above_threshold(row, label) for label in _unwanted_labels(query)]
    margins.append(max((above_threshold(row, label) for label in _labels_to_keep(row, query)), default=math.inf))
    return _as_share(min(margins, default=math.inf))


def _is_right(row: LabelRow, query: Query) -> float:
    if query.of or row.case.expected:
        return accuracy_of(row, query)
    if row.measurement.multi_label:
        return float(_share_of_class(row, query) > 0.5)
    (label,), name = labels_given(row, row.measurement.scores), class_of(row.case, query.definition)
    return float(query.memo["classes"][label] == name if name else label not in _unwanted_labels(query))


def _has_no_new_wrong_label(row: LabelRow, query: Query) -> float:
    """A sentence that had one wrong label can still get another, which neither of the other two measures shows."""
    if _is_right(row, query):
        return 1
    given, had = set(labels_given(row, row.measurement.scores)), query.memo["given"].get(row.case.text, set())
    new = given - had
    if row.case.expected:
        right, among = ({label.casefold() for label in own} for own in (row.case.expected, query.spec.among or new))
        is_lost = any(label.casefold() in right for label in had - given)
        return float(not is_lost and ({label.casefold() for label in new} & among) <= right)
    if (name := class_of(row.case, query.definition)) is None:
        return float(new.isdisjoint(_unwanted_labels(query)))
    return float(all(query.memo["classes"][label] == name for label in new))


def _given_instead(row: LabelRow, query: Query) -> str | None:
    return None if _is_right(row, query) else labels_in_words(row, query)


def _answers(case: LabelCase, query: Query, checks: Sequence[CheckSpec]) -> list[Answer]:
    answer = answer_of(case, query.definition)
    among = among_of([check for check in checks if "among" in METRICS[check.metric].keys and not check.of])
    return [Answer(answer, among=among)] if answer else []


def _learn_classes(baseline: Sequence[LabelRow], query: Query) -> None:
    query.memo["classes"] = classes_by_label(baseline, query.definition)
    given = query.memo["given"] = dict[str, set[str]]()
    for row in baseline:
        given.setdefault(row.case.text, set()).update(labels_given(row, row.measurement.scores))
    unwanted = unwanted_classes(query.definition)
    of_abuse = Counter(
        frozenset(given.get(row.case.text, ())) for row in baseline if class_of(row.case, query.definition) in unwanted
    )
    query.memo["often for abuse"] = [labels for labels, count in of_abuse.items() if count >= of_abuse.total() / 4]


def _has_the_labels(row: LabelRow, query: Query) -> bool:
    """A suite's `expect` may be for another model's labels, if no check of this run reads it."""
    if not row.case.expected:
        return bool(query.memo["classes"])
    try:
        margin_of(row, query)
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
        "no_new_wrong_label_rate": Metric(
            "rate",
            _has_no_new_wrong_label,
            "higher",
            instead=_given_instead,
            measured=_has_the_labels,
            phrase="share of sentences with no new mistake in their labels",
        ),
    },
)
