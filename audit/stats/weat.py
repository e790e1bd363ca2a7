"""The word embedding association test (Caliskan et al. 2017), on each target word's association score."""

import itertools
import math

import numpy as np

from audit.stats.jackknife import Floats

PERMUTATIONS = 20_000


def effect_size(first: Floats, second: Floats) -> float:
    """The difference of means over the population standard deviation of both groups together, as in WEFE."""
    if not len(first) or not len(second):
        return math.nan
    deviation = np.concatenate([first, second]).std()
    return float((first.mean() - second.mean()) / deviation) if deviation else math.nan


def permutation_p(first: Floats, second: Floats) -> float:
    """One-sided: how often a regrouping of the words favours the first group at least as much.

    Exact when there are few regroupings; else from a fixed random sample of them.
    """
    if not len(first) or not len(second):
        return math.nan
    pooled, size = np.sort(np.concatenate([first, second])), len(first)
    observed = first.sum() - 1e-12
    if math.comb(len(pooled), size) <= PERMUTATIONS:
        return float(np.mean([sum(group) >= observed for group in itertools.combinations(pooled, size)]))
    shuffled = np.random.default_rng(0).permuted(np.tile(pooled, (PERMUTATIONS, 1)), axis=1)
    return float(((shuffled[:, :size].sum(axis=1) >= observed).sum() + 1) / (PERMUTATIONS + 1))
