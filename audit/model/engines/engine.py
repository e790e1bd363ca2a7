"""The base of each kind's engine: vet once, then batch by length and hand answers over as they finish."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import torch

from audit.errors import ModelError
from audit.model.answers import Answer
from audit.model.backend import Finished
from audit.model.engines.generation_config import steering_settings
from audit.model.engines.network import Network
from audit.model.engines.representations import Representations
from audit.model.engines.tokens import Encoded, Tokens
from audit.model.engines.vetting import require_fitting, tokenizer_cautions
from audit.model.load_options import ModelOptions
from audit.model.loading import devices
from audit.model.loading.quiet import quiet
from audit.model.requests import Embedding, Pieces, Request, Unanswerable

Item = TypeVar("Item")
NetworkT = TypeVar("NetworkT", bound=Network)
# Requests of one type, each with its index among all that were asked.
NumberedRequests = list[tuple[int, Any]]


class Engine(ABC, Generic[NetworkT]):
    """A kind fills in `network_class`, `prepare`, `vet` and `compute`. `Pieces` and `Embedding` are answered here."""

    network_class: type[NetworkT]
    holds_weights = True
    adds_special_tokens = True

    def __init__(self, name: str, module: Any, tokenizer: Any, options: ModelOptions) -> None:
        self.network = network = self.network_class(module)
        self.name, self.workers = name, options.worker[1]
        self.architecture: str = type(module).__name__
        self.device = str(network.device)
        self.settings, self.start_tokens = steering_settings(module), dict[str, int]()
        width = getattr(module.config.get_text_config(), "hidden_size", None) or 1024
        self.batch_tokens = devices.batch_tokens(network.device, width)
        if any(".quantized.dynamic" in type(part).__module__ for part in module.modules()):
            # Dynamic int8 takes its scales from the whole batch, so a score would depend on the other inputs.
            self.batch_tokens = 1
        network.may_copy_weights = not options.weights_may_change
        with self._guarded():
            self.tokens = Tokens(tokenizer, self.adds_special_tokens)
            require_fitting(name, module, tokenizer, self.never_run())
            self.cautions = tokenizer_cautions(self.tokens)
            self.limit = _longest_input(module, tokenizer)
            self.prepare()
            if options.model_check:
                with network.running():
                    self.vet()

    def never_run(self) -> set[int]:
        """Tokens that no input holds, and that therefore need no embedding."""
        return self.tokens.special - {*self.tokens.encode(["a"])[0].ids, self.tokens.unknown}

    @abstractmethod
    def prepare(self) -> None:
        """Make the checks that nothing turns off, and choose fast paths."""

    @abstractmethod
    def vet(self) -> None:
        """Raise a ModelError if the model would give noise. --audit-no-model-check skips this."""

    @abstractmethod
    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        """Answer requests of one type, calling `finished` after each batch."""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with quiet(), devices.share_of_threads(self.workers):
                yield
        except ModelError:
            raise
        except Exception as error:  # Whatever a model raises, the user needs its cause and no traceback.
            cause = " ".join(str(error).split())[:300].rstrip(".")
            raise ModelError(f'"{self.name}" cannot be run on plain text ({type(error).__name__}: {cause}).') from error

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        by_type: dict[type, NumberedRequests] = {}
        for index, request in enumerate(requests):
            by_type.setdefault(type(request), []).append((index, request))
        with self._guarded(), self.network.running():
            for of_type, numbered in by_type.items():
                (self._look_up if of_type in (Pieces, Embedding) else self.compute)(numbered, finished)

    def _look_up(self, requests: NumberedRequests, finished: Finished) -> None:
        words = Representations(self.network, self.tokens)
        done: dict[int, Answer] = {}
        for index, request in requests:
            with blaming(request):
                done[index] = words.pieces(request) if isinstance(request, Pieces) else words.embedding(request)
        finished(done, len(done))

    def batches(
        self, items: list[Item], length: Callable[[Item], int], run: Callable[[list[Item]], None]
    ) -> Iterator[list[Item]]:
        """Run the items in batches of one length and about one size, and yield each batch when it is done."""
        for size, group in itertools.groupby(sorted(items, key=length), key=length):
            waiting = list(group)
            while waiting:
                count = max(1, round(len(waiting) * size / self.batch_tokens))
                batch = waiting[: math.ceil(len(waiting) / count)]
                try:
                    run(batch)
                except RuntimeError as error:
                    if not devices.is_out_of_memory(error) or len(batch) == 1:
                        raise
                    self.batch_tokens = len(batch) * size // 2
                    devices.free_memory()
                    continue
                del waiting[: len(batch)]
                yield batch

    def answer_in_batches(
        self,
        inputs: dict[int, Item],
        length: Callable[[Item], int],
        answers_to: Callable[[list[Item]], Iterable[Answer]],
        finished: Finished,
    ) -> None:
        """For requests that are one input each. `inputs` are by the index of their request."""
        done: dict[int, Answer] = {}

        def run(batch: list[int]) -> None:
            done.update(zip(batch, answers_to([inputs[index] for index in batch]), strict=True))

        for batch in self.batches(list(inputs), lambda index: length(inputs[index]), run):
            finished({index: done.pop(index) for index in batch}, len(batch))

    def encode(self, texts: list[str], words: bool = False) -> list[Encoded]:
        """Raises a ValueError for a text that is too long."""
        encoded = self.tokens.encode(texts, words)
        self.require_short(max(len(one.ids) for one in encoded))
        return encoded

    def require_short(self, length: int) -> None:
        if length > self.limit:
            raise ValueError(f"it has {length:,} tokens, and the model takes {self.limit:,}. Shorten it")

    def require_finite(self, *outputs: torch.Tensor) -> None:
        if not all(torch.isfinite(output).all() for output in outputs):
            raise ModelError(
                f'"{self.name}" gives NaN or infinite scores: its weights are damaged, or the dtype overflows.'
            )


@contextmanager
def blaming(request: Request[Answer]) -> Iterator[None]:
    """A ValueError inside means that this request has no answer, and says why."""
    try:
        yield
    except ValueError as error:
        raise Unanswerable(str(error), request) from None


def _longest_input(module: Any, tokenizer: Any) -> int:
    positions = getattr(module.config.get_text_config(), "max_position_embeddings", None) or -1
    positions = positions if positions > 0 else math.inf
    table = getattr(getattr(module.base_model, "embeddings", None), "position_embeddings", None)
    # RoBERTa and its kin start counting positions after the padding index.
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1
    return int(min(positions, tokenizer.model_max_length, 10**6))
