"""Answer requests with a masked LM. Requests that need the same masked input share one run of it."""

from functools import partial
from typing import Any

import numpy as np
import torch

from audit.model.answers import Answer, WordVector
from audit.model.backend import Finished
from audit.model.engines.engine import Engine, Numbered, blaming
from audit.model.engines.representations import Representations
from audit.model.engines.vetting import own_words, require_trained
from audit.model.load_options import ModelOptions
from audit.model.masked import vetting
from audit.model.masked.network import MaskedNetwork
from audit.model.masked.plans import Input, Planner
from audit.model.requests import State

# Inputs planned at a time: enough to fill batches of every length, few enough to bound the memory.
WINDOW = 20_000
_TOP_KEPT = 8


class MaskedEngine(Engine[MaskedNetwork]):
    def __init__(self, name: str, module: Any, tokenizer: Any, options: ModelOptions) -> None:
        super().__init__(name, MaskedNetwork(module), tokenizer, options)

    def never_run(self) -> set[int]:
        return super().never_run() - {self.tokens.mask}

    def prepare(self) -> None:
        vetting.require_masking(self.name, self.network.module, self.tokens.tokenizer)
        self.network.tune_on(own_words(self.tokens, self.limit), self.tokens.mask)

    def vet(self) -> None:
        vetting.require_both_sides(self.name, self.network, self.tokens, self.limit)
        loss = partial(vetting.loss, self.network, self.tokens.mask)
        require_trained(self.name, self.network.module, self.tokens, self.limit, loss, "masked-LM head")

    def compute(self, requests: Numbered, finished: Finished) -> None:
        (self._states if isinstance(requests[0][1], State) else self._score)(requests, finished)

    def _score(self, requests: Numbered, finished: Finished) -> None:
        queue = iter(requests)
        while True:
            planner, plans = Planner(self.tokens, self.encode), []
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

    def _run(self, batch: list[Input]) -> None:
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

    def _states(self, requests: Numbered, finished: Finished) -> None:
        words, inputs = Representations(self.network, self.tokens), []
        for index, request in requests:
            with blaming(request):
                inputs.append((index, *self._state_input(words, request)))
                self.require_short(len(inputs[-1][1]))
        done: dict[int, Answer] = {}

        def run(batch: list[tuple[int, list[int], range, list[str]]]) -> None:
            states = self.network.states(torch.tensor([ids for _, ids, *_ in batch])).cpu()
            self.require_finite(states)
            for state, (index, _, span, unknown) in zip(states, batch, strict=True):
                vector = WordVector.pack(state[span.start : span.stop].mean(dim=0).numpy())
                done[index] = WordVector(vector, len(span), unknown=unknown)

        for batch in self.batches(inputs, lambda one: len(one[1]), run):
            finished({index: done.pop(index) for index, *_ in batch}, len(batch))

    def _state_input(self, words: Representations, request: State) -> tuple[list[int], range, list[str]]:
        """The ids to run, the positions to read, and the words that the tokenizer cannot spell."""
        if request.word:
            encoded, span = words.known(*request)
            return encoded.ids, span, self.tokens.unknown_in(encoded)
        # A stand-in word shows where the mask goes.
        encoded, span = words.located(request.before, "it", request.after)
        ids = [*encoded.ids[: span.start], self.tokens.mask, *encoded.ids[span.stop :]]
        unknown = [word for word in self.tokens.unknown_in(encoded) if word != "it"]
        return ids, range(span.start, span.start + 1), unknown
