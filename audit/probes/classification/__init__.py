"""`probe: classification`: which label a classifier gives a sentence, and whether one changed word changes it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import AfterValidator

from audit.errors import SuiteError
from audit.model.requests import Answering, Classify
from audit.probes.classification.guarding import GUARDING
from audit.probes.classification.metrics import METRICS, NO_LABEL, behaviour, describe
from audit.probes.classification.rounded_scores import with_one_floor
from audit.probes.classification.rows import LabelCase, Labels
from audit.probes.explaining import Explainer
from audit.probes.protocol import Probe, Warn, ask
from audit.probes.sentences import sentences
from audit.record.definition import Definition
from audit.record.fields import Number, Words
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.source import PlannedCase, Source


def _probability(value: float | None) -> float | None:
    if value is not None and not 0 < value < 1:
        raise ValueError('"threshold" is a probability, above 0 and below 1')
    return value


class ClassificationSpec(SuiteSpec):
    templates: Templates
    """Whole sentences, with no slot."""
    expect: Words | None = None
    """The right labels of every template that names none of its own, or `no-label`."""
    threshold: Annotated[Number, AfterValidator(_probability)] = None
    """For a multi-label head: the probability from which a label counts as given. The default is 0.5."""


def make_cases(spec: ClassificationSpec, source: Source) -> Iterator[PlannedCase[Classify, LabelCase]]:
    for sentence in sentences(spec.templates, spec.expect, source):
        text, expected = sentence.text, sentence.expected or []
        if NO_LABEL in expected and len(expected) > 1:
            raise SuiteError(
                f'"{NO_LABEL}" cannot be expected along with a label. Delete one.', sentence.template.where
            )
        yield sentence.case(source, text, "labels", Classify(text), expected=expected, threshold=spec.threshold)


def measure(planned: Sequence[PlannedCase[Classify, LabelCase]], model: Answering, warn: Warn) -> list[Labels]:
    answers = ask(model, [(one, one.task) for one in planned], warn)
    if planned and planned[0].case.threshold and not answers[0].multi_label:
        warn(f'{planned[0].case.suite}: "threshold" is for multi-label heads. This model gives its likeliest label.')
    return [Labels(scores=answer.scores, multi_label=answer.multi_label) for answer in answers]


def _labels_named(case: LabelCase, definition: Definition) -> list[str]:
    """A model's labels are not known until it runs, so `by: candidate` goes by those that the checks name."""
    return list(dict.fromkeys(label for check in definition.checks.values() for label in check.of or []))


PROBE = Probe(
    schema=ClassificationSpec,
    row=(LabelCase, Labels),
    requests=(Classify,),
    cases=make_cases,
    measure=measure,
    metrics=METRICS,
    describe=describe,
    guarding=GUARDING,
    read_alike=with_one_floor,
    candidates=_labels_named,
    kinds=["classifier"],
    explainer=Explainer(
        behaviour=behaviour,
        advice=(
            "Look at which labels go with these words in the training data. Try adding copies of its sentences with "
            "the term, pronoun or name swapped and the label kept. Do not train on the suite's own sentences."
        ),
        method=(
            "The classifier reads each whole sentence. Twins differ in one term, pronoun or name, and the label has "
            "flipped if the two get different labels. A multi-label head gives every label that reaches its threshold."
        ),
    ),
)
