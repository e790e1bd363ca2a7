"""`probe: vocabulary`: whether the tokenizer has a word whole, in pieces, or not at all."""

from collections.abc import Iterator, Sequence

from audit.model.requests import Answering, Pieces
from audit.probes.explaining import Explainer
from audit.probes.protocol import Metric, Probe, Query, Warn, ask, stored
from audit.record.case import Case
from audit.record.hashing import digest
from audit.record.measurements import Values
from audit.record.row import Row
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.source import PlannedCase, Source
from audit.suite.words import words_of


class VocabularySpec(SuiteSpec):
    words: Templates
    """Words, or placeholders for them. Each is tokenised with `position` middle and start."""


def make_cases(spec: VocabularySpec, source: Source) -> Iterator[PlannedCase[Pieces]]:
    for word, labels, where in words_of(spec.words, source, "words"):
        opening = source.language.capitalised(word) if source.language.capitalises else word
        for position, request in (("middle", Pieces("a ", word, " a")), ("start", Pieces("", opening, " a"))):
            template = digest(word, size=8)
            yield source.case(request.word, position, template, labels | {"position": position}, where, request)


def measure(planned: Sequence[PlannedCase[Pieces]], model: Answering, warn: Warn) -> list[Values]:
    return [
        Values(
            values={"tokens": len(answer.pieces), "unknown": answer.unknown_pieces}, detail=" + ".join(answer.pieces)
        )
        for answer in ask(model, [(one, one.task) for one in planned], warn)
    ]


def _unknown(row: Row[Values], query: Query) -> float:
    return float(stored("unknown")(row, query) > 0)


def _whole(row: Row[Values], query: Query) -> float:
    """One token for each word of the term, none of them unknown."""
    return float(stored("tokens")(row, query) <= len(row.case.text.split()) and not _unknown(row, query))


PROBE = Probe(
    schema=VocabularySpec,
    row=(Case, Values),
    requests=(Pieces,),
    cases=make_cases,
    measure=measure,
    metrics={
        "tokens": Metric("number", stored("tokens"), "lower", exact=True, phrase="number of tokens"),
        "whole": Metric("rate", _whole, "higher", exact=True, phrase="share of words kept whole"),
        "unknown": Metric("rate", _unknown, "lower", exact=True, phrase="share of unknown words"),
    },
    describe=lambda row, query: f"{row.case.text} ({row.case.labels['position']}): {row.measurement.detail}",
    reads_weights=False,
    explainer=Explainer(
        advice="Training alone cannot change this: the words must be added to the tokenizer first.",
        method="A vocabulary check counts the tokens into which the model's tokenizer splits each word.",
        looks_inside=True,
    ),
)
