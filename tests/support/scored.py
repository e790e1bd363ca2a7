"""Saved runs of made-up models that differ only in a bias, for tests of baselines."""

from pathlib import Path
from random import Random

from audit.cli.main import main
from audit.model.kinds import usual_abilities
from audit.record.report_folder import ReportFolder
from audit.run.loading import load_suites
from audit.run.plan import Plan
from audit.run.session import Session
from synthetic import MadeUp


class Biased(MadeUp):
    """It follows the pronoun in the sentence by about 3 nats, whatever a suite expects. Its lean is by candidate."""

    def score(self, case, word):
        follows = {"him": " he ", "her": " she ", "them": " they "}.get(word, "\0") in case.text
        return round(-9 + 3 * follows + Random(case.text + word).uniform(-0.5, 0.5) + self.lean.get(word, 0), 5)


def audited(name, bias=None, **keywords):
    """The report of the folder suites/, which is also written to the folder `name`."""
    plan = Plan.from_keywords(**keywords)
    audit = Session(plan).run(Biased(name, bias or {}), *load_suites([Path("suites")], plan, usual_abilities("masked")))
    ReportFolder(Path(name)).write(audit)
    return audit.report


def command(capsys, *arguments):
    """The exit status and the output of `bias-audit`."""
    capsys.readouterr()
    return main(list(arguments)), "".join(capsys.readouterr())
