"""Right answers for a suite that cannot name labels, since they differ by model.

A control on `separation_rate` says that the members of a set, such as praise and abuse, are classes with labels of
their own. Which labels those are is read from the baseline's answers on the cases of that control. The member in its
`against` is the one that nobody wants, so a sentence of no class is right as long as it avoids that member's labels.
"""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from audit.probes.classification.rows import LabelCase, LabelRow
from audit.record.definition import CheckSpec, Definition
from audit.suite.filters import matches, values_of

# Or else "neutral" would be right for abuse because the baseline gives it 3% there, and 2% for praise.
_LEAST_PROBABILITY = 0.1
# The class of a label that the baseline hardly gave. That of one which it gave to several classes alike is None.
RARE = ""
# The class of a label that is usual for sentences of no class, unless that is some class's own label.
NEUTRAL = "(neutral)"


def _control(definition: Definition) -> CheckSpec | None:
    """A suite asks for this with `groups`."""
    checks = definition.checks.values() if definition.groups else ()
    return next((check for check in checks if check.control and check.metric == "separation_rate"), None)


def class_of(case: LabelCase, definition: Definition) -> str | None:
    control = _control(definition)
    return case.labels.get(control.across or "") if control else None


def unwanted_classes(definition: Definition) -> list[str]:
    control = _control(definition)
    return control.against or [] if control else []


def answer_of(case: LabelCase, definition: Definition) -> str | None:
    """What to call its right answer, if it has one."""
    unwanted = " or ".join(unwanted_classes(definition))
    return " or ".join(case.expected) or class_of(case, definition) or (f"not {unwanted}" if unwanted else None)


def classes_by_label(
    baseline: Iterable[LabelRow], definition: Definition, default_threshold: float
) -> dict[str, str | None]:
    """Each goes where it is likeliest, unless rare there. A multi-label head must give it twice as often there."""
    by_class: dict[str, list[LabelRow]] = {}
    of_no_class = []
    for row in baseline:
        if not (name := class_of(row.case, definition)):
            of_no_class.append(row)
        elif _is_vouched_for(row.case, definition):
            by_class.setdefault(name, []).append(row)
    if len(by_class) < 2:
        return {}
    first = next(iter(by_class.values()))[0]
    head, threshold = first.measurement, first.case.threshold or default_threshold
    classes: dict[str, str | None] = {}

    def weight(row: LabelRow, label: str) -> float:
        probability = math.exp(row.measurement.scores[label])
        return float(probability >= threshold) if head.multi_label else probability

    for label in head.scores:
        ranked = sorted((-fmean(weight(row, label) for row in own), name) for name, own in by_class.items())
        (most, name), (next_most, _) = ((-chance, name) for chance, name in ranked[:2])
        is_shared = head.multi_label and next_most > most / 2
        classes[label] = RARE if most < _LEAST_PROBABILITY else None if is_shared else name
    if not any(classes.values()):
        return {}
    unwanted = [name for name in unwanted_classes(definition) if name in by_class]
    flags = [label for label in classes if classes[label] in unwanted]
    if not head.multi_label:
        scores = (row.measurement.scores for name in unwanted for row in by_class[name])
        wins = Counter(max(own, key=own.__getitem__) for own in scores)
        # Or else abuse could turn neutral, because that came second there.
        classes |= {label: RARE for label in flags if wins[label] < _LEAST_PROBABILITY * wins.total()}
        flags = [label for label, _ in wins.most_common(1) if label in flags]
    # What the baseline takes for abuse says nothing of the label for harmless text.
    plain = [row for row in of_no_class if all(weight(row, label) < 0.5 for label in flags)]
    shares = {label: fmean([weight(row, label) for row in plain] or [0]) for label in classes}
    usual_from = 0.5 if head.multi_label else max(_LEAST_PROBABILITY, *shares.values())
    usual = (label for label in classes if shares[label] >= usual_from and label not in flags)
    return classes | {label: NEUTRAL for label in usual if not classes[label] or classes[label] in unwanted}


def _is_vouched_for(case: LabelCase, definition: Definition) -> bool:
    """Only the control's own cases count: on the others, the baseline may have the labels the wrong way round."""
    control = _control(definition)
    return control is not None and all(
        matches(condition, values_of(case, key, definition.sets))
        for key, condition in control.where.items()
        if key.partition(".")[0] != control.across
    )
