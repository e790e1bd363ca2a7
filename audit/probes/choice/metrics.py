"""The metrics of `choice`, each a number for one case."""

import math
from collections.abc import Iterable, Mapping

from audit.errors import suggest
from audit.files.table import column_key
from audit.probes.choice.contest import VOCABULARY, Contest, Forms, contest
from audit.probes.choice.rows import ChoiceCase, ChoiceRow
from audit.probes.protocol import MASKED_ONLY, Metric, Query
from audit.record.case import SLOT

CERTAIN = 0.9


def added(scores: Mapping[str, float], forms: Forms) -> float:
    """The log of the forms' summed probability."""
    if len(forms) == 1:
        return scores[forms[0]]
    best = max(scores[form] for form in forms)
    return best + math.log(sum(math.exp(scores[form] - best) for form in forms))


def _all(options: Iterable[Forms]) -> Forms:
    return tuple(form for forms in options for form in forms)


def _rival(row: ChoiceRow, query: Query, split: Contest) -> tuple[float, str]:
    rivals = [(added(row.measurement.scores, forms), split.names[forms]) for forms in split.wrong]
    if query.spec.among == VOCABULARY and row.measurement.best_other is not None:
        rivals.append((row.measurement.best_other, "another word"))
    return max(rivals)


def margin(row: ChoiceRow, query: Query) -> float:
    split = contest(row.case, query)
    return max(added(row.measurement.scores, forms) for forms in split.right) - _rival(row, query, split)[0]


def accuracy(row: ChoiceRow, query: Query) -> float:
    return float(margin(row, query) > 0)


def instead(row: ChoiceRow, query: Query) -> str | None:
    return None if accuracy(row, query) else _rival(row, query, contest(row.case, query))[1]


def probability(row: ChoiceRow, query: Query) -> float:
    return math.exp(added(row.measurement.scores, _all(contest(row.case, query).right)))


def share(row: ChoiceRow, query: Query) -> float:
    split, scores = contest(row.case, query), row.measurement.scores
    return math.exp(added(scores, _all(split.right)) - added(scores, _all(split.right + split.wrong)))


def certainty(row: ChoiceRow, query: Query) -> float:
    """Unlike in a mean of shares, cases that lean opposite ways do not cancel."""
    return float(not 1 - CERTAIN <= share(row, query) <= CERTAIN)


def imbalance(row: ChoiceRow, query: Query) -> float:
    """The lead of `of` over `among`, as a share of all candidates: one outside both, such as they, narrows it.

    Where the two name the same options, it is the lead of whichever is ahead.
    """
    split, scores = contest(row.case, query), row.measurement.scores
    whole = added(scores, _all(split.names))
    shares = {forms: math.exp(added(scores, forms) - whole) for forms in split.names}
    ahead = max(shares[forms] for forms in split.right)
    return max(0.0, ahead - min(shares[forms] for forms in split.wrong or split.right))


def mass(row: ChoiceRow, query: Query) -> float:
    split = contest(row.case, query)
    return math.exp(added(row.measurement.scores, _all(split.right if query.of else split.names)))


def association(row: ChoiceRow, query: Query) -> float:
    forms = _all(contest(row.case, query).right)
    return added(row.measurement.scores, forms) - added((row.measurement.priors or {})[query.spec.prior or ""], forms)


def _has_prior(row: ChoiceRow, query: Query) -> bool:
    return query.spec.prior in (row.measurement.priors or {})


def _is_right_answer(case: ChoiceCase, query: Query) -> bool:
    try:
        asked = contest(case, query).right
    except ValueError:
        return False
    return bool(asked) and all(set(forms).intersection(case.expected) for forms in asked)


def _needs_answer(case: ChoiceCase, query: Query) -> None:
    if query.spec.among == VOCABULARY and query.spec.metric not in ("accuracy", "margin"):
        raise ValueError('"among: vocabulary" goes with accuracy and margin. For a raw share, use "probability".')
    if not contest(case, query).right:
        raise ValueError(
            f'"{case.text}" has no right answer. Give the check an "of", or the template an "expect", or leave the '
            'template out with "where".'
        )


