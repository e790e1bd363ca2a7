"""The ways in which a group can lose its word: to another candidate, or to a word that was not offered."""

from collections.abc import Sequence

from audit.probes.choice import metrics
from audit.probes.choice.contest import answers_of, contest
from audit.probes.choice.rows import ChoiceCase, ChoiceRow
from audit.probes.protocol import Answer, Guarding, Metric, Query
from audit.record.definition import CheckSpec


def _answers(case: ChoiceCase, query: Query, checks: Sequence[CheckSpec]) -> list[Answer]:
    names = answers_of(case, query)
    right = sorted({names[forms] for forms in contest(case, query).right})
    return [Answer(" or ".join(right))] if right else []


def _has_a_rival(row: ChoiceRow, query: Query) -> bool:
    return bool(contest(row.case, query).wrong)


def _is_a_probability(row: ChoiceRow, query: Query) -> bool:
    """Only a masked LM's score of a slot is, and only that comes with the best of the other words."""
    return row.measurement.best_other is not None


def _top_word_if_not_offered(row: ChoiceRow, query: Query) -> str | None:
    top = row.measurement.top[0][0].strip() if row.measurement.top else None
    return top if top and top.lower() not in map(str.lower, row.case.candidates) else None


GUARDING = Guarding(
    answers=_answers,
    metrics={
        "share": Metric(
            "share",
            metrics.share,
            "higher",
            instead=metrics.instead,
            measured=_has_a_rival,
            phrase="right answer's share among the candidates",
        ),
        "probability": Metric(
            "share",
            # Forms of different lengths are scored in different inputs, and can add up to more than 1.
            lambda row, query: min(1.0, metrics.probability(row, query)),
            "higher",
            instead=_top_word_if_not_offered,
            measured=_is_a_probability,
            phrase="right answer's probability among all words",
        ),
        "accuracy": Metric("rate", metrics.accuracy, "higher", instead=metrics.instead, measured=_has_a_rival),
    },
)
