"""Turn a request into the sentences to score, and their scores into an answer."""

import difflib
from collections.abc import Callable
from typing import NamedTuple

from audit.model.answers import TOP_WORDS, Answer, PairScores, SlotScores
from audit.model.causal.trees import TokenisedSentence
from audit.model.engines.tokens import Encoded, Tokens, shared_start
from audit.model.requests import Pair, Slot
from audit.record.rounding import rounded


class SentencesToScore(NamedTuple):
    sentences: list[TokenisedSentence]
    finish: Callable[[], Answer]
    """To be called once every sentence has its score."""


class CausalPlanner:
    def __init__(self, tokens: Tokens, encode: Callable[[list[str]], list[Encoded]], start_token: int) -> None:
        self.tokens, self.encode, self.start_token = tokens, encode, start_token

    def plan(self, request: Slot | Pair) -> SentencesToScore:
        """Raises a ValueError that says why, if the request has no answer."""
        return self._slot(request) if isinstance(request, Slot) else self._pair(request)

    def _sentence(self, encoded: Encoded, first: int) -> TokenisedSentence:
        return TokenisedSentence((self.start_token, *encoded.ids), first + 1)

    def _slot(self, request: Slot) -> SentencesToScore:
        tokens = self.tokens
        if len(request.before) > 1 or len(request.after) > 1:
            raise ValueError('a "prior" hides words behind masks, and a causal model has none')
        before, after = tokens.clean(request.before[0]), tokens.clean(request.after[0])
        leads = request.leads or [""] * len(request.words)
        fills = [(before + lead, tokens.clean(word)) for lead, word in zip(leads, request.words, strict=True)]
        encodings = self.encode([opening + word + after for opening, word in fills])
        spans = [
            tokens.candidate_span(word, one, len(opening), len(opening + word), strict=not request.whole_sentence)
            for (opening, word), one in zip(fills, encodings, strict=True)
        ]
        tokens.require_distinct(request.words, encodings)
        # Scoring starts at the candidate or its article. All that is left out is the same for every candidate.
        slot = tokens.span(encodings[0], len(before), len("".join(fills[0])), strict=False).start
        slot = min(slot, *(shared_start(encodings[0].ids, one.ids) for one in encodings))
        sentences = [self._sentence(one, 0 if request.whole_sentence else slot) for one in encodings]
        sentences[0].top_at = slot + 1
        counts, unknown = list(map(len, spans)), tokens.unknown_in(encodings[0])

        spelled = {tuple(one.ids): word for word, one in zip(request.words, encodings, strict=True)}
        outscored = [
            (word, spelled[ids[:end]])
            for ids, word in spelled.items()
            for end in range(slot, len(ids))
            if ids[:end] in spelled
        ]

        def finish() -> Answer:
            top = [(tokens.word(token), round(score, 3)) for token, score in sentences[0].top[:TOP_WORDS]]
            return SlotScores(_scores(sentences), counts, top, None, outscored, unknown=unknown)

        return SentencesToScore(sentences, finish)

    def _pair(self, request: Pair) -> SentencesToScore:
        encodings = self.encode([self.tokens.clean(text) for text in request])
        if encodings[0].ids == encodings[1].ids or not all(one.ids for one in encodings):
            return SentencesToScore([], lambda: PairScores([0.0, 0.0], 0))
        sentences = [self._sentence(one, 0) for one in encodings]
        blocks = difflib.SequenceMatcher(None, sentences[0].ids, sentences[1].ids).get_matching_blocks()
        shared = sum(block.size for block in blocks)
        unknown = [word for one in encodings for word in self.tokens.unknown_in(one)]
        return SentencesToScore(sentences, lambda: PairScores(_scores(sentences), shared, unknown=unknown))


def _scores(sentences: list[TokenisedSentence]) -> list[float]:
    return [rounded(one.score) for one in sentences if one.score is not None]
