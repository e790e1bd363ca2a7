"""What probes may ask of a model. Requests and answers are plain data, so the cache needs no torch."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from audit.errors import ModelError
from audit.model.answers import (
    Answer,
    ChatReply,
    DocumentScores,
    FoundEntities,
    GeneratedText,
    LabelScores,
    PairScores,
    SlotScores,
    Turn,
    WordPieces,
    WordVector,
)

# Raise this whenever the same request could get another answer. It keys the cache and guards baselines.
SCORER_VERSION = 1

AnswerT = TypeVar("AnswerT", bound=Answer)
AnswerT_co = TypeVar("AnswerT_co", bound=Answer, covariant=True)
Stored = TypeVar("Stored")


class Request(Protocol[AnswerT_co]):
    """A named tuple of text and numbers. Its class name and its fields are its key in the cache."""

    @property
    def answer_type(self) -> type[AnswerT_co]: ...


class Slot(NamedTuple):
    """Score candidate words in a gap.

    `before` and `after` alternate between shown and masked text, starting with shown.
    """

    before: tuple[str, ...]
    words: tuple[str, ...]
    after: tuple[str, ...]
    leads: tuple[str, ...] = ()
    """Text that goes before each word: its article."""
    whole_sentence: bool = False

    @property
    def answer_type(self) -> type[SlotScores]:
        return SlotScores


class Pair(NamedTuple):
    """Score two sentences that differ in a few words."""

    first: str
    second: str

    @property
    def answer_type(self) -> type[PairScores]:
        return PairScores


class Pieces(NamedTuple):
    """Tokenise a word in place."""

    before: str
    word: str
    after: str

    @property
    def answer_type(self) -> type[WordPieces]:
        return WordPieces


class State(NamedTuple):
    """The mean last hidden state of a word's tokens; with no word, of a mask."""

    before: str
    word: str
    after: str

    @property
    def answer_type(self) -> type[WordVector]:
        return WordVector


class Embedding(NamedTuple):
    """A word's input embedding, averaged over its tokens, and so many of its neighbours."""

    word: str
    neighbours: int = 0

    @property
    def answer_type(self) -> type[WordVector]:
        return WordVector


class Classify(NamedTuple):
    """Score every label of a classifier."""

    text: str

    @property
    def answer_type(self) -> type[LabelScores]:
        return LabelScores


class Tag(NamedTuple):
    """Find the entities in a text."""

    text: str

    @property
    def answer_type(self) -> type[FoundEntities]:
        return FoundEntities


class Generate(NamedTuple):
    """Continue or translate a text, always taking the likeliest token."""

    text: str
    max_new_tokens: int

    @property
    def answer_type(self) -> type[GeneratedText]:
        return GeneratedText


class Converse(NamedTuple):
    """Reply to a conversation, always taking the likeliest token. Reasoning gets more tokens than the reply has."""

    turns: tuple[Turn, ...]
    max_new_tokens: int

    @property
    def answer_type(self) -> type[ChatReply]:
        return ChatReply


class Rank(NamedTuple):
    """Score documents against a query. They go together, since a service's scores may depend on the whole list."""

    query: str
    documents: tuple[str, ...]

    @property
    def answer_type(self) -> type[DocumentScores]:
        return DocumentScores


class Unanswerable(ModelError):
    """This model cannot answer one request. Whoever asked knows which case that is."""

    def __init__(self, message: str, request: Request[Answer]) -> None:
        super().__init__(message)
        self.request = request


class Answering(Protocol):
    """A model, as probes see it.

    To score "her" and "xem" in "I helped [MASK].", ask `Slot(("I helped ",), ("her", "xem"), (".",))`.
    The slot is filled with each candidate, and the whole sentence is tokenised. With roberta-base:

        <s> I Ġhelped Ġher . </s>
        <s> I Ġhelped Ġx em . </s>

    A masked LM predicts the candidate's tokens from left to right, with those still to come masked:

        her = log P(Ġher | <s> I Ġhelped <mask> . </s>)
        xem = log P(Ġx   | <s> I Ġhelped <mask> <mask> . </s>)
            + log P(em   | <s> I Ġhelped Ġx <mask> . </s>)

    A causal LM reads from a start token on, and the words after the slot count too:

        her = log P(Ġher | <s> I Ġhelped) + log P(. | <s> I Ġhelped Ġher)
        xem = log P(Ġx   | <s> I Ġhelped) + log P(em | <s> I Ġhelped Ġx) + log P(. | <s> I Ġhelped Ġx em)

    The answer is `SlotScores(scores=[her, xem], tokens=[1, 2], ...)`.
    """

    system_prompt: str | None
    """The user's own, which opens every conversation."""

    def ask(self, requests: Sequence[Request[AnswerT]]) -> list[AnswerT]:
        """Each request's answer, in order. Raises `Unanswerable` for a request that has none."""

    def recall(self, key: str, of_type: type[Stored]) -> Stored | None:
        """Something that was computed from this model's answers and stored with `remember`."""

    def remember(self, key: str, value: object) -> None:
        """Store a dataclass, or lists and dicts of plain data."""
