"""One check in words. The terminal, Markdown and HTML all say the same things."""

import re

from audit.errors import printable
from audit.findings import standing
from audit.findings.numbers import Scale, required, scale_of, scale_of_levels, scale_of_move
from audit.findings.phrases import counted as counted
from audit.findings.phrases import fall_in_odds, one_line, sentence
from audit.record.definition import Near
from audit.record.results import CheckResult, Example, Move, Unit
from audit.record.verdicts import Tone as Tone
from audit.record.verdicts import Verdict

_BASES = {
    "large": "it is over four times that",
    "exact": "the value has no interval, and the suite set that tolerance itself",
}
PAGE_SIGNS = ("≥", "≤")
# Reports store a case with its answers as one text, and keep no rows of the baseline to make it again from.
_ANSWERS = re.compile(r"(\[[^\[\]]*%\])")


def tone(check: CheckResult) -> Tone:
    return "warn" if check.verdict.tone == "good" and not check.trusted else check.verdict.tone


def qualified_verdict(check: CheckResult) -> str:
    return check.verdict.word + qualifier(check)


def qualifier(check: CheckResult) -> str:
    """What a reader of the verdict alone would be misled about."""
    move = standing.deciding_move(check)
    is_doubtful = check.gate == "fail" and not check.control and not standing.regressed(check)
    notes = ["not certain"] if is_doubtful and standing.is_close_call(check) else []
    if check.gate == "expected" and check.verdict.finding is None and standing.needs_attention(check):
        notes.append("regressed" if standing.regressed(check) else "may be worse")
    if move and move is not check.change and standing.needs_attention(check) and is_about_a_move(check):
        fell = check.kind == "value" and (move.value or 0) < 0
        notes.append(f"odds down {fall_in_odds(move.value or 0)}" if fell else "on its margin")
    notes += ["untrusted"] if not check.trusted and check.outcome != "unmeasurable" else []
    return f" ({', '.join(notes)})" if notes else ""


def name(check: CheckResult) -> str:
    """Within its suite."""
    return check.id.removeprefix(f"{check.suite}::")


def label(check: CheckResult) -> str:
    """Among the checks of all suites."""
    return one_line(check.title) if check.title else check.id


def bound(check: CheckResult, signs: tuple[str, str] = (">=", "<=")) -> str:
    """For a table."""
    low, high = (None if end is None else scale_of(check).exactly(end) for end in (check.min, check.max))
    return f"{low} to {high}" if low and high else f"{signs[0]} {low}" if low else f"{signs[1]} {high}" if high else ""


def direction(check: CheckResult) -> str:
    if isinstance(check.better, Near):
        return f"nearer to {scale_of(check).exactly(check.better.near or 0)} is better"
    return f"{check.better} is better" if check.better else "neither way is better"


def interval(check: CheckResult, move: Move | None = None, scale: Scale | None = None) -> str:
    """For a table: that of the value, or of a move."""
    ends = move or check
    if ends.value is None:
        return ""
    if ends.low is None and check.too_few:
        return "too few cases for an interval"
    return (scale or scale_of(check)).interval(ends.low, ends.high)


def _with_interval(check: CheckResult, move: Move | None = None, scale: Scale | None = None) -> str:
    text = interval(check, move, scale)
    return f"95% interval {text}" if (move or check).low is not None else text


def baseline_value(check: CheckResult) -> str:
    """For a table."""
    if check.change is None or check.change.before is None:
        return check.change.verdict if check.change else ""
    return scale_of_levels(check)(check.change.before)


def value(check: CheckResult) -> str:
    if check.guard and check.value is None:
        return ""
    return scale_of_levels(check)(check.value)


def result(check: CheckResult, statistics: bool = True) -> str:
    notes = ", ".join(filter(None, [_with_interval(check), counted(check.n, "case")]))
    subject = f'"{label(check)}"' if check.title and not statistics else check.subject
    text = f"{subject} is {scale_of(check)(check.value)}" + (f" ({notes})" if statistics else "")
    return "; ".join(filter(None, [text, required(check)])) + "."


def is_about_a_move(check: CheckResult) -> bool:
    """Whether what matters of it is its change from the baseline, and not its bound."""
    return standing.regressed(check) or (standing.got_worse(check) and not _only_missed(check))


def _only_missed(check: CheckResult) -> bool:
    return check.verdict.reason_code == Verdict.MISSED_BOUND


def brief(check: CheckResult) -> str:
    """The one thing to know about a check that needs attention, for pytest's one line."""
    change = check.change
    if not (change and is_about_a_move(check)):
        return result(check, statistics=False)
    if standing.deciding_move(check) is not change and check.explanation and check.explanation.change:
        return check.explanation.change
    scale = scale_of_levels(check)
    subject = f'"{label(check)}"' if check.title else check.subject
    return f"{subject} went from {scale(change.before)} to {scale(change.after)}."


def sides(check: CheckResult) -> str:
    scale = Scale(check.unit)
    parts = sorted(check.parts.items(), key=lambda part: part[1]) if check.kind != "minus" else check.parts.items()
    listed = [f"{label} {scale(value)}" for label, value in parts]
    return ", ".join(listed if len(listed) <= 8 else [*listed[:4], "...", *listed[-3:]])


def chosen_instead(check: CheckResult) -> str:
    return ", ".join(f"{word} {Scale('rate')(share)}" for word, share in check.chosen_instead.items())


