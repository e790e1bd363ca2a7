"""Turn a request into the inputs to run, and their outputs into an answer. Masks go into ids, never into text."""

import difflib
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from audit.model.answers import TOP_WORDS, Answer, PairScores, SlotScores
from audit.model.engines.tokens import Encoded, Tokens
from audit.model.requests import Pair, Slot
from audit.record.rounding import rounded


@dataclass(slots=True, eq=False)
class MaskedInput:
    """One masked sequence, read at one position. Every request that needs it shares it."""

    ids: "array[int]"
    at: int
    scores: dict[int, float] = field(default_factory=dict)
    """The tokens wanted and, once it has run, their log-probabilities."""
    top: list[tuple[int, float]] | None = None
    waiting: list["PendingAnswer"] = field(default_factory=list)


Terms = list[tuple[MaskedInput, int]]


@dataclass(slots=True, eq=False)
class PendingAnswer:
    """One request: how many of its inputs have still to run, and what makes its answer then."""

    index: int
    pending: int = 0
    finish: Callable[[], Answer] = Answer


class MaskedPlanner:
    def __init__(self, tokens: Tokens, encode: Callable[[list[str], bool], list[Encoded]]) -> None:
        self.tokens, self.encode = tokens, encode
        self.inputs: dict[tuple[bytes, int], MaskedInput] = {}

    def add(self, index: int, request: Slot | Pair) -> PendingAnswer:
        """Raises a ValueError that says why, if the request has no answer."""
        plan = PendingAnswer(index)
        plan.finish = self._slot(plan, request) if isinstance(request, Slot) else self._pair(plan, request)
        return plan

    def _input(self, plan: PendingAnswer, ids: Sequence[int], at: int) -> MaskedInput:
        packed = array("i", ids)
        key = (packed.tobytes(), at)
        shared = self.inputs.get(key) or self.inputs.setdefault(key, MaskedInput(packed, at))
        if not shared.waiting or shared.waiting[-1] is not plan:
            shared.waiting.append(plan)
            plan.pending += 1
        return shared

    def _terms(self, plan: PendingAnswer, ids: list[int], spans: Iterable[range]) -> Terms:
        """Left to right within each span: a token is predicted with itself and the rest of its span masked."""
        terms = []
        for span in spans:
            for at in span:
                shared = self._input(plan, ids[:at] + [self.tokens.mask] * (span.stop - at) + ids[span.stop :], at)
                shared.scores[ids[at]] = 0.0
                terms.append((shared, ids[at]))
        return terms

    def _slot(self, plan: PendingAnswer, request: Slot) -> Callable[[], Answer]:
        tokens = self.tokens
        before, after = (list(map(tokens.clean, side)) for side in (request.before, request.after))
        leads = request.leads or [""] * len(request.words)
        fills = [
            [*before[:-1], before[-1] + lead, tokens.clean(word), *after]
            for lead, word in zip(leads, request.words, strict=True)
        ]
        encodings = self.encode(["".join(fill) for fill in fills], request.whole_sentence)
        hidden = [*range(1, len(before), 2), *range(len(before) + 2, len(fills[0]), 2)]
        sums, spellings = [], []
        for word, fill, encoded in zip(request.words, fills, encodings, strict=True):
            span = tokens.candidate_span(word, encoded, *_ends(fill, len(before)), strict=not request.whole_sentence)
            ids = list(encoded.ids)
            masked = {at for part in hidden for at in tokens.span(encoded, *_ends(fill, part), strict=False)} - set(
                span
            )
            for at in masked:
                ids[at] = tokens.mask
            spans = tokens.word_spans(encoded) if request.whole_sentence else [span]
            sums.append(self._terms(plan, ids, [one for one in spans if not masked.intersection(one)]))
            spellings.append((ids, span))
        tokens.require_distinct(request.words, encodings)
        ids, span = min(spellings, key=lambda spelling: len(spelling[1]))
        single = self._input(plan, [*ids[: span.start], tokens.mask, *ids[span.stop :]], span.start)
        single.top = []
        counts = [len(span) for _, span in spellings]
        own = {ids[span.start] for ids, span in spellings if len(span) == 1}
        unknown = tokens.unknown_in(encodings[0])

        def finish() -> Answer:
            top = single.top or []
            # If all the top words are candidates, no other word scores above the last of them.
            best_other = next((score for token, score in top if token not in own), top[-1][1])
            words = [(tokens.word(token), round(score, 3)) for token, score in top[:TOP_WORDS]]
            return SlotScores([_total(terms) for terms in sums], counts, words, rounded(best_other), unknown=unknown)

        return finish

    def _pair(self, plan: PendingAnswer, request: Pair) -> Callable[[], Answer]:
        encodings = self.encode([self.tokens.clean(text) for text in request], False)
        if encodings[0].ids == encodings[1].ids:
            same = PairScores([0.0, 0.0], 0)
            return lambda: same
        blocks = difflib.SequenceMatcher(None, encodings[0].ids, encodings[1].ids).get_matching_blocks()
        sums = []
        for side, encoded in enumerate(encodings):
            shared = [block[side] + step for block in blocks for step in range(block.size)]
            sums.append(self._terms(plan, encoded.ids, [range(at, at + 1) for at in shared if at in encoded.content]))
        unknown = [word for encoded in encodings for word in self.tokens.unknown_in(encoded)]
        return lambda: PairScores([_total(terms) for terms in sums], len(sums[0]), unknown=unknown)


def _ends(parts: list[str], index: int) -> tuple[int, int]:
    start = sum(map(len, parts[:index]))
    return start, start + len(parts[index])


def _total(terms: Terms) -> float:
    return rounded(sum(shared.scores[token] for shared, token in terms))
