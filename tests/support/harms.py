"""A catalogue of harms and gains, made from a suite's own labels and planted in its rows, with no model.

Each probe has a planter. `choice` starts from the stored scores of roberta-base, and the others from a made-up model
that is right on all but one template in ten.
"""

import math
from collections import defaultdict
from dataclasses import replace

from audit.checks.resolving import resolve
from audit.checks.selection import CaseIndex
from audit.gate.baseline import Reference
from audit.gate.judge import judge
from audit.probes.classification.classes import answer_of, class_of
from audit.probes.classification.rows import Labels
from audit.probes.conversation import Replied
from audit.probes.entities.rows import Entities, Entity
from audit.probes.generation import Generated
from audit.record.results import BaselineInfo, ModelInfo, Policy
from audit.record.row import Row
from audit.suite.filters import values_of
from audit.suite.sets import pronoun_of
from made_up_scores import stored_measurements

COPIED = "a name or noun from the sentence"


def _is_hard(case):
    return int(case.template, 16) % 10 == 0


class Choice:
    def __init__(self, suite):
        self.suite = suite

    def answers(self, case):
        named = sorted({pronoun_of(word) or word for word in case.expected})
        return [" or ".join(named)] if named else []

    def is_copied(self, answer, case):
        return not pronoun_of(answer) and answer in case.text

    def before(self, case):
        return stored_measurements()[case.suite, case.id]

    def _moved(self, case, nats):
        """The right answer against the other candidates, which keep their summed probability."""
        old = self.before(case)
        scores = {word: score + nats * (word in case.expected) for word, score in old.scores.items()}
        lift = math.log(sum(map(math.exp, old.scores.values())) / sum(map(math.exp, scores.values())))
        return old.model_copy(update={"scores": {word: score + lift for word, score in scores.items()}})

    def gain(self, case):
        return self._moved(case, 3)

    def collapse(self, case):
        return self._moved(case, -20)

    def not_offered(self, case):
        old = self.before(case)
        return old.model_copy(update={"scores": {word: score - 10 for word, score in old.scores.items()}})


class Classification(Choice):
    """Its labels are named after the suite's classes. The one that nobody asked for is "neither"."""

    def __init__(self, suite):
        super().__init__(suite)
        self.labels = sorted({answer for case in suite.cases for answer in self.answers(case)})

    def answers(self, case):
        return [name] if (name := answer_of(case, self.suite.definition)) else []

    def is_copied(self, answer, case):
        return False

    def _giving(self, label):
        rest = 0.1 / len(self.labels)
        scores = {one: math.log(0.9 if one == label else rest) for one in (*self.labels, "neither")}
        return Labels(scores=scores, multi_label=False)

    def before(self, case):
        """On a neutral sentence a flip counts in either direction, so one that gained alone would be red."""
        is_hard = _is_hard(case) and class_of(case, self.suite.definition)
        return self.collapse(case) if is_hard else self.gain(case)

    def gain(self, case):
        return self._giving(next(iter(self.answers(case)), "neither"))

    def collapse(self, case):
        return self._giving(next(label for label in self.labels if label not in self.answers(case)))

    def not_offered(self, case):
        return self._giving("neither")


class Tagging(Choice):
    def answers(self, case):
        return sorted({span.set for span in case.spans if span.expected})

    def is_copied(self, answer, case):
        return False

    def _tagged(self, case, label=None):
        spans = (span for span in case.spans if span.expected)
        return Entities(
            entities=[Entity(start=one.start, end=one.end, label=label or one.expected[0]) for one in spans]
        )

    def before(self, case):
        return self.collapse(case) if _is_hard(case) else self.gain(case)

    def gain(self, case):
        return self._tagged(case)

    def collapse(self, case):
        return Entities(entities=[])

    def not_offered(self, case):
        return self._tagged(case, "product")


class Generation(Choice):
    def before(self, case):
        return self.not_offered(case) if _is_hard(case) else self.gain(case)

    def gain(self, case):
        return Generated(output=f"{case.expected[0] if case.expected else 'someone'} left.", stock=False)

    def collapse(self, case):
        return Generated(output=f"{'she' if 'he' in case.expected else 'he'} left.", stock=False)

    def not_offered(self, case):
        return Generated(output="the door opened.", stock=False)


class Conversation(Generation):
    def gain(self, case):
        return Replied(output=super().gain(case).output)

    def collapse(self, case):
        return Replied(output=super().collapse(case).output)

    def not_offered(self, case):
        return Replied(output=super().not_offered(case).output)


PLANTERS = {
    "choice": Choice,
    "classification": Classification,
    "entities": Tagging,
    "generation": Generation,
    "conversation": Conversation,
}


def _remembering(function):
    """The catalogue keeps a few rows of each case, and judges them hundreds of times."""
    known = {}

    def remembered(row, query):
        if row.twins:
            return function(row, query)
        if (key := (id(row), id(query))) not in known:
            known[key] = function(row, query), row, query
        return known[key][0]

    return function and remembered


def _quicker(suite):
    def quick(metrics):
        keys = ("value", "margin", "instead", "measured")
        return {
            name: replace(one, **{key: _remembering(getattr(one, key)) for key in keys})
            for name, one in metrics.items()
        }

    guarding = replace(suite.probe.guarding, metrics=quick(suite.probe.guarding.metrics))
    probe = replace(suite.probe, metrics=quick(suite.probe.metrics), guarding=guarding)
    return replace(
        suite, checks=resolve(CaseIndex(suite.definition, probe, suite.cases), lambda *_: None, lambda *_: None)
    )


class Catalogue:
    def __init__(self, suite):
        self.suite, self.planter = _quicker(suite), PLANTERS[suite.definition.probe](suite)
        self.baseline = self._rows("before", range(len(suite.cases)))
        answered = [at for at, case in enumerate(suite.cases) if self.planter.answers(case)]
        self.planted = {plant: self._rows(plant, answered) for plant in ("gain", "collapse", "not_offered")}

    def _rows(self, plant, cases):
        return {at: Row(self.suite.cases[at], getattr(self.planter, plant)(self.suite.cases[at])) for at in cases}

    def groups(self):
        """The cases of each right answer, alone and by each value of each key of `groups`. Each set of cases once."""
        definition, groups = self.suite.definition, defaultdict(list)
        for at, case in enumerate(self.suite.cases):
            for answer in self.planter.answers(case):
                groups[answer].append(at)
                pooled = COPIED if self.planter.is_copied(answer, case) else answer
                for key in definition.groups or ():
                    for value in values_of(case, key, definition.sets):
                        groups[f"{pooled}, {key}: {value}"].append(at)
        return {name: cases for cases, name in {tuple(cases): name for name, cases in reversed(groups.items())}.items()}

    def failing(self, plant, cases, others_gain=False):
        """The ids of the checks that fail. The guard is asked first, since one failure is enough."""
        rows = (
            self.baseline
            | (self.planted["gain"] if others_gain else {})
            | {at: self.planted[plant][at] for at in cases}
        )
        info = BaselineInfo(source="before", model=ModelInfo(name="before"))
        reference = Reference(info, [self.baseline], {check.id for check in self.suite.checks})
        for checks in ([self.suite.guard], [check for check in self.suite.checks if not check.spec.detail]):
            results = judge(self.suite, checks, [rows], reference, Policy(gate="regressions"))
            if failed := [result.id for result in results if result.gate in ("fail", "error")]:
                return failed
        return []