def change_cell(check: CheckResult) -> str:
    """For a table, which has the check's one verdict beside it."""
    change = check.change
    if change is None or change.value is None:
        return change.verdict if change else ""
    text = scale_of_move(change, check.unit)(change.value)
    if change.margin and change.margin.verdict != "unchanged":
        text += f", margin {scale_of_move(change.margin, 'nats')(change.margin.value)}"
    if change.new or change.by_a_gain:
        return f"{text} ({'new' if change.new else 'by a gain'})"
    return f"{text} (cannot regress)" if check.better is None and standing.has_moved(check) else text


def smallest_fall(move: Move | None, unit: Unit) -> str:
    """For a table."""
    if move is None or move.smallest_fall is None:
        return ""
    return "none" if catches_no_fall(move, unit) else Scale(unit, difference=True)(move.smallest_fall)


def catches_no_fall(move: Move, unit: Unit) -> bool:
    """A rate cannot fall by more than 100 points."""
    return Scale(unit).percent and (move.smallest_fall or 0) > 1


def _move(subject: str, check: CheckResult, move: Move, unit: Unit, level: Scale) -> list[str]:
    scale = scale_of_move(move, unit)
    text = f"{subject} went from {level(move.before)} to {level(move.after)}: {scale(move.value)}"
    text += f" ({_with_interval(check, move, scale)})."
    tolerance = f"the tolerance of {scale.exactly(move.tolerance or 0)}{scale.word}"
    test = "" if move.p is None else f"p {'< 1e-06' if move.p < 1e-6 else f'= {move.p:.2g}'}, against {move.level:.2g}"
    if check.guard:
        text += " That is 20 points or most of what the group had, and beyond noise." * (move.basis is not None)
    elif move.basis:
        why = _BASES.get(move.basis, f"the paired test is significant ({test})")
        text += f" That is {'worse' if move.worse else 'better'} by more than {tolerance}, and {why}."
    elif move.worse:
        why = f"but not proven ({test})" if test else 'but the value has no interval: set "tolerance" to gate on it'
        text += f" That is worse by more than {tolerance}, {why}."
    lines = [text]
    for whose, runs in (("baseline's", move.before_runs), ("model's", move.after_runs)):
        if len(runs) > 1:
            lines.append(f"The {whose} {len(runs)} runs range from {level(min(runs))} to {level(max(runs))}.")
    if fall := smallest_fall(move, unit):
        caught = "No fall" if catches_no_fall(move, unit) else f"A fall of {fall}"
        lines.append(f"{caught} would have been caught.")
    return lines


def statistics(check: CheckResult) -> list[str]:
    if check.guard and check.value is None:
        return ["The baseline has no scores for this suite's groups."]
    lines = [result(check) + (f" That is: {sides(check)}." if check.parts else "")]
    lines += [f"Chosen instead: {chosen_instead(check)}."] if check.chosen_instead else []
    if (moved := check.change) is None:
        return lines
    if moved.value is None:
        return [*lines, "The baseline has no scores for this check's cases."]
    subject = f"Against the baseline, on {counted(moved.shared, 'shared case')}, it"
    lines += _move(subject, check, moved, check.unit, scale_of_levels(check))
    return lines + (_move("Its margin", check, moved.margin, "nats", Scale("nats")) if moved.margin else [])


def in_plain_words(check: CheckResult) -> list[str]:
    """What happened, and why that gives the check its verdict."""
    lines, explained = [], check.explanation
    if explained:
        lines.append(
            explained.change
            if explained.change and (is_about_a_move(check) or not standing.missed(check))
            else explained.text
        )
        if standing.missed(check):
            close = " The miss is not certain." if standing.is_close_call(check) else ""
            figures = required(check) if f"{check.subject} is " in lines[-1] else result(check, statistics=False)
            lines[-1] += f" {sentence(figures)}{close}"
        lines[-1] += f" {explained.confined}" if explained.confined else ""
        if explained.turned_wrong and standing.got_worse(check):
            lines[-1] += f" {turned(explained.turned_wrong, explained.turned_right)}"
    lines += [one_line(check.why)] if check.why else []
    lines += [sentence(check.reason)] if check.reason and not _only_missed(check) else []
    if not check.trusted and check.outcome != "unmeasurable":
        lines.append("A control of this suite failed, so this result is not to be trusted.")
    return lines + check.notes


def turned(wrong: int, right: int) -> str:
    return f"{counted(wrong, 'case')} went from right to wrong, and {right or 'none'} the other way."


def examples(check: CheckResult) -> list[Example]:
    return (check.explanation and check.explanation.examples) or check.worst


def pieces(text: str) -> list[tuple[str, bool]]:
    """A case's text in pieces, each with whether it holds the model's answers."""
    return [(piece, at % 2 == 1) for at, piece in enumerate(_ANSWERS.split(text)) if piece]


def baseline_answer(example: Example) -> str:
    was = example.text_before or ""
    return " ".join(piece for piece, is_answer in pieces(was) if is_answer) or was


def quoted(example: Example) -> str:
    return example.text + (f"  (baseline: {baseline_answer(example)})" if example.text_before else "")


def explanation(check: CheckResult, where: str, verbose: bool = False) -> list[str]:
    """A failed check, a line at a time, to go under its id. It reads without the docs."""
    lines = in_plain_words(check) + (statistics(check) if verbose or not check.explanation else [])
    lines[0] = f"{where}: {qualified_verdict(check)}. {lines[0]}"
    lines += [f"  {quoted(one)}" for one in examples(check)[: 3 if verbose else 1]]
    return [printable(line) for line in lines]
