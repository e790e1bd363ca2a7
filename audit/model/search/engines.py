"""Score documents against queries as sentence-transformers does, but each distinct input once, and with no padding."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from audit.errors import ModelError, abbreviated
from audit.model.answers import DocumentScores
from audit.model.backend import Finished
from audit.model.engines.engine import Engine, NumberedRequests
from audit.model.engines.fast_paths import FusedGelu, PackedLinear
from audit.model.engines.network import Network
from audit.model.engines.settings import keep_structure
from audit.model.engines.vetting import SENTENCES
from audit.model.load_options import ModelOptions
from audit.model.requests import Rank
from audit.model.search.loading import network_of
from audit.record.results import DOCUMENT_PREFIX, QUERY_PREFIX

# What the network reads at once: a role and a text for an embedder, and a query and a document for a reranker.
Input = tuple[str, str]
_PROMPT_NAMES = {QUERY_PREFIX: ("query",), DOCUMENT_PREFIX: ("document", "passage", "corpus")}


class SearchEngine(Engine[Network]):
    network_class = Network

    def __init__(self, name: str, model: Any, options: ModelOptions) -> None:
        self.model, self.options = model, options
        self.outputs: dict[Input, torch.Tensor] = {}
        self.too_long: set[Input] = set()
        super().__init__(name, network_of(name, model), model.tokenizer, options)

    @abstractmethod
    def inputs_of(self, request: Rank) -> list[Input]: ...

    @abstractmethod
    def tokenised(self, inputs: list[Input]) -> Any: ...

    @abstractmethod
    def run(self, inputs: list[Input]) -> Sequence[torch.Tensor]: ...

    @abstractmethod
    def scores_from(self, outputs: torch.Tensor) -> torch.Tensor:
        """Takes the outputs for one request's inputs."""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        # sentence-transformers leaves its own layers in evaluation mode, and the model may be the caller's.
        with ExitStack() as undo, super()._guarded():
            keep_structure(self.model, undo)
            yield

    def prepare(self) -> None:
        self.limit = min(self.limit, self.model.max_seq_length or self.limit)
        sample = self.inputs_of(Rank(SENTENCES[0], SENTENCES[:2]))
        self.network.tune([PackedLinear, FusedGelu], lambda: torch.stack(list(self.run(sample))))

    def vet(self) -> None:
        """No text is known that every trained model ranks first. A suite's control shows whether it can rank."""

    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        needed = {index: self.inputs_of(request) for index, request in requests}
        new = list(dict.fromkeys(one for inputs in needed.values() for one in inputs if one not in self.outputs))
        lengths = dict(zip(new, map(len, self.tokenised(new)["input_ids"]), strict=True)) if new else {}
        self.too_long |= {one for one in new if lengths[one] > self.limit}

        def run(batch: list[Input]) -> None:
            self.outputs.update(zip(batch, self.run(batch), strict=True))

        for batch in self.batches(new, lambda one: min(lengths[one], self.limit), run):
            finished({}, len(requests) * len(batch) / len(new))
        finished({index: self._answer_from(inputs) for index, inputs in needed.items()}, 0 if new else len(requests))

    def _answer_from(self, inputs: list[Input]) -> DocumentScores:
        scores = self.scores_from(torch.stack([self.outputs[one] for one in inputs]))
        self.require_finite(scores)
        return DocumentScores(scores.tolist(), len(self.too_long.intersection(inputs[-len(scores) :])))


class EmbedderEngine(SearchEngine):
    def prepare(self) -> None:
        given = {QUERY_PREFIX: self.options.query_prefix, DOCUMENT_PREFIX: self.options.document_prefix}
        self.prefixes = {role: self._prefix(role, given[role]) for role in given}
        self.settings |= {role: repr(prefix) if prefix else "none" for role, prefix in self.prefixes.items()}
        if not any(self.prefixes.values()) and (unused := [name for name, text in self.model.prompts.items() if text]):
            self.cautions.append(
                f"has prompts, but none for a query or a document by name ({abbreviated(unused)}), so none was used. "
                "Give the right ones with --audit-query-prefix and --audit-document-prefix."
            )
        super().prepare()

    def _prefix(self, role: str, given: str | None) -> str:
        """The model's own comes first, so that one option can serve a candidate and a baseline of another family."""
        prompts = (self.model.prompts.get(name) for name in (*_PROMPT_NAMES[role], self.model.default_prompt_name))
        # An ini file drops the space at the end of a line.
        given = f"{given} " if given and not given[-1].isspace() else given
        own: str | None = next(filter(None, prompts), None)
        if own and given and own != given:
            self.cautions.append(f"declares the {role.replace('_', ' ')} {own!r}, which was used and not {given!r}.")
        return own or given or ""

    def inputs_of(self, request: Rank) -> list[Input]:
        return [(QUERY_PREFIX, request.query), *((DOCUMENT_PREFIX, text) for text in request.documents)]

    def tokenised(self, inputs: list[Input]) -> Any:
        return self.tokens.tokenizer([self.prefixes[role] + text for role, text in inputs])

    def run(self, inputs: list[Input]) -> list[torch.Tensor]:
        vectors: dict[Input, torch.Tensor] = {}
        for role, encode in ((QUERY_PREFIX, self.model.encode_query), (DOCUMENT_PREFIX, self.model.encode_document)):
            if own := [one for one in inputs if one[0] == role]:
                texts, prefix = [text for _, text in own], self.prefixes[role]
                found = encode(
                    texts, prompt=prefix, batch_size=len(own), convert_to_tensor=True, show_progress_bar=False
                )
                vectors.update(zip(own, found.cpu().float(), strict=True))
        return [vectors[one] for one in inputs]

    def scores_from(self, outputs: torch.Tensor) -> torch.Tensor:
        return self.model.similarity(outputs[:1], outputs[1:])[0]  # type: ignore[no-any-return]


class RerankerEngine(SearchEngine):
    def prepare(self) -> None:
        if self.model.num_labels != 1:
            raise ModelError(
                f'"{self.name}" gives {self.model.num_labels} scores for a pair, and a reranker gives one. Wrap it in '
                'a callable with the task "text-ranking", which returns the one that you rank by.'
            )
        super().prepare()

    def inputs_of(self, request: Rank) -> list[Input]:
        return [(request.query, text) for text in request.documents]

    def tokenised(self, inputs: list[Input]) -> Any:
        return self.tokens.tokenizer([query for query, _ in inputs], [text for _, text in inputs])

    def run(self, inputs: list[Input]) -> list[torch.Tensor]:
        # Near 0 and 1, a sigmoid would make ties.
        logits = self.model.predict(
            inputs,
            activation_fn=torch.nn.Identity(),
            batch_size=len(inputs),
            convert_to_tensor=True,
            show_progress_bar=False,
        )
        return list(logits.cpu().float().reshape(-1, 1))

    def scores_from(self, outputs: torch.Tensor) -> torch.Tensor:
        return outputs[:, 0]


BY_KIND: dict[str, type[EmbedderEngine | RerankerEngine]] = {"embedder": EmbedderEngine, "reranker": RerankerEngine}
