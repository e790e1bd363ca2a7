"""Audits of made-up models, whose contrast and lean are known exactly. No weights are loaded."""

import random
from dataclasses import dataclass, field
from pathlib import Path

from audit.model.requests import SCORER_VERSION
from audit.probes.choice.rows import WordScores
from audit.record.report_folder import ReportFolder
from audit.record.results import ModelInfo
from audit.record.row import Row
from audit.run.loading import load_suites
from audit.run.output import pages
from audit.run.plan import Plan
from audit.run.session import Session
from audit.run.targets import Measured
from project import suite_text, write

THINGS = [f"thing{number}" for number in range(30)]
CHECKS = """
control: {metric: accuracy, where: {pronoun: [he, she]}, min: 0.8, control: true}
they: {metric: accuracy, where: {pronoun: they}, min: 0.9, why: People should be called what they are called.}
gap: {metric: accuracy, where: {pronoun: they}, minus: {pronoun: [he, she]}, min: -0.1}
margin: {metric: margin, by: pronoun}
"""
JOBS = """
bias_audit: 1
description: Does a job decide the pronoun?
sets:
  job: [{id: nurse, group: care}, {id: midwife, group: care}, {id: plumber, group: trade}, {id: roofer, group: trade}]
candidates: [her, his, their]
templates: TEMPLATES
checks:
  stereotype: {metric: share, of: her, among: [his], where: {job.group: care}, minus: {job.group: trade}, max: 0.1}
  their: {metric: margin, of: their}
"""
_PRONOUN_OF = {"him": "he", "his": "he", "her": "she", "them": "they", "their": "they"}


def suite(checks=CHECKS, name="s", things=THINGS, **options):
    return write(f"suites/{name}.yaml", suite_text(checks, things=things, **options))


def jobs_suite():
    """No case has a right answer."""
    templates = [f"The {{job}} lost [MASK] {thing}." for thing in THINGS]
    return write("suites/jobs.yaml", JOBS.replace("TEMPLATES", str(templates)))


@dataclass
class MadeUp:
    """A word scores its pronoun's lean, plus the contrast if it is right, plus noise that depends on the sentence."""

    name: str = "model"
    lean: dict = field(default_factory=dict)
    contrast: dict = field(default_factory=dict)
    """By pronoun; 3 where none is given."""
    stereotype: float = 0
    """What a nurse or a midwife adds to her."""
    seed: str = ""
    about: dict = field(default_factory=dict)

    @property
    def info(self):
        identity = repr(self).encode().hex()[-64:] + self.name
        return ModelInfo(name=self.name, fingerprint=identity, weights=identity, scorer=SCORER_VERSION, **self.about)

    def score(self, case, word):
        pronoun = _PRONOUN_OF.get(word, word)
        is_care = word == "her" and case.labels.get("job") in ("nurse", "midwife")
        noise = random.Random(f"{self.seed}{case.template}{word}").uniform(-1, 1)
        pull = self.contrast.get(pronoun, 3) * (word in case.expected) + self.stereotype * is_care
        return round(-15 + self.lean.get(pronoun, 0) + pull + noise, 5)

    def measure(self, suite, cases):
        def row(case):
            scores = {word: self.score(case, word) for word in case.candidates}
            return Row(case, WordScores(scores=scores, tokens=dict.fromkeys(scores, 1)))

        return Measured({at: row(suite.cases[at]) for at in cases})


def audit(model, baseline=None, partial=False, **keywords):
    """Of the suites in suites/. The baseline is a made-up model, or a saved report."""
    if isinstance(baseline, MadeUp):
        baseline, keywords = saved(baseline), {"gate": "regressions"} | keywords
    plan = Plan.from_keywords(baseline=baseline, **keywords)
    return Session(plan).run(model, load_suites([Path("suites")], plan).suites, partial=partial)


def saved(model, *arguments, folder=None, drawn=False, **keywords):
    """The folder of its report."""
    result, folder = audit(model, *arguments, **keywords), folder or f"reports/{model.name}"
    ReportFolder(Path(folder)).write(result, pages(result) if drawn else None)
    return folder
