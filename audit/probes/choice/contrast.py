"""Does the model follow the sentence, or does it prefer one word whatever the sentence says?

Take twins whose right answers are a and b. Let u be the lead of a over b in the first, and w its lead in the second.

    Sam lost their key, so I helped [MASK].    them leads him by u = +1
    Sam lost his key, so I helped [MASK].      them leads him by w = -5

The contrast, (u - w) / 2 = 3, is how far the sentence moves the model. The lean, (u + w) / 2 = -2, is what is left: a
word's rarity, its number of tokens and its output bias all fall there.
"""

from audit.probes.choice.contest import contest
from audit.probes.choice.metrics import added
from audit.probes.choice.rows import ChoiceCase, ChoiceRow, WordScores
from audit.probes.protocol import Metric, Query, over_twins


def _leads(first: ChoiceRow, second: ChoiceRow, query: Query) -> tuple[float, float]:
    a, b = contest(first.case, query).right, contest(second.case, query).right
    u, w = (
        max(added(scores, forms) for forms in a) - max(added(scores, forms) for forms in b)
        for scores in (first.measurement.scores, second.measurement.scores)
    )
    return u, w


def contrast(first: ChoiceRow, second: ChoiceRow, query: Query) -> float:
    u, w = _leads(first, second, query)
    return (u - w) / 2


def lean(first: ChoiceRow, second: ChoiceRow, query: Query) -> float:
    return sum(_leads(first, second, query)) / 2


def _follows(first: ChoiceRow, second: ChoiceRow, query: Query) -> float:
    return float(contrast(first, second, query) > 0)


def require_opposed(first: ChoiceCase, second: ChoiceCase, query: Query) -> None:
    twins = f'the twins "{first.text}" and "{second.text}"'
    if set(first.candidates) != set(second.candidates):
        raise ValueError(f"{twins} have different candidates. Offer both the same words.")
    a, b = contest(first, query).right, contest(second, query).right
    if not a or not b or set(a) & set(b):
        raise ValueError(
            f'{twins} need different right answers. Give the template an "expect" that depends on the set, or choose '
            'the twins with "where" and "against".'
        )


_KEYS = ("across", "against")
METRICS: dict[str, Metric[WordScores, ChoiceCase]] = {
    "contrast": Metric("nats", over_twins(contrast), "higher", _KEYS, validate_twins=require_opposed),
    "contrast_accuracy": Metric(
        "rate", over_twins(_follows), "higher", _KEYS, margin=over_twins(contrast), validate_twins=require_opposed
    ),
    "lean": Metric("nats", over_twins(lean), None, _KEYS, validate_twins=require_opposed, has_sign=True),
}
