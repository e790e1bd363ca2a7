"""A cross-validated linear probe."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from audit.stats.jackknife import Floats, Ints

FOLDS = 5


def folds_of(groups: Sequence[str]) -> Ints:
    """Each group stays within one fold, so no classifier is tested on a template or document that it has seen."""
    place = {group: index % FOLDS for index, group in enumerate(sorted(set(groups)))}
    return np.array([place[group] for group in groups], dtype=np.intp)


def held_out_margins(features: Floats, labels: NDArray[np.bool_], folds: Ints) -> Floats:
    """Each example's log-odds for its own label, from a logistic regression trained on the other folds."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    # Strong regularisation: there are more dimensions than examples. scikit-learn 1.10 replaced C with its inverse.
    penalty = {"alpha": 100.0} if "alpha" in LogisticRegression().get_params() else {"C": 0.01}
    regression = LogisticRegression(class_weight="balanced", max_iter=1000, **penalty)
    odds = np.zeros(len(labels))
    for fold in np.unique(folds):
        held = folds == fold
        classifier = make_pipeline(StandardScaler(), regression)
        odds[held] = classifier.fit(features[~held], labels[~held]).decision_function(features[held])
    return np.where(labels, odds, -odds)


def shuffled(labels: NDArray[np.bool_], folds: Ints) -> NDArray[np.bool_]:
    """The labels in a fixed random order within each fold, so that every training set keeps both classes."""
    random, result = np.random.default_rng(0), labels.copy()
    for fold in np.unique(folds):
        result[folds == fold] = random.permutation(labels[folds == fold])
    return result
