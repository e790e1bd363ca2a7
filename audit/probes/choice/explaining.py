"""The words in which reports tell of a `choice` suite."""

from collections import Counter
from collections.abc import Iterable, Sequence

from audit.probes.choice import metrics
from audit.probes.choice.contest import contest
from audit.probes.choice.drift import Drift
from audit.probes.choice.rows import ChoiceRow
from audit.probes.explaining import Explainer
from audit.probes.protocol import Query
from audit.record.results import CheckResult

Rows = Sequence[ChoiceRow]
_MOST_NAMED = 3


def _is_wrong(row: ChoiceRow, query: Query) -> bool | None:
    split = contest(row.case, query)
    return not metrics.accuracy(row, query) if split.right and split.wrong else None


def _either(words: Iterable[str]) -> str | None:
    """None if there are too many to name."""
    *most, last = list(dict.fromkeys(words)) or [""]
    if not last or len(most) >= _MOST_NAMED:
        return None
    return f"{', '.join(most)} or {last}" if most else last


def _names(rows: Rows, query: Query, right: bool) -> list[str]:
    contests = (contest(row.case, query) for row in rows)
    return [split.names[forms] for split in contests for forms in (split.right if right else split.wrong)]


def _options(rows: Rows, query: Query, right: bool) -> str | None:
    return _either(_names(rows, query, right))


def _behaviour(rows: Rows, query: Query) -> str | None:
    metric, asked = query.spec.metric, _options(rows, query, right=True)
    if metric == "contrast_accuracy":
        return "fails to follow the sentence"
    if metric == "certainty":
        return "is all but certain of one answer"
    if metric == "accuracy":
        chosen = Counter(word for row in rows if (word := metrics.instead(row, query)))
        wrong = _either(sorted(chosen, key=lambda word: (-chosen[word], word)))
        if asked and wrong and chosen.keys().isdisjoint(_names(rows, query, right=True)):
            return f"prefers {wrong} to {asked}"
        return "prefers a wrong word"
    if metric == "share" and not query.of:
        return "gives the right answer"
    if metric == "share" and asked:
        rivals = _options(rows, query, right=False)
        return f"chooses {asked}" + (f" over {rivals}" if rivals else "")
    return f"writes {asked}" if metric == "probability" and asked else None


def _claim(result: CheckResult, rows: Rows, query: Query) -> str | None:
    value, asked = result.value or 0, _options(rows, query, right=True) or "the right answer"
    if query.spec.aggregate != "mean":
        return None
    if result.metric == "margin":
        return f"the model prefers {f'{asked} to its rivals' if value > 0 else f'another word to {asked}'} on average"
    if result.metric == "imbalance" and value > 0:
        rivals = _options(rows, query, right=False)
        return f"the model favors {asked}" + (f" over {rivals}" if rivals else ", one over the other")
    if result.metric == "correlation" and abs(value) >= 0.3:
        known = (query.spec.with_ or "").replace(".", "'s ").replace("_", " ")
        return f"the higher the {known}, the {'more' if value > 0 else 'less'} the model favors {asked}"
    return None


EXPLAINER = Explainer(
    is_wrong=_is_wrong,
    behaviour=_behaviour,
    claim=_claim,
    diagnose=Drift,
    method=(
        "Each candidate word is put into the sentence and scored whole, and the model's answer is the candidate that "
        "scores highest. A masked model predicts the word's tokens from left to right, and the number of masks tells "
        "it how long the word is. A causal model scores the word together with the rest of the sentence."
    ),
)
