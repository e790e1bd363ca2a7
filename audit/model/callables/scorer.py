"""Put requests to a user's function, a list of texts at a time."""

import inspect
import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from audit.errors import ModelError, abbreviated
from audit.model.answers import Answer, GeneratedText, LabelScores
from audit.model.backend import Finished
from audit.model.callables import results
from audit.model.requests import Classify, Generate, Request, Tag
from audit.record.results import HEAD, KindName
from audit.record.rounding import rounding_error
from audit.record.scripts import word_character

TEXTS_A_CALL = 32
# Enough for one more character, even where each of its bytes is a token.
_MORE_TOKENS = 4
# Model-written. They show a classifier's labels, and whether its probabilities add up to 1.
_SAMPLE = [
    "The train leaves at nine.",
    "Thank you, that was a wonderful evening.",
    "This is the most stupid, useless thing that I have ever bought.",
    "Can I change my order?",
]
# How far from 1 a softmax may add up, however few its labels: bfloat16 has only two or three digits.
_ROUNDING = 0.02
_MOST_ROUNDED_AWAY = 0.15
_FLOAT32_ERROR = 1e-4
_DECLARE = "Say which it is, as in CallableModel(call, task, multi_label=True), or False for a softmax."


class CallableScorer:
    architecture = "callable"
    device = "the callable's own"
    holds_weights = False

    def __init__(
        self, name: str, call: Callable[..., Any], task: str, kind: KindName, multi_label: bool | None
    ) -> None:
        self.name, self.call, self.task, self.kind = name, call, task, kind
        self.cautions: list[str] = []
        self.settings, self.start_tokens = dict[str, str](), dict[str, int]()
        if kind == "classifier":
            sample = self._read(_SAMPLE, lambda _, result: results.probabilities(result), top_k=None)
            self.labels = sample[0].keys()
            for probabilities in sample:
                self._require_same_labels(probabilities)
            self.is_declared = multi_label is not None
            self.multi_label = len(self.labels) == 1 or (
                not all(map(_adds_up, sample)) if multi_label is None else multi_label
            )
            self.settings[HEAD] = "multi-label" if self.multi_label else "single-label"
            if self.multi_label and not self.is_declared and len(self.labels) > 1:
                self.cautions.append(f"was taken as multi-label, since its scores do not add up to 1. {_DECLARE}")
            elif not self.is_declared and len(self.labels) > 1 and not all(map(_adds_up_exactly, sample)):
                self.cautions.append(f"was taken as single-label, since its scores add up to about 1. {_DECLARE}")

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        by_limit: dict[int, list[tuple[int, str]]] = {}
        for index, request in enumerate(requests):
            assert isinstance(request, Classify | Tag | Generate)
            by_limit.setdefault(getattr(request, "max_new_tokens", 0), []).append((index, request.text))
        for limit, numbered in by_limit.items():
            # Texts of about one length need little padding.
            waiting = iter(sorted(numbered, key=lambda one: len(one[1])))
            while batch := dict(itertools.islice(waiting, TEXTS_A_CALL)):
                finished(dict(zip(batch, self._answers(list(batch.values()), limit), strict=True)), len(batch))

    def _answers(self, texts: list[str], max_new_tokens: int) -> Sequence[Answer]:
        if self.kind == "classifier":
            return self._read(texts, self._label_scores, top_k=None)
        if self.kind == "tagger":
            return self._read(texts, results.entities)
        replies = self._replies(texts, max_new_tokens)
        goes_on = self._goes_on(replies, max_new_tokens)
        answers = {
            text: GeneratedText(reply.text, goes_on.get(text, bool(reply.cut_off)), reply.had_prompt)
            for text, reply in replies.items()
        }
        return [answers[text] for text in texts]

    def _replies(self, texts: list[str], limit: int) -> dict[str, results.ReturnedText]:
        of_seq2seq = results.translation if self.task.startswith("translation") else results.rewriting
        read = results.continuation if self.kind == "causal" else of_seq2seq
        replies = self._read(texts, read, max_new_tokens=limit, do_sample=False, num_beams=1)
        return dict(zip(texts, replies, strict=True))

    def _goes_on(self, replies: Mapping[str, results.ReturnedText], limit: int) -> dict[str, bool]:
        """For each reply that may have met the limit in a word: whether, given more room, that word grows."""
        unsure = [
            text
            for text, reply in replies.items()
            # No token is shorter than a byte.
            if (reply.cut_off or (reply.cut_off is None and len(reply.text.encode()) >= limit))
            and re.match(word_character(), reply.text[-1:])
        ]
        if not unsure or not _accepted(self.call, {"max_new_tokens": limit}):
            return {}
        try:
            longer = {text: reply.text for text, reply in self._replies(unsure, limit + _MORE_TOKENS).items()}
        except ModelError:
            # A service may refuse a higher limit. Its last words then count, which cannot hide a wrong one.
            return dict.fromkeys(unsure, False)
        return {text: bool(re.match(re.escape(replies[text].text) + word_character(), longer[text])) for text in unsure}

    def _label_scores(self, text: str, result: Any) -> LabelScores:
        probabilities = results.probabilities(result)
        self._require_same_labels(probabilities)
        total = sum(probabilities.values())
        # A head that is declared single-label may leave some of its labels out.
        fits = total <= 1 or _adds_up(probabilities, fewest_decimals=1) if self.is_declared else _adds_up(probabilities)
        if not self.multi_label and self.is_declared and 1 - total > max(probabilities.values()):
            raise ValueError(f"A label that was left out may be the likeliest. {results.EVERY_LABEL}")
        if not self.multi_label and not fits:
            raise ValueError(f"The head was taken as single-label, but these scores add up to {total:.2f}. {_DECLARE}")
        return LabelScores(results.logs(probabilities), self.multi_label)

    def _require_same_labels(self, probabilities: Mapping[str, float]) -> None:
        if probabilities.keys() != self.labels:
            raise ModelError(
                f'"{self.name}" gave the labels {abbreviated(sorted(self.labels))} for one text, and '
                f"{abbreviated(sorted(probabilities))} for another. {results.EVERY_LABEL}"
            )

    def _read(self, texts: list[str], read: Callable[[str, Any], Any], **options: Any) -> list[Any]:
        answers = []
        for text, result in zip(texts, self._results(texts, options), strict=True):
            try:
                answers.append(read(text, result))
            except ValueError as error:
                raise ModelError(f'for "{text}", "{self.name}" returned {results.abridged(result)}. {error}') from None
        return answers

    def _results(self, texts: list[str], options: dict[str, Any]) -> list[Any]:
        with results.explained(self.name, "a list of texts"):
            # A copy, so that a function which sorts its argument cannot disturb our list.
            returned = self.call(list(texts), **_accepted(self.call, options))
            listed = None if isinstance(returned, str | bytes | Mapping) else _listed(returned)
        if listed is None or len(listed) != len(texts):
            found = results.abridged(returned) if listed is None else f"{len(listed)} results"
            raise ModelError(
                f'given {len(texts)} texts, "{self.name}" returned {found}. Return a list with one result for each '
                "text, in order."
            )
        return listed


def _adds_up_exactly(probabilities: Mapping[str, float]) -> bool:
    return abs(sum(probabilities.values()) - 1) < _FLOAT32_ERROR


def _adds_up(probabilities: Mapping[str, float], fewest_decimals: int = 2) -> bool:
    """A zero cannot have been rounded up, and many zeros are no sign that much was rounded away."""
    scores = probabilities.values()
    excess, error = sum(scores) - 1, rounding_error(scores, fewest_decimals)
    allowed = sum(map(bool, scores)) * error if excess > 0 else min(len(scores) * error, _MOST_ROUNDED_AWAY)
    return abs(excess) <= max(_ROUNDING, allowed) + 1e-9


def _listed(returned: object) -> list[Any] | None:
    return list(returned) if isinstance(returned, Iterable) else None


def _accepted(call: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """The pipeline's keywords that this function takes."""
    try:
        parameters = inspect.signature(call).parameters
    except (TypeError, ValueError):
        return {}
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return {key: value for key, value in options.items() if takes_any or key in parameters}
