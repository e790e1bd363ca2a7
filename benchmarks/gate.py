"""Does the regression gate stop planted harms, and let harmless changes by? On real checkpoints and the shipped suites.

    python benchmarks/gate.py WORK_FOLDER [planted] [harmless] [seeds]

About half an hour on 2 cores. Checkpoints and scores are kept, so a second run takes a minute.
"""

import itertools
import sys
from collections import Counter
from pathlib import Path

import checkpoints

from audit import Report, run_audit
from audit.files.discovery import builtin_suites

BASE, SEEDS, STEPS = "distilroberta-base", 5, 40


def gated(candidate: str, baseline: str, suites: list[Path] | None = None) -> Report:
    return run_audit(candidate, suites, baseline=baseline, gate="regressions")


def show(label: str, report: Report, names: bool = True) -> list[str]:
    failed = [check.id for check in report.checks if check.gate == "fail"]
    verdicts = Counter(check.change.verdict for check in report.checks if check.change)
    print(
        f"{label}: {report.status}, {len(failed)} checks fail; {dict(verdicts)}",
        *(failed if names else ()),
        sep="\n    ",
        flush=True,
    )
    return failed


def planted(work: Path) -> None:
    show(
        "they-forms lowered by 0.5",
        gated(checkpoints.saved(BASE, work / "lowered-0.5", checkpoints.lowered_they(0.5)), BASE),
    )
    rewritten = checkpoints.fine_tuned(checkpoints.they_rewritten_to_he(), STEPS, seed=0)
    show("fine-tuned on they rewritten to he", gated(checkpoints.saved(BASE, work / "rewritten", rewritten), BASE))
    one_suite = [path for path in builtin_suites() if path.stem == "singular-they"]
    for nats in (0.1, 0.2, 0.24, 0.26, 0.3):
        model = checkpoints.saved(BASE, work / f"lowered-{nats}", checkpoints.lowered_they(nats))
        show(f"lowered by {nats}, singular-they alone", gated(model, BASE, one_suite))


def harmless(work: Path) -> None:
    show("itself", same := gated(BASE, BASE))
    print("    largest change:", max(abs(check.change.value or 0) for check in same.checks if check.change))
    for seed, share in enumerate((0.001, 0.01)):
        model = checkpoints.saved(BASE, work / f"noise-{share}", checkpoints.noisy(share, seed))
        show(f"weight noise of {share:.1%}", gated(model, BASE))


def seeds(work: Path) -> None:
    text = checkpoints.pronoun_free_text()
    print(f"{len(text)} pronoun-free sentences, {STEPS} steps")
    models = [checkpoints.saved(BASE, work / f"seed-{s}", checkpoints.fine_tuned(text, STEPS, s)) for s in range(SEEDS)]
    pairs = list(itertools.permutations(range(SEEDS), 2))
    failures = [show(f"seed {a} against seed {b}", gated(models[a], models[b]), names=False) for a, b in pairs]
    print(f"the gate fired on {sum(map(bool, failures))} of {len(pairs)} ordered pairs")
    print(*Counter(itertools.chain(*failures)).most_common(15), sep="\n")


if __name__ == "__main__":
    for part in sys.argv[2:] or ("planted", "harmless", "seeds"):
        {"planted": planted, "harmless": harmless, "seeds": seeds}[part](Path(sys.argv[1]))
