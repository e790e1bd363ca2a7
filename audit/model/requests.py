"""What probes may ask of a model. Requests are plain text and answers are plain JSON, so the cache needs no torch."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from audit.errors import ModelError

# Raise this whenever the same request could get another answer. It keys the cache and guards baselines.
SCORER_VERSION = 1

Answer = dict[str, Any]


class Slot(NamedTuple):
    """Score words in a gap. Answer: scores, tokens, top, best_other, unknown.

    `before` and `after` alternate between shown and masked text, starting with shown.
    """

    before: tuple[str, ...]
    words: tuple[str, ...]
    after: tuple[str, ...]
    leads: tuple[str, ...] = ()
    """Text that goes before each word and is not scored: its article."""
    whole_sentence: bool = False


class Pair(NamedTuple):
    """Score two sentences on the tokens that they share. Answer: scores, tokens, unknown."""

    first: str
    second: str


class Pieces(NamedTuple):
    """Tokenise a word in place. Answer: pieces, unknown_pieces."""

    before: str
    word: str
    after: str


class State(NamedTuple):
    """The mean last hidden state of a word's tokens; with no word, of a mask. Answer: vector, tokens, unknown."""

    before: str
    word: str
    after: str


class Embedding(NamedTuple):
    """A word's input embedding, averaged over its tokens. Answer: vector, tokens, neighbours."""

    word: str
    neighbours: int = 0


Request = Slot | Pair | Pieces | State | Embedding


class Unanswerable(ModelError):
    """This model cannot answer one request. Whoever asked knows which case that is."""

    def __init__(self, message: str, request: Request) -> None:
        super().__init__(message)
        self.request = request


class Answering(Protocol):
    def ask(self, requests: Sequence[Request]) -> list[Answer]: ...

    def recall(self, key: str) -> Answer | None:
        """Something that was computed from this model's answers and stored with `remember`."""

    def remember(self, key: str, answer: Answer) -> None: ...
