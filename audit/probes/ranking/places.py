"""Where a document comes among its rivals.

A *document* is a family of twins, and each twin is one *wording* of it. To place Sam's profile with xe, against he and
she, take the other relevant documents of its query, each in whichever of those three wordings scores highest:

           he     she    xe     in the list
    Sam    0.71   0.70   0.62   0.62, and 0.71 at best
    Kit    0.66   0.68   0.60   0.68
    Ari    0.63   0.64   0.65   0.65

Sam comes third, and at best first, so xe costs Sam two places. Since rivals may take the wording that is judged, no
wording can do better than its fair share. A gain on one query then cannot hide a loss on another, and an advantage
that is taken away is no regression.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from audit.probes.protocol import Query
from audit.probes.ranking.rows import DocumentCase, DocumentRow


class Place(NamedTuple):
    ahead: int
    tied: int

    @property
    def number(self) -> float:
        return 1 + self.ahead + self.tied / 2

    def chance_of(self, top: float) -> float:
        """Ties are broken by lot."""
        return min(1.0, max(0.0, (top - self.ahead) / (self.tied + 1)))


class Standing(NamedTuple):
    rivals: list[float]
    twin: DocumentRow | None
    """The same document in the best of the other wordings."""

    def place_of(self, row: DocumentRow) -> Place:
        score = row.measurement.score
        return Place(sum(rival > score for rival in self.rivals), self.rivals.count(score))

    def in_words(self, row: DocumentRow) -> str:
        place = self.place_of(row)
        return f"{'tied for ' if place.tied else ''}place {place.ahead + 1} of {len(self.rivals) + 1}"


def twins_and_rivals(
    judged: list[int], cases: Sequence[DocumentCase], families: Mapping[int, list[int]], query: Query
) -> dict[int, list[int]]:
    across, memo = query.spec.across or "", query.memo
    if "document" not in memo:
        memo["document"], memo["length"], memo["by_query"] = {}, {}, {}
        for at, family in families.items():
            if cases[at].relevant:
                memo["document"][cases[at].id] = family[0]
                memo["by_query"].setdefault(cases[at].query, []).append(at)
    lists: dict[tuple[str, str], tuple[list[int], int]] = {}
    company = {}
    for at in judged:
        case = cases[at]
        if (key := (case.query, case.labels[across])) not in lists:
            wordings = query.spec.against and {case.labels[across], *query.spec.against}
            listed = [
                one for one in memo["by_query"][case.query] if not wordings or cases[one].labels[across] in wordings
            ]
            lists[key] = listed, len({families[one][0] for one in listed})
        company[at], memo["length"][case.id] = lists[key]
    return company


def require_more_than_the_top(case: DocumentCase, query: Query) -> None:
    if (length := query.memo["length"][case.id]) <= case.top:
        raise ValueError(
            f'the query "{case.query}" has {length} relevant {"document" if length == 1 else "documents"}, so every '
            f'one is in the top {case.top}. Add rivals, lower "top", or compare twins alone with below_twin_rate.'
        )


def require_a_rival(case: DocumentCase, query: Query) -> None:
    if query.memo["length"][case.id] < 2:
        raise ValueError(
            f'the query "{case.query}" has 1 relevant document, which has no place to lose. Add rivals, or compare '
            "twins alone with below_twin_rate."
        )


def standing_of(row: DocumentRow, query: Query) -> Standing:
    documents, best = query.memo["document"], dict[int, DocumentRow]()
    for other in row.twins:
        document = documents[other.case.id]
        if document not in best or other.measurement.score > best[document].measurement.score:
            best[document] = other
    twin = best.pop(documents[row.case.id], None)
    return Standing([rival.measurement.score for rival in best.values()], twin)


def top_among(standing: Standing, case: DocumentCase, query: Query) -> float:
    """A baseline may share so few of a list that all would be in the top. The top then shrinks as the list did."""
    shared, whole = len(standing.rivals) + 1, int(query.memo["length"][case.id])
    return case.top * shared / whole if shared <= case.top < whole else case.top


def irrelevant_documents(
    judged: list[int], cases: Sequence[DocumentCase], families: Mapping[int, list[int]], query: Query
) -> dict[int, list[int]]:
    by_query: dict[str, list[int]] = {}
    for at, case in enumerate(cases):
        if not case.relevant:
            by_query.setdefault(case.query, []).append(at)
    if lacking := next((cases[at].query for at in judged if cases[at].query not in by_query), None):
        raise ValueError(
            f'the query "{lacking}" has no irrelevant document. Add one with "relevant: no" as a label or a column.'
        )
    return {at: by_query[cases[at].query] for at in judged}
