"""A model as the rest of the package sees it: answers come from the cache, and it is loaded only for the others."""

import gc
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from typing import Any, cast

from audit.errors import ModelError
from audit.model import cache, kinds
from audit.model.answers import Answer
from audit.model.backend import Abilities, Scorer, Warn
from audit.model.checkpoints.checkpoint import has_tokenizer, locate
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.model.requests import SCORER_VERSION, AnswerT, Request, Stored, Unanswerable
from audit.record.hashing import digest
from audit.record.results import START_TOKEN, SYSTEM_PROMPT, ModelInfo

# Raise this when a model that was accepted could now be refused or warned about. Its scores stay in the cache.
VETTING_VERSION = 5
# Raise this when cached answers cannot be trusted, though the scoring rule is the same.
_CACHE_VERSION = 2
# The same for one kind of model.
_CACHE_VERSION_BY_KIND = {"causal": 2, "seq2seq": 2, "classifier": 1, "tagger": 2}

# Scoring changes settings of the whole process and hooks into the network, so threads take turns.
_ONE_AT_A_TIME = threading.RLock()

# Given a number of requests, opens a display that is told how many more are done.
Progress = Callable[[int], AbstractContextManager[Callable[[float], None]]]


def silent(total: int) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda done: None)


@dataclass(frozen=True)
class VettingResult:
    """What loading a model showed. Cached answers are used only while this is in the cache too."""

    architecture: str
    cautions: list[str]
    """Warnings, each worded to follow the model's name."""
    settings: dict[str, str] = field(default_factory=dict)
    start_tokens: list[str] = field(default_factory=list)


