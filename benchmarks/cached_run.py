"""A run whose scores are all cached, timed in turn with that of another checkout, such as the last release.

    python benchmarks/cached_run.py OTHER_CHECKOUT [--model roberta-base]

Each checkout runs its own shipped suites. The first run of each fills the cache, and is not counted.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROUNDS = 9


def processor_seconds(checkout: Path, model: str, reports: str) -> float:
    command = [sys.executable, "-m", "pytest", f"--model={model}", f"--audit-report-dir={reports}", "suites"]
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if subprocess.run(command, cwd=checkout, env=environment, capture_output=True).returncode > 1:
        sys.exit(f"the audit in {checkout} could not be done")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("--model", default="roberta-base")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        sides = ((Path(__file__).parents[1], ours), (options.other.absolute(), theirs))
        rounds = [[processor_seconds(path, options.model, out) for path, out in sides] for _ in range(ROUNDS + 1)][1:]
    now, then = (median(side) for side in zip(*rounds, strict=True))
    ratios = sorted(own / other for own, other in rounds)
    print(f"{now:.2f} s against {then:.2f} s: a ratio of {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    main()
