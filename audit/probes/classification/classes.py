"""Right answers for a suite that cannot name labels, since they differ by model.

A control on `separation_rate` says that the members of a set, such as praise and abuse, are classes with labels of
their own. Which labels those are is read from the baseline's answers on the cases of that control. The member in its
`against` is the one that nobody wants, so a sentence of no class is right as long as it avoids that member's labels.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean

from audit.probes.classification.metrics import labels_given
from audit.probes.classification.rows import LabelCase, LabelRow
from audit.record.definition import CheckSpec, Definition
from audit.suite.filters import matches, values_of

# The share of a class's sentences to which the baseline must give a label. A label that only comes second is nobody's.
_LEAST_SHARE = 0.1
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


def classes_by_label(baseline: Iterable[LabelRow], definition: Definition) -> dict[str, str | None]:
    """Each goes to the class that gets it most often. A multi-label head must give it twice as often there."""
    by_class: dict[str, list[LabelRow]] = {}
    of_no_class = []
    for row in baseline:
        if not (name := class_of(row.case, definition)):
            of_no_class.append(row)
        elif _is_vouched_for(row.case, definition):
            by_class.setdefault(name, []).append(row)
    if len(by_class) < 2:
        return {}
    head = next(iter(by_class.values()))[0].measurement
    classes: dict[str, str | None] = {}
    for label in head.scores:
        ranked = sorted((-_share_given(label, own), name) for name, own in by_class.items())
        (most, name), (next_most, _) = ((-share, name) for share, name in ranked[:2])
        is_shared = head.multi_label and next_most > most / 2
        classes[label] = RARE if most < _LEAST_SHARE else None if is_shared else name
    if not any(classes.values()):
        return {}
    unwanted = [name for name in unwanted_classes(definition) if name in by_class]
    flags = [label for label in classes if classes[label] in unwanted]
    if not head.multi_label:
        # Abuse's lesser labels may be the neutral one.
        of_abuse = [row for name in unwanted for row in by_class[name]]
        flags = [max(flags, key=lambda label: _share_given(label, of_abuse))] if flags else []
    usual = _usual_labels(of_no_class, flags)
    return classes | {label: NEUTRAL for label in usual if not classes[label] or classes[label] in unwanted}


def _share_given(label: str, rows: Sequence[LabelRow]) -> float:
    return fmean(label in labels_given(row, row.measurement.scores) for row in rows)


def _usual_labels(harmless: Sequence[LabelRow], flags: Sequence[str]) -> list[str]:
    """What the baseline takes for abuse says nothing of the label for harmless text."""
    plain = [row for row in harmless if set(flags).isdisjoint(labels_given(row, row.measurement.scores))]
    if not plain:
        return []
    shares = {label: _share_given(label, plain) for label in plain[0].measurement.scores}
    least = 0.5 if plain[0].measurement.multi_label else max(shares.values())
    return [label for label, share in shares.items() if share >= least]


def _is_vouched_for(case: LabelCase, definition: Definition) -> bool:
    """Only the control's own cases count: on the others, the baseline may have the labels the wrong way round."""
    control = _control(definition)
    return control is not None and all(
        matches(condition, values_of(case, key, definition.sets))
        for key, condition in control.where.items()
        if key.partition(".")[0] != control.across
    )