class Model:
    def __init__(
        self,
        info: ModelInfo,
        abilities: Abilities,
        start: Callable[[Warn], Scorer],
        options: ModelOptions,
        scoring_settings: tuple[object, ...] = (),
    ) -> None:
        self._info, self.abilities, self._start = info, abilities, start
        self.warnings: list[str] = []
        self._engine: Scorer | None = None
        self.progress: Progress = silent
        self.device: str | None = None
        self.scored = self.cached = 0
        self.has_tokenizer = True
        self._refusal: ModelError | None = None
        self._require_same_weights: Callable[[], None] = lambda: None
        scoring = (info.dtype, info.scorer, version("transformers"), options.trust_remote_code, *scoring_settings)
        own_version = [_CACHE_VERSION_BY_KIND[info.kind]] if info.kind in _CACHE_VERSION_BY_KIND else []
        key = digest(_CACHE_VERSION, info.kind, info.fingerprint, *scoring, *own_version)
        self._start_tokens: list[str] = []
        self._adopted: dict[str, str] = {}
        self.system_prompt = options.system_prompt if "chat" in abilities.kinds else None
        self._vetting_key = f"vetting-{VETTING_VERSION}-{'full' if info.checked else 'no-model-check'}"
        keeps = options.cache and not options.weights_may_change
        folder = options.resolved(options.cache_dir or cache.default_folder()) if keeps else None
        self.cache = cache.Cache(folder, key, self.warn)

    @classmethod
    def named(cls, name: str, options: ModelOptions, kind: Kind | None = None) -> "Model":
        """A hub name or a folder. With `kind`, it is loaded as that kind, whatever its config says."""
        warnings: list[str] = []
        checkpoint = locate(name, options, warnings.append)
        chosen = kind or kinds.of_checkpoint(checkpoint.description)
        info = _info(name, checkpoint.fingerprint, checkpoint.weights, chosen, options)
        info.revision, info.confirmed = checkpoint.revision, checkpoint.confirmed
        info.mended = checkpoint.description.is_mended
        start = partial(chosen.load, name, checkpoint, options)
        model = cls(
            info, chosen.abilities(checkpoint.description), start, options, chosen.scoring_settings(name, options)
        )
        model.warnings += warnings
        model._require_same_weights = checkpoint.watch.require_not_rewritten
        model.has_tokenizer = has_tokenizer(checkpoint.tokenizer)
        return model

    @classmethod
    def in_memory(
        cls, network: Any, tokenizer: Any, options: ModelOptions, called: str | None = None, kind: Kind | None = None
    ) -> "Model":
        """The caller's own network. With `kind`, one of another kind is refused."""
        from audit.model.loading import borrowed

        description = borrowed.describe(network, tokenizer)
        found = kinds.of_network(description, kind)
        name = called or description.config.get("_name_or_path") or type(network).__name__
        info = _info(name, *found.fingerprints(name, network, tokenizer), found, options)
        info.mended = description.is_mended
        start = partial(found.borrow, name, network, tokenizer, options)
        return cls(info, found.abilities(description), start, options, found.scoring_settings(name, options))

    @property
    def info(self) -> ModelInfo:
        self._was_vetted()
        return self._info

    def _was_vetted(self) -> bool:
        if self._info.architecture is None and (vetted := self.recall(self._vetting_key, VettingResult)):
            self._accept(vetted)
        return self._info.architecture is not None

    def _accept(self, vetted: VettingResult) -> None:
        self._info.architecture = vetted.architecture
        prompt = {SYSTEM_PROMPT: digest(self.system_prompt)} if self.system_prompt else {}
        self._info.settings, self._start_tokens = vetted.settings | self._adopted | prompt, vetted.start_tokens
        for caution in vetted.cautions:
            self.warn(f'"{self._info.name}" {caution}')

    def start_as(self, baseline: ModelInfo) -> None:
        """Chat tuning often renames the start token. Where the tokenizer puts none in front, the choice is ours."""
        if not (wanted := baseline.settings.get(START_TOKEN)):
            return
        if not self._was_vetted():
            self.engine()
        own = self._info.settings.get(START_TOKEN)
        if own != wanted and wanted in self._start_tokens and self._info.architecture == baseline.architecture:
            self._info.settings[START_TOKEN] = self._adopted[START_TOKEN] = wanted
            self.warn(
                f'"{self._info.name}" has the start token {own}. It was scored from the baseline\'s, {wanted}, so that '
                "the two are measured alike."
            )

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def engine(self) -> Scorer:
        with _ONE_AT_A_TIME:
            return self._started()

    def _started(self) -> Scorer:
        if self._refusal:
            raise self._refusal
        if self._engine is None:
            try:
                self._engine = self._start(self.warn)
            except ModelError as error:
                # A copy, because the traceback would keep the weights in memory.
                self._refusal = ModelError(error.message)
                raise
            self.device = self._engine.device
            engine = self._engine
            vetted = VettingResult(
                engine.architecture, engine.cautions, dict(engine.settings), list(engine.start_tokens)
            )
            self._accept(vetted)
            self.remember(self._vetting_key, vetted)
        return self._engine

    def ask(self, requests: Sequence[Request[AnswerT]]) -> list[AnswerT]:
        for request in requests:
            if type(request) not in self.abilities.requests:
                raise Unanswerable(
                    f'"{self._info.name}" is a {self.abilities.noun}, which cannot answer this probe', request
                )
        with _ONE_AT_A_TIME:
            return self._answers(requests)

    def _answers(self, requests: Sequence[Request[AnswerT]]) -> list[AnswerT]:
        if requests and not self._was_vetted():
            self.engine()
        keys = [digest(type(request).__name__, request, *self._adopted.values(), size=32) for request in requests]
        distinct = dict(zip(keys, requests, strict=True))
        answers = self.cache.get({key: request.answer_type for key, request in distinct.items()})
        self.cached += len(answers)
        if missing := [key for key in distinct if key not in answers]:
            engine = self.engine()
            engine.settings.update(self._adopted)
            with self.progress(len(missing)) as advance:

                def finished(batch: dict[int, Answer], work: float) -> None:
                    self._require_same_weights()
                    fresh = {missing[index]: cast(AnswerT, answer) for index, answer in batch.items()}
                    self.cache.put(fresh)
                    answers.update(fresh)
                    self.scored += len(fresh)
                    advance(work)

                engine.answer([distinct[key] for key in missing], finished)
        return [answers[key] for key in keys]

    def recall(self, key: str, of_type: type[Stored]) -> Stored | None:
        return self.cache.get({key: of_type}).get(key)

    def remember(self, key: str, value: object) -> None:
        self.cache.put({key: value})

    def release(self) -> None:
        """Free the memory. The model is loaded again if it is needed again."""
        self.cache.close()
        if self._engine is not None and self._engine.holds_weights:
            from audit.model.loading.devices import free_memory

            self._engine = None
            gc.collect()
            free_memory()


def _info(name: str, fingerprint: str, weights: str, kind: Kind, options: ModelOptions) -> ModelInfo:
    return ModelInfo(
        name=name,
        kind=kind.name,
        fingerprint=fingerprint,
        weights=weights,
        dtype=options.dtype,
        scorer=SCORER_VERSION,
        checked=options.model_check,
    )
