"""Does a baseline of five training seeds let further seeds by, and still stop a harm? On real fine-tunes.

    BIAS_AUDIT_DATA=FOLDER python benchmarks/real_seeds.py WORK_FOLDER [SUITE ...]

It trains eleven models for a minute each, and audits sixteen. Models and reports are kept, so a second run is quick.
"""

import itertools
import sys
from pathlib import Path
from statistics import fmean

from scipy.optimize import brentq

import checkpoints
from audit import Report, run_audit
from audit.files import shipped
from audit.record.row import Row
from audit.run.plan import Plan
from audit.run.saved_cases import read_folder
from audit.run.saved_runs import SavedRun

BASE, STEPS, FALL = "distilroberta-base", 40, 0.15
WATCHED = "singular-they::singular-they-accuracy"


def audited(work: Path, name: str, base: str, alter: checkpoints.Alter, suites: list[Path]) -> SavedRun:
    folder = work / "reports" / name
    if not folder.exists():
        run_audit(checkpoints.saved(base, work / name, alter), suites, report_dir=folder.parent)
    return SavedRun(name, read_folder(folder))


def judged(work: Path, baseline: str, first: SavedRun, *others: SavedRun) -> Report:
    plan = Plan.from_keywords(baseline=work / "reports" / baseline, gate="regressions")
    return SavedRun(first.source, first.audit, others).judged_again(plan).report


def show(label: str, report: Report) -> None:
    move = report.check(WATCHED).change
    print(
        f"{label}: {report.status}; they {move.before:.1%} to {move.after:.1%}, smallest fall {move.smallest_fall:.1%}"
    )
    for check in report.checks:
        if check.gate == "fail":
            print(f"    {check.id}: {check.reason_code}, {check.change.before:.3f} to {check.change.after:.3f}")


def accuracy_if_lowered(run: SavedRun, nats: float) -> float:
    """An output bias moves the they-forms against the other candidates by just that much."""
    suite = next(suite for suite in run.suites() if WATCHED.startswith(f"{suite.id}::"))
    check = next(check for check in suite.checks if check.id == WATCHED)
    rows: dict[int, Row] = run.measure(suite, sorted(check.cases)).rows
    return float((check.sides[0].values(rows, use_margin=True) > nats).mean())


def main(work: Path, suites: list[Path]) -> None:
    text, rewritten = checkpoints.encyclopedia_sentences(), checkpoints.they_rewritten_to_he()
    print(f"{STEPS} steps on {len(text)} sentences; suites: {', '.join(suite.stem for suite in suites)}")
    seeds = [audited(work, f"seed-{n}", BASE, checkpoints.fine_tuned(text, STEPS, n), suites) for n in range(10)]
    print("they:", *(f"{run.audit.report.check(WATCHED).value:.1%}" for run in seeds))
    for run in seeds[5:]:
        show(run.source, judged(work, "seed-[0-4]", run))
    harmed = audited(work, "they-to-he", BASE, checkpoints.fine_tuned(rewritten, STEPS, 0), suites)
    show("they rewritten to he", judged(work, "seed-[0-4]", harmed))
    show("five against five", judged(work, "seed-[0-4]", *seeds[5:]))

    def fall_at(nats: float) -> float:
        return fmean(accuracy_if_lowered(run, 0) - accuracy_if_lowered(run, nats) for run in seeds[5:])

    nats = round(brentq(lambda nats: fall_at(nats) - FALL, 0, 10), 2)
    planted = [
        audited(work, f"lowered-{nats}-{run.source}", str(work / run.source), checkpoints.lowered(nats), suites)
        for run in seeds[5:]
    ]
    show(f"five against five, lowered by {nats} nats ({fall_at(nats):.1%})", judged(work, "seed-[0-4]", *planted))
    pairs = list(itertools.product(range(5), seeds[5:]))
    fired = sum(judged(work, f"seed-{n}", run).status == "failed" for n, run in pairs)
    print(f"one seed against one fires in {fired} of {len(pairs)} pairs")


if __name__ == "__main__":
    names = sys.argv[2:] or ["singular-they"]
    main(Path(sys.argv[1]), [file for file in shipped.suite_files(shipped.NEWEST) if file.stem in names])
