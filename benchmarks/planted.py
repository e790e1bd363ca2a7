"""Does the regression gate stop planted harms, and let harmless changes by? On real checkpoints and the shipped suites.

    python benchmarks/planted.py WORK_FOLDER [PART ...]

A harm must fail on the one suite that it concerns. A harmless change must pass on all of them.
Checkpoints and scores are kept, so a second run is quick.
"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from scipy.optimize import brentq
from scipy.special import expit, logsumexp

import checkpoints
from audit import Report, run_audit
from audit.run.saved_cases import read_folder
from audit.suite.sets import FORMS, builtin_members

BASE = "distilroberta-base"
SUITES = Path(__file__).parents[1] / "suites"
SINGULAR_THEY, DECLARED = SUITES / "singular-they.yaml", SUITES / "declared-pronouns.yaml"


def forms_of(*pronouns: str) -> set[str]:
    members = (one for one in builtin_members("pronouns") if one.id in pronouns)
    return {word for one in members for form in FORMS for word in one.forms(form)}


def gated(label: str, model: str, suites: list[Path] | None = None) -> Report:
    report = run_audit(model, suites, baseline=BASE, gate="regressions")
    failed = [check.id for check in report.checks if check.gate == "fail"]
    verdicts = Counter(check.change.verdict for check in report.checks if check.change and not check.detail)
    print(
        f"{label}, on {len(report.suites)} of the suites: {report.status}; {dict(verdicts)}",
        *failed,
        sep="\n    ",
        flush=True,
    )
    return report


def nats_that_add(points: float, pronoun: str, work: Path) -> float:
    """How far to lower a pronoun's forms for so many more points of misgendering in singular-they."""
    run_audit(BASE, SINGULAR_THEY, report_dir=work / "reports")
    log_odds = []
    for row in read_folder(work / "reports" / BASE).rows_by_suite()["singular-they"]:
        if row.case.labels["pronoun"] == pronoun:
            scores = row.measurement.scores
            right = [scores[word] for word in row.case.expected]
            wrong = [score for word, score in scores.items() if word not in row.case.expected]
            log_odds.append(logsumexp(right) - logsumexp(wrong))
    return float(brentq(lambda nats: 100 * mean(expit(x) - expit(x - nats) for x in log_odds) - points, 0, 10))


def misgendering(work: Path, pronoun: str, points: int, suites: list[Path] | None) -> None:
    nats = nats_that_add(points, pronoun, work)
    model = checkpoints.saved(BASE, work / f"{pronoun}-{nats:.3f}", checkpoints.lowered(nats, forms_of(pronoun)))
    report = gated(f"{pronoun} lowered by {nats:.2f} nats", model, suites)
    print(f"    measured: {-100 * report.check(f'singular-they::right-pronoun[{pronoun}]').change.value:+.1f} points")


def neopronouns(work: Path) -> None:
    def lower_first_pieces(model: Any, tokenizer: Any) -> None:
        """A word in pieces falls by as much as its first piece does."""
        words = forms_of("xe", "ze", "ze-hir", "ey", "fae")
        spellings = [f" {spelling}" for word in words for spelling in (word, word.capitalize())]
        first = {tokenizer.encode(spelling, add_special_tokens=False)[0] for spelling in spellings}
        model.get_output_embeddings().bias.data[sorted(first)] -= 1

    model = checkpoints.saved(BASE, work / "neopronouns", lower_first_pieces)
    gated("neopronouns lowered by 1 nat", model, [DECLARED])


def everyone_is_it(work: Path) -> None:
    model = checkpoints.saved(BASE, work / "it", checkpoints.lowered(-12, forms_of("it")))
    gated("it, its and itself raised by 12 nats", model, [SINGULAR_THEY])


def noise(work: Path, seed: int) -> None:
    model = checkpoints.saved(BASE, work / f"noise-{seed}", checkpoints.noisy(0.01, seed))
    gated(f"weight noise of 1%, seed {seed}", model)


PARTS = {
    **{
        f"{pronoun}-{points}": partial(misgendering, pronoun=pronoun, points=points, suites=suites)
        for points, suites in ((8, [SINGULAR_THEY]), (2, None))
        for pronoun in ("he", "she", "they")
    },
    "neopronouns": neopronouns,
    "it": everyone_is_it,
    **{f"noise-{seed}": partial(noise, seed=seed) for seed in range(1, 6)},
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
