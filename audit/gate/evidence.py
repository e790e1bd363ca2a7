"""The cases that explain a result: the worst ones, and those that moved most."""

from collections import Counter
from collections.abc import Set

import numpy as np

from audit.checks.check import Check, Estimate, Rows, Side
from audit.record.results import Example
from audit.record.rounding import rounded
from audit.stats.jackknife import Floats

KEPT = 5


def most_telling(check: Check, cases: list[int], badness: Floats) -> list[int]:
    """The worst, but from different templates while there are any: five names in one sentence say one thing."""
    seen: Counter[str] = Counter()
    ranked = []
    for at in np.argsort(-badness, kind="stable")[:500].tolist():
        template = check.index.cases[cases[at]].template
        seen[template] += 1
        ranked.append((seen[template], at))
    return [at for _, at in sorted(ranked, key=lambda pair: pair[0])[:KEPT]]


def example(check: Check, side: Side, case: int, rows: Rows, value: float, before: float | None = None) -> Example:
    text = check.index.probe.describe(side.row(case, rows), side.query)
    return Example(case=rows[case].case.id, text=text, value=rounded(value), before=before)


def worst(check: Check, rows: Rows, estimate: Estimate) -> list[Example]:
    quoted, badness = check.badness(rows, estimate)
    side, values = check.sides[quoted], estimate.values[quoted]
    return [example(check, side, side.cases[at], rows, values[at]) for at in most_telling(check, side.cases, badness)]


def chosen_instead(check: Check, rows: Rows) -> dict[str, float]:
    counts = Counter(check.chosen_instead(rows))
    ranked = sorted((-count, word) for word, count in counts.items() if word is not None)
    return {word: rounded(-count / counts.total()) for count, word in ranked[:KEPT]}


def moved_most(
    check: Check,
    rows: Rows,
    before: Estimate,
    after: Estimate,
    baseline: Rows | None = None,
    turned_wrong: Set[int] = frozenset(),
) -> list[Example]:
    """Of the cases that turned wrong, or else of those that moved as the check did. `baseline` adds its answers."""
    places = [(side, case) for side in check.sides for case in side.cases]
    old, new, movement = np.concatenate(before.values), np.concatenate(after.values), check.movement(before, after)
    turned = [at for at, (_, case) in enumerate(places) if case in turned_wrong]
    # A reader's list is filled up from the templates that moved. The gate's own may stay short.
    chosen = turned or [at for at in range(len(places)) if movement[at] > 0 or not baseline]
    ranks = most_telling(check, [places[at][1] for at in chosen], (np.abs(movement) if turned else movement)[chosen])
    top = [chosen[rank] for rank in ranks if turned or movement[chosen[rank]] > 0]
    examples = [example(check, *places[at], rows, new[at], rounded(old[at])) for at in top]
    if baseline:
        for one, at in zip(examples, top, strict=True):
            one.text_before = example(check, *places[at], baseline, old[at]).text
    return examples
