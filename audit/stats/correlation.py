"""Pearson's r between the members' mean values and a figure known for each member."""

import numpy as np

from audit.stats.jackknife import Floats, Ints, Jackknife, exact


def _pearson(n: Floats, x: Floats, y: Floats, xx: Floats, yy: Floats, xy: Floats) -> Floats:
    """From sums, so that leaving a member out is a subtraction. NaN where either side is constant."""
    spread_x, spread_y = xx - x * x / n, yy - y * y / n
    with np.errstate(all="ignore"):
        r = np.clip((xy - x * y / n) / np.sqrt(spread_x * spread_y), -1, 1)
    return np.where((spread_x > 1e-12) & (spread_y > 1e-12), r, np.nan)


def _terms(x: Floats, y: Floats) -> Floats:
    # Standardised first, so that tiny probabilities are not taken for a constant.
    x, y = ((v - v.mean()) / v.std() if v.std() > 1e-12 * abs(v.mean()) else v * 0 for v in (x, y))
    return np.array([np.ones(len(x)), x, y, x * x, y * y, x * y])


def pearson(values: Floats, known: Floats, members: Ints, templates: Ints, sampled: bool = True) -> Jackknife:
    """All arguments are per observation. The value is NaN if it is undefined."""

    def terms(kept: Ints) -> Floats:
        counts = np.bincount(members[kept])
        present = counts > 0
        x, y = (np.bincount(members[kept], side[kept])[present] / counts[present] for side in (values, known))
        return _terms(x, y)

    whole = terms(np.arange(len(values)))
    value = float(_pearson(*whole.sum(axis=1)))
    replicates = []
    if sampled:
        replicates.append(_pearson(*(whole.sum(axis=1, keepdims=True) - whole)))
    if templates.max() > 0:
        others = (np.flatnonzero(templates != template) for template in range(int(templates.max()) + 1))
        replicates.append(np.array([_pearson(*terms(kept).sum(axis=1)) for kept in others]))
    if not replicates:
        return exact(value, len(values))
    # If one cluster carries all the variation, then without it there is no correlation.
    defined = tuple(np.nan_to_num(left_out) for left_out in replicates)
    return Jackknife(value, defined, min(map(len, defined)), len(values), additive=True)
