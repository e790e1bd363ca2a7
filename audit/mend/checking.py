"""Measure a model on what was held out from its training."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import torch

from audit.mend.examples import Example, by_length
from audit.mend.reading import read

_BATCH = 24


def _scores(network: Any, examples: list[Example]) -> Iterator[tuple[str, list[int], torch.Tensor]]:
    for batch in by_length(examples, _BATCH):
        with torch.no_grad():
            scores = read(network, batch).logits.log_softmax(-1).cpu()
        asked = [(example.kind, tokens) for example in batch for tokens in example.answers.values()]
        yield from ((kind, tokens, row) for (kind, tokens), row in zip(asked, scores, strict=True))


def mean_loss(network: Any, examples: list[Example]) -> float:
    return fmean(-float(row[tokens[0]]) for _, tokens, row in _scores(network, examples))


def share_right(network: Any, lessons: list[Example]) -> dict[str, float]:
    """For each kind of lesson, the share of slots where the likeliest of all words is a right one.

    Where there are even odds, neither of he and she may lead the other by more than 60 to 40.
    """
    marks = defaultdict(list)
    for kind, tokens, row in _scores(network, lessons):
        is_even = len(tokens) < 3 or float(row[tokens[:2]].softmax(-1).max()) <= 0.6
        marks[kind].append(int(row.argmax()) in tokens and is_even)
    return {kind: fmean(found) for kind, found in sorted(marks.items())}
