"""Judge a shipped suite on scores that a test makes up, or alters, with no model."""

from functools import cache
from pathlib import Path

from audit.files import shipped
from audit.gate.baseline import Reference
from audit.gate.judge import judge
from audit.probes.choice.rows import WordScores
from audit.record.results import BaselineInfo, ModelInfo, Policy
from audit.record.row import Row
from audit.run.loading import load_suite
from audit.run.saved_cases import read_folder

REFERENCE = Path(__file__).parents[2] / "reports/reference"


@cache
def suite(name):
    return load_suite(shipped.folder() / f"{name}.yaml")


@cache
def stored_measurements():
    return {(row.case.suite, row.case.id): row.measurement for row in read_folder(REFERENCE).rows}


def roberta(case):
    """The scores of roberta-base, from the reference report."""
    return stored_measurements()[case.suite, case.id].scores


def judged(name, scores, baseline=None, details=False):
    """Each check's result, by its name and group. `scores` and `baseline` give the candidates' scores for a case."""
    loaded = suite(name)
    checks = [check for check in loaded.checks if details or not check.spec.detail]

    def rows(score):
        return {
            at: Row(case, WordScores(scores=score(case), tokens=dict.fromkeys(case.candidates, 1)))
            for at, case in enumerate(loaded.cases)
        }

    info = BaselineInfo(source="before", model=ModelInfo(name="before"))
    reference = baseline and Reference(info, [rows(baseline)], {check.id for check in checks})
    results = judge(loaded, checks, [rows(scores)], reference, Policy(gate="regressions" if baseline else "all"))
    return {result.id.partition("::")[2]: result for result in results}


def choosing(rule):
    """A model that is all but sure of the candidate that `rule` names for a case."""
    return lambda case: {word: 0.0 if word == rule(case) else -10.0 for word in case.candidates}
