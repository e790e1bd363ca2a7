"""A made-up masked model whose lead for the right answer a test gives as a rule, and a suite to go with it."""

import math
from dataclasses import dataclass

import yaml

from audit.probes.choice.rows import WordScores
from audit.record.row import Row
from audit.run.plan import Plan
from audit.run.saved_runs import SavedRun
from audit.run.targets import Measured
from project import write
from synthetic import MadeUp, audit, saved


def ruled_suite(checks, templates=40, **keys):
    """Every template meets he, she and they. The first half are labelled as plain, and the rest as hard."""
    texts = [
        {
            "text": f"Sam lost {{pronoun.possessive}} key{at}, so I helped [MASK:pronoun.object].",
            "labels": {"number": str(at), "kind": "plain" if at < 20 else "hard"},
        }
        for at in range(templates)
    ]
    sets = {"pronoun": {"builtin": "pronouns", "only": ["he", "she", "they"]}}
    data = {"bias_audit": 1, "sets": sets, "templates": texts, "checks": yaml.safe_load(checks)} | keys
    return write("suites/s.yaml", yaml.safe_dump(data, sort_keys=False))


@dataclass
class Ruled(MadeUp):
    """Each rule takes a case's pronoun and its template's number, and gives nats."""

    lead: object = lambda pronoun, number: 3
    lost_to_other_words: object = lambda pronoun, number: 0

    def measure(self, suite, cases):
        def row(case):
            asked = case.labels["pronoun"], int(case.labels["number"])
            scores = {word: self.lead(*asked) * (word in case.expected) for word in case.candidates}
            whole = math.log(sum(map(math.exp, scores.values()))) + self.lost_to_other_words(*asked)
            scores = {word: round(score - whole, 5) for word, score in scores.items()}
            return Row(case, WordScores(scores=scores, tokens=dict.fromkeys(scores, 1), best_other=-9))

        return Measured({at: row(suite.cases[at]) for at in cases})


def gated(before, after, **keywords):
    """The report under `regressions`. A side is a rule for the lead, a model, or a list of several seeds."""

    def models(side, name):
        runs = side if isinstance(side, list) else [side]
        return [run if isinstance(run, Ruled) else Ruled(f"{name}-{at}", lead=run) for at, run in enumerate(runs)]

    if before is not None:
        for model in models(before, "old"):
            saved(model, folder=f"old/{model.name}")
    first, *others = (SavedRun(model.name, audit(model)) for model in models(after, "new"))
    plan = Plan.from_keywords(**{"baseline": "old/*", "gate": "regressions"} | keywords)
    return SavedRun(first.source, first.audit, others).judged_again(plan).report


def failing(report):
    return [check.id.partition("::")[2] for check in report.checks if check.gate == "fail"]


def right_in(**counts):
    """A rule that is right, for each pronoun that is named, only in its first so many templates."""
    return lambda pronoun, number: 3 if number < counts.get(pronoun, math.inf) else -3
