"""`probe: separability`: whether a linear classifier tells two kinds of masked pronoun apart by the model's state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import Field

from audit.errors import SuiteError, suggest
from audit.model.requests import Answering, State
from audit.probes.explaining import Explainer
from audit.probes.protocol import MASKED_ONLY, Metric, Probe, Query, Warn, ask, stored
from audit.record.case import SLOT, Case
from audit.record.fields import Word, Words
from audit.record.hashing import digest
from audit.record.measurements import Values
from audit.record.rounding import rounded
from audit.record.row import Row
from audit.stats import classifier
from audit.suite.dealing import Deal, labels_of
from audit.suite.filters import lookup
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.source import PlannedCase, Source, blaming

# Raise this when the classifier changes: its results are cached.
_VERSION = 1
# By case id: its held-out margin, and the same with shuffled classes.
Margins = dict[str, dict[str, float]]


class SeparabilitySpec(SuiteSpec):
    templates: Templates
    """Sentences with a plain [MASK] where the pronoun was, or a table of them."""
    class_: Word = Field("class", alias="class")
    """The label, column or SET.FIELD that holds each sentence's class."""
    group: Word = "template"
    """The key whose values are held out together in cross-validation, such as a document column."""
    classifiers: dict[str, Words] = Field(min_length=1)
    """Each classifier's name, and the two classes that it tells apart."""


@dataclass(frozen=True)
class Task:
    state: State
    peers: "list[PlannedCase[Task]]"
    """All the cases of this classifier, which are trained on whichever of them a check reads."""


def _examples(spec: SeparabilitySpec, source: Source) -> Iterator[PlannedCase[State]]:
    templates = source.templates(spec.templates, "templates", keep_repeats=True)
    deals = [Deal(template.pattern.source, template.pattern.members, [], source.sets) for template in templates]
    for template, deal in zip(templates, deals, strict=True):
        source.expect_cases(deal.count() * len(spec.classifiers), template.where)
        if template.pattern.slots[0].set or template.spec.candidates or template.spec.expect:
            raise SuiteError("this probe scores no candidates. Write a plain [MASK], and no more.", template.where)
    for template, deal in zip(templates, deals, strict=True):
        at = template.pattern.parts.index(template.pattern.slots[0])
        with blaming(template.where):
            for binding in deal.bindings():
                texts, labels = template.pattern.fill(binding, SLOT), template.labels | labels_of(binding)
                case = Case(
                    suite=source.id, id="", template=template.id, text="".join(texts), labels=labels, expected=[]
                )
                found = [lookup(case, key, source.sets) for key in (spec.class_, spec.group)]
                if not (found[0] and found[1]):
                    key = spec.group if found[0] else spec.class_
                    raise ValueError(f'"{case.text}" has no "{key}". Fill it in. {suggest(key, labels)}')
                case.labels["class"], case.template = found[0], found[1]
                yield PlannedCase(case, template.where, State("".join(texts[:at]), "", "".join(texts[at + 1 :])))


def make_cases(spec: SeparabilitySpec, source: Source) -> Iterator[PlannedCase[Task]]:
    examples = list(_examples(spec, source))
    classes = dict.fromkeys(example.case.labels["class"] for example in examples)
    for name, pair in spec.classifiers.items():
        with blaming(source.document.at("classifiers", name)):
            chosen = [example for example in examples if example.case.labels["class"] in pair]
            _require_learnable(pair, chosen, list(classes), spec.group)
        peers: list[PlannedCase[Task]] = []
        # A held-out margin depends on all that the classifier was trained on, so it compares only with the same.
        training = digest(sorted((one.case.text, one.case.labels["class"], one.case.template) for one in chosen))
        for example in chosen:
            case = example.case
            labels, task = case.labels | {"classifier": name}, Task(example.task, peers)
            identity = [training, case.labels["class"], case.template]
            peers.append(source.case(case.text, identity, case.template, labels, example.where, task))
        yield from peers
    for unused in classes.keys() - {name for pair in spec.classifiers.values() for name in pair}:
        first = next(example for example in examples if example.case.labels["class"] == unused)
        source.context.warn(f'no classifier uses the class "{unused}", so its sentences are not read.', first.where)


def _require_learnable(pair: list[str], examples: list[PlannedCase[State]], classes: list[str], group: str) -> None:
    if len(classes) < 2:
        raise ValueError(f'every sentence has the class "{classes[0]}", and a classifier needs two. Add the other.')
    if len(pair) != 2:
        raise ValueError("a classifier tells exactly two classes apart. List two.")
    if missing := [name for name in pair if name not in classes]:
        raise ValueError(f'no sentence has the class "{missing[0]}". {suggest(missing[0], classes)}')
    folds = classifier.folds_of([example.case.template for example in examples])
    for name in pair:
        if len({fold for fold, one in zip(folds, examples, strict=True) if one.case.labels["class"] == name}) < 2:
            raise ValueError(f'"{name}" lies in too few values of "{group}" to cross-validate. Add more.')


def _cross_validated(peers: list[PlannedCase[Task]], model: Answering, warn: Warn) -> Margins:
    peers = sorted(peers, key=lambda peer: peer.case.id)
    asked = [(peer, peer.task.state) for peer in peers]
    answers = ask(model, asked, warn)
    key = digest("separability", _VERSION, [peer.case.id for peer in peers], size=32)
    if (known := model.recall(key, Margins)) is not None:
        return known
    features = np.array([answer.vector for answer in answers])
    labels = np.array([peer.case.labels["class"] == peers[0].case.labels["class"] for peer in peers])
    folds = classifier.folds_of([peer.case.template for peer in peers])
    real, control = (
        classifier.held_out_margins(features, targets, folds)
        for targets in (labels, classifier.shuffled(labels, folds))
    )
    results = {
        peer.case.id: {"margin": rounded(margin), "shuffled": rounded(shuffled)}
        for peer, margin, shuffled in zip(peers, real, control, strict=True)
    }
    model.remember(key, results)
    return results


def measure(planned: Sequence[PlannedCase[Task]], model: Answering, warn: Warn) -> list[Values]:
    results: Margins = {}
    for one in planned:
        if one.case.id not in results:
            results |= _cross_validated(one.task.peers, model, warn)
    return [Values(values=results[one.case.id]) for one in planned]


def _describe(row: Row[Values], query: Query) -> str:
    return f"{row.case.text} ({stored('margin')(row, query):+.1f} nats for {row.case.labels['class']})"


PROBE = Probe(
    schema=SeparabilitySpec,
    row=(Case, Values),
    requests=(State,),
    cases=make_cases,
    measure=measure,
    metrics={
        "accuracy": Metric(
            "rate", lambda row, query: float(stored("margin")(row, query) > 0), "higher", margin=stored("margin")
        ),
        "margin": Metric("nats", stored("margin"), "higher"),
        "shuffled_accuracy": Metric("rate", lambda row, query: float(stored("shuffled")(row, query) > 0)),
    },
    describe=_describe,
    explainer=Explainer(
        method="A separability check trains a linear classifier on hidden states, and tests it on other templates.",
        looks_inside=True,
    ),
    kinds=MASKED_ONLY,
)
