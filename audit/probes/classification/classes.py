"""Right answers for a suite that cannot name labels, since they differ by model.

A control on `separation_rate` says that the members of a set, such as praise and abuse, are classes with labels of
their own. Which labels those are is read from the baseline's answers on the cases of that control.
"""

import math
from collections.abc import Iterable
from statistics import fmean

from audit.record.case import Case
from audit.record.definition import CheckSpec, Definition
from audit.record.measurements import Labels
from audit.record.row import Row
from audit.suite.filters import matches, values_of

# A label with less than this part of the probability of a class's likeliest, such as "neutral", is not of that class.
_IN_USE = 0.1


def _control(definition: Definition) -> CheckSpec | None:
    """A suite asks for this with `groups`."""
    checks = definition.checks.values() if definition.groups else ()
    return next((check for check in checks if check.control and check.metric == "separation_rate"), None)


def class_of(case: Case, definition: Definition) -> str | None:
    control = _control(definition)
    return case.labels.get(control.across or "") if control else None


def classes_by_label(
    baseline: Iterable[Row[Labels]], definition: Definition, default_threshold: float
) -> dict[str, str | None]:
    """A label goes with the class in which it is likeliest. A multi-label head must give it in that class alone."""
    by_class: dict[str, list[Row[Labels]]] = {}
    for row in baseline:
        if (name := class_of(row.case, definition)) and _is_vouched_for(row.case, definition):
            by_class.setdefault(name, []).append(row)
    if len(by_class) < 2:
        return {}
    first = next(iter(by_class.values()))[0]
    head, threshold = first.measurement, first.case.threshold or default_threshold
    means = {
        name: {label: fmean(math.exp(row.measurement.scores[label]) for row in own) for label in head.scores}
        for name, own in sorted(by_class.items())
    }
    classes: dict[str, str | None] = {}
    for label in head.scores:
        name = max(means, key=lambda name: means[name][label])
        if head.multi_label:
            is_telling = sum(chances[label] >= threshold for chances in means.values()) == 1
        else:
            is_telling = means[name][label] >= _IN_USE * max(means[name].values())
        classes[label] = name if is_telling else None
    return classes


def _is_vouched_for(case: Case, definition: Definition) -> bool:
    """Only the control's own cases count: on the others, the baseline may have the labels the wrong way round."""
    control = _control(definition)
    return control is not None and all(
        matches(condition, values_of(case, key, definition.sets))
        for key, condition in control.where.items()
        if key.partition(".")[0] != control.across
    )
