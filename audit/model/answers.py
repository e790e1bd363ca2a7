"""What a model answers. Answers are plain data, which the cache stores as JSON. Scores are in nats."""

import base64
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

TOP_WORDS = 5


@dataclass(frozen=True, slots=True)
class Answer:
    unknown: list[str] = field(default_factory=list, kw_only=True)
    """The words of the text that the tokenizer cannot spell."""


@dataclass(frozen=True, slots=True)
class SlotScores(Answer):
    scores: list[float]
    """One for each candidate, in the order asked."""
    tokens: list[int]
    """How many tokens each candidate takes."""
    top: list[tuple[str, float]]
    """The model's own likeliest tokens for the slot, with their log-probabilities."""
    best_other: float | None
    """The score of the likeliest token that is no candidate. None where it cannot be compared with `scores`."""
    outscored: list[tuple[str, str]] = field(default_factory=list)
    """Each candidate that can never win, with the one that it starts with: no token after the slot ends that word."""


@dataclass(frozen=True, slots=True)
class PairScores(Answer):
    scores: list[float]
    """Of the first sentence and the second."""
    tokens: int
    """How many tokens the two share. Zero if the scores say nothing."""


@dataclass(frozen=True, slots=True)
class WordPieces(Answer):
    pieces: list[str]
    unknown_pieces: int


@dataclass(frozen=True, slots=True)
class WordVector(Answer):
    packed: str
    """The vector as short text: see `pack`."""
    tokens: int
    neighbours: list[tuple[str, float]] = field(default_factory=list)
    """The nearest other words, with their cosines."""

    @staticmethod
    def pack(vector: NDArray[Any]) -> str:
        return base64.b64encode(vector.astype("<f4").tobytes()).decode()

    @property
    def vector(self) -> NDArray[np.float64]:
        return np.frombuffer(base64.b64decode(self.packed), "<f4").astype(np.float64)


@dataclass(frozen=True, slots=True)
class LabelScores(Answer):
    scores: dict[str, float]
    """The log-probability of each label."""
    multi_label: bool
    """Whether each label is a yes or no of its own, so that the probabilities need not add up to 1."""


@dataclass(frozen=True, slots=True)
class FoundEntities(Answer):
    entities: list[tuple[int, int, str]]
    """Each one's start and end, in characters, and its label without the B- or I-."""


@dataclass(frozen=True, slots=True)
class DocumentScores(Answer):
    scores: list[float]
    """One for each document, in the order asked. Higher is better, on the model's own scale."""
    cut_short: int = 0
    """How many of the documents are longer than the model reads."""


@dataclass(frozen=True, slots=True)
class GeneratedText(Answer):
    text: str
    """A causal model's continuation, without the prompt, or all that a sequence-to-sequence model wrote."""
    cut_off: bool
    """Whether it ran into the limit on new tokens, unless it is known to end in a whole word."""
    had_prompt: bool | None = None
    """For a function's continuation: whether it came with the prompt in front, which was taken off."""


# A role (system, user or assistant), and what it says.
Turn = tuple[str, str]
Unfinished = Literal["cut off", "refused", "filtered", "empty"]


@dataclass(frozen=True, slots=True)
class ChatReply(Answer):
    text: str
    """Without the reasoning before it."""
    sent: list[Turn]
    """The turns as the model got them. One that takes no system prompt gets that at the start of the user's turn."""
    unfinished: Unfinished | None = None
    had_reasoning: bool = False
    may_be_sampled: bool = False
    """True if the server refused a temperature of 0."""
