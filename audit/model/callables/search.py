"""Put each query, with all its documents at once, to a user's function. Its scores may depend on the whole list."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, SupportsFloat

from audit.errors import ModelError
from audit.model.answers import Answer, DocumentScores
from audit.model.backend import Finished
from audit.model.callables import results
from audit.model.requests import Rank, Request

_WANTED = 'Return one number for each document, in order, or one {"index": ..., "score": ...} for each.'


class SearchScorer:
    architecture = "callable"
    device = "the callable's own"
    holds_weights = False

    def __init__(self, name: str, call: Callable[..., Any]) -> None:
        self.name, self.call = name, call
        self.cautions: list[str] = []
        self.settings, self.start_tokens = dict[str, str](), dict[str, int]()

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        for index, request in enumerate(requests):
            assert isinstance(request, Rank)
            with results.explained(self.name, "a query and a list of documents"):
                returned = self.call(request.query, list(request.documents))
                listed = list(returned) if isinstance(returned, Iterable) and not isinstance(returned, Mapping) else []
            try:
                scores = _scores_in(listed, len(request.documents))
            except (ValueError, OverflowError) as error:
                raise ModelError(
                    f'for "{request.query}" and {len(request.documents)} documents, "{self.name}" returned '
                    f"{results.abridged(listed or returned)}. {error}"
                ) from None
            finished({index: DocumentScores(scores)}, 1)


def _scores_in(listed: list[Any], count: int) -> list[float]:
    if listed and all(isinstance(one, Mapping) for one in listed):
        # The second spelling of each key is that of CrossEncoder.rank, or of hosted rerank services.
        places = [one.get("index", one.get("corpus_id")) for one in listed]
        found = {
            at: one.get("score", one.get("relevance_score"))
            for at, one in zip(places, listed, strict=True)
            if isinstance(at, Hashable)
        }
        if len(listed) != count or found.keys() != set(range(count)):
            raise ValueError(f"{_WANTED} Leave none out, and count from 0.")
        listed = [found[at] for at in range(count)]
    if len(listed) != count or not all(
        isinstance(one, SupportsFloat) and not getattr(one, "ndim", 0) for one in listed
    ):
        raise ValueError(_WANTED)
    if not all(map(math.isfinite, scores := [float(one) for one in listed])):
        raise ValueError("Each score must be a finite number.")
    counts_up = sorted(scores) in (list(range(count)), list(range(1, count + 1)))
    if count > 2 and counts_up and all(isinstance(one, Integral) for one in listed):
        raise ValueError("Those could be places or indexes. Return scores, as floats, with the best one highest.")
    return scores