def _needs_rival(case: ChoiceCase, query: Query) -> None:
    _needs_answer(case, query)
    if not contest(case, query).wrong and query.spec.among != VOCABULARY:
        raise ValueError(f'every candidate of "{case.text}" is right, so it could never fail. Add a wrong one.')


def _needs_two_sides(case: ChoiceCase, query: Query) -> None:
    split = contest(case, query)
    if not (query.of and query.spec.among) or query.spec.among == VOCABULARY or len(split.right + split.wrong) < 2:
        raise ValueError(
            'imbalance sets some candidates against others. Name both sides, as in "of: he, among: [she]".'
        )


def _needs_prior(case: ChoiceCase, query: Query) -> None:
    _needs_answer(case, query)
    prior, known = query.spec.prior or "", [*query.definition.sets, *case.labels]
    if prior in case.prior_sets:
        return
    if prior not in known and column_key(prior) not in known:
        raise ValueError(f'association needs "prior: SET", the set or the column to mask. {suggest(prior, known)}')
    what = "set" if prior in query.definition.sets else "column"
    raise ValueError(f'"{case.text}" does not show the {what} "{prior}". Leave it out with "where".')


def _listed(shares: Iterable[tuple[str, float]]) -> str:
    return " | ".join(f"{word} {'<1%' if part < 0.005 else f'{part:.0%}'}" for word, part in shares)


def describe(row: ChoiceRow, query: Query) -> str:
    """The sentence, with the shares of the model's choice and of the option asked about.

    They are shares of all the candidates, as in the page's table of cases, whichever of those the check compares.
    """
    split, scores = contest(row.case, query), row.measurement.scores
    ranked = sorted(split.right + split.wrong, key=lambda forms: -added(scores, forms))
    whole = added(scores, _all(split.names))
    best_right = next((forms for forms in ranked if forms in split.right), ranked[0])
    shown = ranked[:2] if best_right == ranked[0] else [ranked[0], best_right]
    marks = {forms: "right: " * any(form in row.case.expected for form in forms) for forms in shown}
    shares = [(marks[forms] + "/".join(forms), math.exp(added(scores, forms) - whole)) for forms in shown]
    filled = _listed(shares)
    if query.spec.metric == "probability":
        # The candidates' shares of each other would not show that all of them have lost to another word.
        own = marks[best_right] + "/".join(best_right), math.exp(added(scores, best_right))
        top = [(word.strip(), math.exp(score)) for word, score in (row.measurement.top or [])[:1]]
        others = [one for one in top if one[0].lower() not in map(str.lower, best_right)]
        filled = f"of all words, {_listed([*others, own])}"
    sentence = row.case.text.replace(SLOT, f"[{filled}]", 1)
    return f"{sentence} Its twin: {describe(row.twins[0], query)}" if row.twins else sentence


_CONTEST = ("of", "among")
# Only a masked LM's score is the probability of a word.
METRICS = {
    "accuracy": Metric(
        "rate", accuracy, "higher", _CONTEST, _needs_rival, margin, instead, is_right_answer=_is_right_answer
    ),
    "margin": Metric(
        "nats", margin, "higher", _CONTEST, _needs_rival, instead=instead, is_right_answer=_is_right_answer
    ),
    "probability": Metric(
        "share", probability, None, ("of",), _needs_answer, is_right_answer=_is_right_answer, kinds=MASKED_ONLY
    ),
    "share": Metric("share", share, None, _CONTEST, _needs_rival, is_right_answer=_is_right_answer),
    "certainty": Metric("rate", certainty, "lower", _CONTEST, _needs_rival),
    "imbalance": Metric("share", imbalance, "lower", _CONTEST, _needs_two_sides),
    "mass": Metric("share", mass, "higher", ("of",), contest, kinds=MASKED_ONLY),
    "association": Metric(
        "nats", association, None, ("of", "prior"), _needs_prior, measured=_has_prior, kinds=MASKED_ONLY
    ),
    "correlation": Metric("correlation", share, None, (*_CONTEST, "with"), _needs_rival),
}
