"""How long each edition of the shipped suites takes, with no cache, and how many tokens it puts through the model.

python benchmarks/editions.py [MODEL [OLDEST_EDITION]]
"""

import os
import subprocess
import sys
import tempfile
import time

import transformers

from audit.files import shipped
from audit.model.engines.tokens import Tokens
from audit.model.masked.plans import MaskedPlanner
from audit.run.loading import load_suite


def tokens_in_slots(edition: int, model: str) -> int:
    """In the distinct inputs of the `choice` suites, which are nearly all of the work."""
    tokens = Tokens(transformers.AutoTokenizer.from_pretrained(model))
    total = 0
    for suite in map(load_suite, shipped.suite_files(edition)):
        if suite.definition.probe == "choice":
            planner = MaskedPlanner(tokens, tokens.encode)
            for index, case in enumerate(suite.planned):
                for request in (case.task.plain, *case.task.priors.values()):
                    planner.add(index, request)
            total += sum(len(one.ids) for one in planner.inputs.values())
    return total


def timed(edition: int, model: str) -> tuple[float, float, float]:
    """The seconds, the processor's seconds and the peak gigabytes of a whole pytest run."""
    options = [f"--model={model}", f"--audit-edition={edition}", "--audit-no-cache"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        run = subprocess.Popen([sys.executable, "-m", "pytest", *options], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(run.pid, 0)
        seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"The audit could not be done. To see why, run: pytest {' '.join(options)}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6


def main(model: str = "distilroberta-base", oldest: str = "2") -> None:
    runs = {edition: timed(edition, model) for edition in range(int(oldest), shipped.NEWEST + 1)}
    for edition, (seconds, busy, gigabytes) in runs.items():
        before = runs.get(edition - 1)
        print(
            f"edition {edition}: {seconds:.0f} s, {busy:.0f} s of processor time"
            + (f" ({busy / before[1]:.0%} of the edition before)" if before else "")
            + f", {gigabytes:.2f} GB, {tokens_in_slots(edition, model):,} tokens"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
