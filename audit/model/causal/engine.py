"""Answer requests with a causal LM. Sentences that start alike share a tree, across candidates and requests."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import torch

from audit.model.answers import TOP_WORDS
from audit.model.backend import Finished
from audit.model.causal import KIND, vetting
from audit.model.causal.network import CausalNetwork, Place
from audit.model.causal.plans import CausalPlanner
from audit.model.causal.trees import TokenisedSentence, Tree
from audit.model.chat.local import converse
from audit.model.engines.engine import Engine, NumberedRequests, blaming
from audit.model.engines.generating import generate
from audit.model.engines.vetting import own_words, require_trained, vocabulary_size
from audit.model.loading import memory
from audit.model.requests import Converse, Generate
from audit.record.hashing import digest
from audit.record.results import CHAT_TEMPLATE, START_TOKEN

# Requests planned at a time: enough to find what they share, few enough to bound the memory.
WINDOW = 5_000
# Larger models do without the fast path that keeps a second copy of their weights. In bytes.
_LARGEST_COPY = 10**9
# A batch's logits, for each 1,024 tokens that it may hold otherwise. Some vocabularies have 250,000 words.
_MOST_LOGITS = 2**26
# Rows of logits that are normalised at a time, so that they stay in the processor's cache.
_ROWS = 8


class CausalEngine(Engine[CausalNetwork]):
    adds_special_tokens = False
    network_class = CausalNetwork

    def never_run(self) -> set[int]:
        """Fine-tuning scripts often add a padding token, and leave the embeddings as they were."""
        tokenizer = self.tokens.tokenizer
        return self.tokens.special - {
            tokenizer.bos_token_id,
            tokenizer.eos_token_id,
            self.tokens.unknown,
            *self.tokens.opening(),
        }

    def prepare(self) -> None:
        module = self.network.module
        self.start_token = vetting.start_token(self.name, module, self.tokens)
        # A token that the tokenizer puts in front is one that the model was trained with, and no other will do.
        others = [] if self.tokens.opening() else [at for at in self.tokens.special if at < vocabulary_size(module)]
        self.start_tokens = {self.tokens.piece(token): token for token in (*others, self.start_token)}
        self.settings[START_TOKEN] = self.tokens.piece(self.start_token)
        self.limit -= 1
        self.batch_tokens = max(1, int(self.batch_tokens * min(1, _MOST_LOGITS / 1024 / vocabulary_size(module))))
        sample = [self.start_token, *own_words(self.tokens, self.limit)]
        with self.network.running():
            vetting.require_no_seeing_ahead(self.name, self.network, sample)
        size = sum(weight.nbytes for weight in module.parameters())
        self.network.may_copy_weights &= size < min(_LARGEST_COPY, memory.available() / 2)
        self.network.tune_on(sample, self.limit)
        if not self.network.may_batch:
            self.batch_tokens = 1
        if template := getattr(self.tokens.tokenizer, "chat_template", None):
            self.settings[CHAT_TEMPLATE] = digest(template)
            self.cautions.append("has a chat template, which only conversations use: other suites score plain text.")

    def vet(self) -> None:
        loss = partial(vetting.loss, self.network, self.start_token)
        require_trained(self.name, self.network.module, self.tokens, self.limit, loss, KIND.head)

    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        if isinstance(requests[0][1], Generate):
            generate(self, requests, finished)
        elif isinstance(requests[0][1], Converse):
            converse(self, requests, finished)
        else:
            for start in range(0, len(requests), WINDOW):
                self._score(requests[start : start + WINDOW], finished)

    def _score(self, requests: NumberedRequests, finished: Finished) -> None:
        planner, plans = CausalPlanner(self.tokens, self.encode, self.start_tokens[self.settings[START_TOKEN]]), {}
        for index, request in requests:
            with blaming(request):
                plans[index] = planner.plan(request)
        finished({index: plan.finish() for index, plan in plans.items() if not plan.sentences}, 0)
        asked_by = {sentence: index for index, plan in plans.items() for sentence in plan.sentences}
        for sentences in self.scored(list(asked_by)):
            touched = dict.fromkeys(asked_by[one] for one in sentences)
            done = [at for at in touched if all(one.score is not None for one in plans[at].sentences)]
            finished({at: plans[at].finish() for at in done}, len(sentences) * len(plans) / len(asked_by))

    def scored(self, sentences: list[TokenisedSentence]) -> Iterator[list[TokenisedSentence]]:
        """Fill in each sentence's score, and yield those of a batch when it is done."""
        branching, single = self.network.trees_of(sentences)
        for batch in chain(
            self.batches(branching, lambda _: self.network.width, partial(self._run, branching=True)),
            self.batches(single, lambda tree: len(tree.ids), self._run),
        ):
            yield [sentence for tree in batch for sentence in tree.paths]

    def _run(self, batch: list[Tree], branching: bool = False) -> None:
        # A token is predicted at the place before it. Sentences that share that place share its row of logits.
        wanted: dict[Place, dict[int, float]] = {}
        top_for: dict[Place, list[TokenisedSentence]] = {}
        for at, tree in enumerate(batch):
            for sentence, path in tree.paths.items():
                for before, token in sentence.predictions(path):
                    wanted.setdefault((at, before), {})[token] = 0.0
                if sentence.top_at:
                    top_for.setdefault((at, path[sentence.top_at - 1]), []).append(sentence)
        places = list(wanted)
        logits = self.network.logits(batch, places, branching)
        step = _ROWS if logits.device.type == "cpu" else 64 * _ROWS
        for start in range(0, len(places), step):
            rows, scores = places[start : start + step], logits[start : start + step].float().log_softmax(-1)
            terms = [(row, token) for row, place in enumerate(rows) for token in wanted[place]]
            picked = scores[tuple(torch.tensor(terms).T)]
            self.require_finite(picked)
            for (row, token), score in zip(terms, picked.tolist(), strict=True):
                wanted[rows[row]][token] = score
            for row, place in enumerate(rows):
                for sentence in top_for.get(place, ()):
                    top = scores[row].topk(min(TOP_WORDS, scores.shape[1]))
                    sentence.top = list(zip(top.indices.tolist(), top.values.tolist(), strict=True))
        for at, tree in enumerate(batch):
            for sentence, path in tree.paths.items():
                sentence.score = sum(wanted[at, before][token] for before, token in sentence.predictions(path))
