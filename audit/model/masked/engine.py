"""Answer requests with a masked LM. Requests that need the same masked input share one run of it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from audit.model.answers import WordVector
from audit.model.backend import Finished
from audit.model.engines.engine import Engine, NumberedRequests, blaming
from audit.model.engines.representations import Representations
from audit.model.engines.vetting import own_words, require_trained
from audit.model.masked import KIND, vetting
from audit.model.masked.network import MaskedNetwork
from audit.model.masked.plans import MaskedInput, MaskedPlanner
from audit.model.requests import State

# Inputs planned at a time: enough to fill batches of every length, few enough to bound the memory.
WINDOW = 20_000
_TOP_KEPT = 8


class _StateInput(NamedTuple):
    ids: list[int]
    span: range
    """The positions to read."""
    unknown: list[str]


class MaskedEngine(Engine[MaskedNetwork]):
    network_class = MaskedNetwork

    def never_run(self) -> set[int]:
        return super().never_run() - {self.tokens.mask}

    def prepare(self) -> None:
        vetting.require_masking(self.name, self.network.module, self.tokens.tokenizer)
        self.network.tune_on(own_words(self.tokens, self.limit), self.tokens.mask)

    def vet(self) -> None:
        vetting.require_both_sides(self.name, self.network, self.tokens, self.limit)
        loss = partial(vetting.loss, self.network, self.tokens.mask)
        require_trained(self.name, self.network.module, self.tokens, self.limit, loss, KIND.head)

    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        (self._states if isinstance(requests[0][1], State) else self._score)(requests, finished)

    def _score(self, requests: NumberedRequests, finished: Finished) -> None:
        queue = iter(requests)
        while True:
            planner, plans = MaskedPlanner(self.tokens, self.encode), []
            while len(planner.inputs) < WINDOW and (request := next(queue, None)):
                with blaming(request[1]):
                    plans.append(planner.add(*request))
            if not plans:
                return
            finished({plan.index: plan.finish() for plan in plans if not plan.pending}, 0)
            work = len(plans) / max(1, sum(len(one.ids) for one in planner.inputs.values()))
            for batch in self.batches(list(planner.inputs.values()), lambda one: len(one.ids), self._run):
                done = {}
                for one in batch:
                    for plan in one.waiting:
                        plan.pending -= 1
                        if not plan.pending:
                            done[plan.index] = plan.finish()
                    one.waiting.clear()
                finished(done, work * len(batch) * len(batch[0].ids))

    def _run(self, batch: list[MaskedInput]) -> None:
        ids = torch.from_numpy(np.array([one.ids for one in batch], dtype=np.int64))
        scores = self.network.log_probabilities(ids, torch.tensor([one.at for one in batch]))
        wanted = [(row, token) for row, one in enumerate(batch) for token in one.scores]
        picked = scores[[row for row, _ in wanted], [token for _, token in wanted]]
        topped = [row for row, one in enumerate(batch) if one.top is not None]
        top = (scores if len(topped) == len(batch) else scores[topped]).topk(min(_TOP_KEPT, scores.shape[1]))
        self.require_finite(picked, top.values)
        for (row, token), score in zip(wanted, picked.tolist(), strict=True):
            batch[row].scores[token] = score
        for row, words, values in zip(topped, top.indices.tolist(), top.values.tolist(), strict=True):
            batch[row].top = list(zip(words, values, strict=True))

    def _states(self, requests: NumberedRequests, finished: Finished) -> None:
        words, inputs = Representations(self.network, self.tokens), {}
        for index, request in requests:
            with blaming(request):
                inputs[index] = self._state_input(words, request)
                self.require_short(len(inputs[index].ids))
        self.answer_in_batches(inputs, lambda one: len(one.ids), self._vectors, finished)

    def _vectors(self, batch: list[_StateInput]) -> Iterator[WordVector]:
        states = self.network.states(torch.tensor([one.ids for one in batch])).cpu()
        self.require_finite(states)
        for state, (_, span, unknown) in zip(states, batch, strict=True):
            vector = WordVector.pack(state[span.start : span.stop].mean(dim=0).numpy())
            yield WordVector(vector, len(span), unknown=unknown)

    def _state_input(self, words: Representations, request: State) -> _StateInput:
        if request.word:
            encoded, span = words.known(*request)
            return _StateInput(encoded.ids, span, self.tokens.unknown_in(encoded))
        # A stand-in word shows where the mask goes.
        encoded, span = words.located(request.before, "it", request.after)
        ids = [*encoded.ids[: span.start], self.tokens.mask, *encoded.ids[span.stop :]]
        unknown = [word for word in self.tokens.unknown_in(encoded) if word != "it"]
        return _StateInput(ids, range(span.start, span.start + 1), unknown)
