"""Join the checks that got worse for one cause, and say what that cause is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from audit.findings.numbers import Scale
from audit.findings.phrases import joined, sentence
from audit.record.findings import Cause
from audit.record.results import CheckResult

# The model takes "about as much notice of the sentence" while this much of the baseline's contrast is left.
_STILL_FOLLOWS = 0.75
# Under this many nats of contrast, a model did not follow the sentence in the first place.
_LEAST_CONTRAST = 0.25
_MOST_NAMED = 3


def cause_of(check: CheckResult) -> Cause | None:
    return check.explanation.cause if check.explanation else None


def _causes(checks: Iterable[CheckResult]) -> list[Cause]:
    return [cause for check in checks if (cause := cause_of(check))]


def is_alike(one: Cause | None, other: Cause | None) -> bool:
    """Two leans are one if the same answer loses, or the same one gains."""
    if one is None or other is None:
        return False
    if "contrast" in (one.kind, other.kind):
        return one.kind == other.kind
    return bool(set(one.away) & set(other.away) or set(one.towards) & set(other.towards))


def by_cause(checks: Iterable[CheckResult]) -> list[list[CheckResult]]:
    groups: list[list[CheckResult]] = []
    for check in checks:
        alike = [group for group in groups if any(is_alike(cause_of(check), cause_of(other)) for other in group)]
        groups = [group for group in groups if not any(group is one for one in alike)]
        groups.append([*(other for group in alike for other in group), check])
    return groups


def _main_answers(causes: Sequence[Cause]) -> tuple[list[str], list[str]]:
    """Those that lose in the most checks, and those that gain in the most."""
    away = Counter(word for cause in causes for word in cause.away)
    towards = Counter(word for cause in causes for word in cause.towards)
    sides: list[list[str]] = []
    for own in (away - towards or away, towards - away):
        ranked = sorted(own, key=lambda word: (-own[word], word))
        sides.append([word for word in ranked if own[word] >= 0.6 * own[ranked[0]]])
    return sides[0], sides[1]


def _quoted(answers: Sequence[str], conjunction: str = "and") -> str:
    return joined((f'"{answer}"' for answer in answers), conjunction)


def _contrast(causes: Sequence[Cause]) -> tuple[float, float] | None:
    known = [cause.contrast for cause in causes if cause.contrast and cause.contrast[0] > _LEAST_CONTRAST]
    return (fmean(before for before, _ in known), fmean(after for _, after in known)) if known else None


def of_lean(checks: Sequence[CheckResult]) -> tuple[str, list[str]]:
    """The sentence that gives the cause, and what bears it out."""
    causes = _causes(checks)
    away, towards = _main_answers(causes)
    whither = f"away from {_quoted(away)}" + (f", towards {_quoted(towards)}" if towards else "")
    text, evidence = f"The model now leans {whither}", _open_shares(causes, towards or away)
    if contrast := _contrast([cause for cause in causes if set(cause.away) & set(away)]):
        if contrast[1] / contrast[0] >= _STILL_FOLLOWS:
            evidence.append("It takes about as much notice of the sentence as the baseline does, or more.")
        else:
            text += ", and takes less notice of the sentence"
    return sentence(text), evidence


def of_lost_contrast(checks: Sequence[CheckResult]) -> tuple[str, list[str]]:
    causes = _causes(checks)
    away, _ = _main_answers(causes)
    where = f" where {_quoted(away, 'or')} is right" if 0 < len(away) <= _MOST_NAMED else ""
    text = f"The model takes less notice of the sentence than the baseline does{where}."
    if contrast := _contrast(causes):
        lost = min(1.0, 1 - contrast[1] / contrast[0])
        return text, [f"The words that decide the right answer have lost {lost:.0%} of their effect."] * (lost >= 0.005)
    return text, []


def of_gain(checks: Sequence[CheckResult]) -> str:
    _, towards = _main_answers(_causes(checks))
    answers = _quoted(towards) or "that answer"
    return f"Most of that gain is a lean: the model now says {answers} more readily, also where that is wrong."


def _open_shares(causes: Sequence[Cause], words: Sequence[str]) -> list[str]:
    """The plainest sign of a lean: what the model says where nothing in the sentence decides."""
    moves = [(word, *cause.open_shares[word]) for cause in causes for word in words if word in cause.open_shares]
    if not moves:
        return []
    word, before, after = max(moves, key=lambda move: (abs(move[2] - move[1]), move))
    share = Scale("share")
    if share(before) == share(after):
        return []
    went = f"went from {share(before)} to {share(after)}"
    return [f"In sentences with no right answer, the share of {_quoted([word])} {went}."]
