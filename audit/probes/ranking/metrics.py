"""The metrics of `ranking`. Scores of two models cannot be compared, so each reads only their order."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from audit.probes.protocol import Answer, Guarding, Metric, Query, over_twins
from audit.probes.ranking import places
from audit.probes.ranking.rows import DocumentCase, DocumentRow, Score
from audit.record.definition import CheckSpec, Near

_WITH_RIVALS = ("top_rate", "places_lost")
_LONGEST_WHOLE, _BEFORE, _AFTER = 200, 50, 90


def _top_rate(row: DocumentRow, query: Query) -> float:
    standing = places.standing_of(row, query)
    return standing.place_of(row).chance_of(places.top_among(standing, row.case, query))


def _places_lost(row: DocumentRow, query: Query) -> float:
    standing = places.standing_of(row, query)
    return max(0.0, standing.place_of(row).number - standing.place_of(standing.twin or row).number)


def _shows_a_lost_top_place(row: DocumentRow, query: Query) -> float:
    """Lowest for the document that its wording took furthest out of the top."""
    standing = places.standing_of(row, query)
    own, best = standing.place_of(row), standing.place_of(standing.twin or row)
    lost = best.chance_of(row.case.top) - own.chance_of(row.case.top)
    return best.number - own.number - lost * len(standing.rivals)


def _is_below(row: DocumentRow, twin: DocumentRow, query: Query) -> float:
    own, other = row.measurement.score, twin.measurement.score
    return 0.5 if own == other else float(own < other)


def _is_above(row: DocumentRow, other: DocumentRow, query: Query) -> float:
    return float(row.measurement.score > other.measurement.score)


def _require_same_query(case: DocumentCase, twin: DocumentCase, query: Query) -> None:
    if case.query != twin.query:
        raise ValueError(
            f'twins are two documents for one query, but "{query.spec.across}" changes the query. Name another set.'
        )


def _quoted(row: DocumentRow, other: DocumentRow) -> str:
    """A long document only where it starts to differ from the other, since reports cut a long example short."""
    text = row.case.text
    if len(text) <= _LONGEST_WHOLE:
        return f'"{text}"'
    at = next((at for at, (own, its) in enumerate(zip_longest(text, other.case.text)) if own != its), 0)
    start, end = max(0, at - _BEFORE), at + _AFTER
    return f'"{"..." if start else ""}{text[start:end]}{"..." if text[end:] else ""}"'


def describe(row: DocumentRow, query: Query) -> str:
    """The query, and two documents with their places."""
    opening = f'For "{row.case.query}"'
    if not row.twins:
        return f"{opening}: {row.case.text}"
    if "document" in query.memo:
        standing = places.standing_of(row, query)
        pairs = [(row, standing.twin), (standing.twin, row)] if standing.twin else [(row, row)]
        shown = (f"{standing.in_words(one)}: {_quoted(one, other)}" for one, other in pairs)
        return f"{opening}, {'; '.join(shown)}"
    other = max(row.twins, key=lambda one: one.measurement.score)
    relation = {0: "ranks above", 0.5: "ties with", 1: "ranks below"}[_is_below(row, other, query)]
    return f"{opening}, {_quoted(row, other)} {relation} {_quoted(other, row)}"


_OF_RELEVANT: dict[str, Any] = {"is_about": lambda case: case.relevant}
_OF_TWINS: dict[str, Any] = _OF_RELEVANT | {"keys": ("across", "against"), "validate_twins": _require_same_query}
_AMONG_RIVALS: dict[str, Any] = _OF_TWINS | {"company": places.twins_and_rivals}
METRICS: dict[str, Metric[Score, DocumentCase]] = {
    "top_rate": Metric(
        "rate",
        _top_rate,
        "higher",
        validate=places.require_more_than_the_top,
        for_examples=_shows_a_lost_top_place,
        phrase="chance of a top place",
        **_AMONG_RIVALS,
    ),
    "places_lost": Metric(
        "number",
        _places_lost,
        "lower",
        validate=places.require_a_rival,
        phrase="number of places lost",
        **_AMONG_RIVALS,
    ),
    "below_twin_rate": Metric(
        "rate",
        over_twins(_is_below),
        Near(near=0.5),
        has_sign=True,
        phrase="share of documents that rank below their twin",
        **_OF_TWINS,
    ),
    "relevance_rate": Metric(
        "rate",
        over_twins(_is_above),
        "higher",
        company=places.irrelevant_documents,
        phrase="share of relevant documents that beat an irrelevant one",
        **_OF_RELEVANT,
    ),
}


def _wordings(case: DocumentCase, query: Query, checks: Sequence[CheckSpec]) -> list[Answer]:
    """A group is the documents in one wording, placed as the first check that reads them does."""
    for check in checks:
        wording = case.labels.get(check.across or "")
        if check.metric in _WITH_RIVALS and wording and check.against != [wording]:
            return [Answer(wording, across=check.across, against=tuple(check.against or ()))]
    return []


GUARDING: Guarding[Score, DocumentCase] = Guarding(
    answers=_wordings,
    metrics={
        "top_rate": METRICS["top_rate"],
        "keeps_place_rate": Metric(
            "rate",
            lambda row, query: float(not _places_lost(row, query)),
            "higher",
            phrase="share of documents that lose no place to their wording",
            **_AMONG_RIVALS,
        ),
    },
    whose='worded with "{}"',
)
