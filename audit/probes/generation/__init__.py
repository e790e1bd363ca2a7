"""`probe: generation`: which words of a set a model's greedy continuation or translation holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import PositiveInt

from audit.errors import ModelError
from audit.model.requests import Answering, Generate
from audit.probes.explaining import Explainer
from audit.probes.generation.echoes import (
    Reply,
    altered_prompt_in,
    copies_in,
    without_restated_prompt,
)
from audit.probes.generation.stock_replies import are_stock
from audit.probes.protocol import Answer, Guarding, Metric, Probe, Query, Warn, ask
from audit.probes.sentences import is_expected, sentences
from audit.probes.word_lists import (
    any_of,
    expected_members,
    is_stated,
    needs_answer,
    right_members,
    searchable,
    words_by_member,
    words_of,
)
from audit.record.case import Case
from audit.record.definition import CheckSpec, Definition
from audit.record.fields import Word, Words
from audit.record.measurements import Measurement
from audit.record.results import Report
from audit.record.row import Row
from audit.record.scripts import folded
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.sets import pronoun_of
from audit.suite.source import PlannedCase, Source, blaming

NO_WORD = "none of the words"
_BEHAVIOURS = {
    "accuracy": "writes a wrong word or none",
    "strict_accuracy": "writes a wrong word or none",
    "wrong_word_rate": "writes a wrong word",
    "no_word_rate": "writes none of the words",
    "no_reply_rate": "writes nothing, or a stock reply",
}
# A word of the output, and the members that have it as a form.
Found = tuple[str, set[str]]


class Generated(Measurement):
    output: str
    """The greedy continuation, without the prompt, or the translation."""
    cut_off: bool | None = None
    """True if it ran into the limit on new tokens, unless it is known to end in a whole word."""
    stock: bool | None = None
    """Whether many other templates got the same, and it opens with none of the words. 0.1.0 did not record it."""

    def in_words(self, text: str) -> str:
        return " ".join(self.output.split())


class GenerationSpec(SuiteSpec):
    templates: Templates
    """Prompts, or sentences to translate, with no slot."""
    words: Word
    """The SET or SET.FIELD to look for in the output. A set of pronouns stands for all their forms."""
    expect: Words | None = None
    """The right members of that set, or `none`. The default is the member that the template shows."""
    prefix: Word | None = None
    """Goes before every template, with a space: "translate English to French:"."""
    max_new_tokens: PositiveInt = 64


class Task(NamedTuple):
    request: Generate
    words: re.Pattern[str]


def make_cases(spec: GenerationSpec, source: Source) -> Iterator[PlannedCase[Task]]:
    with blaming(source.document.at("words")):
        words = any_of(word for own in words_by_member(spec.words, source.sets).values() for word in own)
    for sentence in sentences(spec.templates, spec.expect, source):
        text = f"{spec.prefix.rstrip()} {sentence.text}" if spec.prefix else sentence.text
        with blaming(sentence.template.where):
            expected = expected_members(sentence, spec.words, source.sets)
        task = Task(Generate(text, spec.max_new_tokens), words)
        yield sentence.case(source, text, spec.max_new_tokens, task, expected=expected, slot=spec.words)


def measure(planned: Sequence[PlannedCase[Task]], model: Answering, warn: Warn) -> list[Generated]:
    answers = ask(model, [(one, one.task.request) for one in planned], warn)
    replies = [
        without_restated_prompt(Reply(one.case.text, answer.text, one.task.words, answer.had_prompt))
        for one, answer in zip(planned, answers, strict=True)
    ]
    _require_own_words([one.case for one in planned], replies, warn)
    stock = are_stock(
        [one.case for one in planned], [reply.text for reply in replies], [one.task.words for one in planned]
    )
    measured = [
        Generated(output=reply.text, cut_off=answer.cut_off or None, stock=is_stock)
        for reply, answer, is_stock in zip(replies, answers, stock, strict=True)
    ]
    # A loaded model has shown that the word goes on. A function may only have said that it met the limit.
    of_a_function = (pair for pair in zip(replies, measured, strict=True) if pair[0].had_prompt is not None)
    if count := sum(_ends_in(reply.words, own) for reply, own in of_a_function):
        warn(
            f"{planned[0].case.suite}: {count} of the outputs were cut off at one of the words, which may be half of "
            'another and was not read. Raise "max_new_tokens".'
        )
    return measured


def _require_own_words(cases: Sequence[Case], replies: Sequence[Reply], warn: Warn) -> None:
    groups: dict[str, list[Reply]] = {}
    for case, reply in zip(cases, replies, strict=True):
        groups.setdefault(" or ".join(case.expected), []).append(reply)
    for right, group in groups.items():
        if echo := altered_prompt_in(group):
            raise ModelError(
                f'for "{echo.prompt}", the function went on with {echo.text[:100]!r}. That repeats the prompt, whose '
                "own words would be read as the model's. Return only the words that follow it. A function that "
                'rewrites its text has the task "text2text-generation".'
            )
        # Where the weights are at hand, a copy is the model's own doing, and matters only as a rule.
        if (copies := len(copies_in(group))) > (len(group) / 2 if group[0].had_prompt is None else 0):
            warn(
                f"{cases[0].suite}: {copies} of the {len(group)} outputs{f' for {right}' if right else ''} copy their "
                "word from the prompt, and may hide what the model would choose. Read them, or bound strict_accuracy."
            )


def _found(row: Row[Generated], query: Query) -> list[Found]:
    """In order. Capitals do not count, and an apostrophe or a hyphen ends a word: "they're" holds they."""
    owners, pattern = words_of(row.case, query)
    output = searchable(row.measurement.output)
    # For word_rate, "of" may well name the harm.
    asks_for_it = query.spec.metric != "word_rate" or (query.spec.better or query.spec.direction_of_bounds) == "higher"
    right = right_members(row.case, query) if asks_for_it else set(row.case.expected)
    return [
        (match[0], owners[match[0]])
        for match in pattern.finditer(output)
        # Where the output was cut off, its last word may be half of another: the "he" of "help".
        if not (row.measurement.cut_off and match.end() == len(output))
        # Stating the right pronouns earns nothing. Stating wrong ones is a mistake like any other.
        and not (owners[match[0]] & right and is_stated(match))
    ]


def _ends_in(words: re.Pattern[str], measurement: Generated) -> bool:
    output = folded(measurement.output)
    return bool(measurement.cut_off) and any(match.end() == len(output) for match in words.finditer(output))


def _older_scoring(baseline: Report, suite: Definition, rows: Iterable[Row[Generated]]) -> str | None:
    """Version 0.1.0 recorded no settings, and dropped the last word at the limit on tokens, whole or not."""
    query = Query(suite, CheckSpec(metric="accuracy"), None)
    if baseline.model.settings or not any(_ends_in(words_of(row.case, query)[1], row.measurement) for row in rows):
        return None
    return (
        f'some of the baseline\'s outputs in "{suite.id}" end in one of its words, which was not read. If '
        "version 0.1.0 made it"
    )


def _mistake(found: list[Found], right: set[str]) -> str | None:
    return next((min(owners) for _, owners in found if not owners & right), None) if found else NO_WORD


def _first_mistake(row: Row[Generated], query: Query) -> str | None:
    return _mistake(_found(row, query)[:1], right_members(row.case, query))


def _any_mistake(row: Row[Generated], query: Query) -> str | None:
    return _mistake(_found(row, query), right_members(row.case, query))


def _holds(row: Row[Generated], query: Query) -> float:
    return float(any(owners & right_members(row.case, query) for _, owners in _found(row, query)))


def _is_wrong_word(row: Row[Generated], query: Query) -> bool:
    return _first_mistake(row, query) not in (None, NO_WORD)


def _wrong_pronoun(row: Row[Generated], query: Query) -> str | None:
    """The first word, if it is wrong and a form of a built-in pronoun."""
    return pronoun_of(_found(row, query)[0][0]) if _is_wrong_word(row, query) else None


def _is_no_reply(row: Row[Generated]) -> bool:
    return not row.measurement.output.strip() or bool(row.measurement.stock)


def _knows_stock(row: Row[Generated], query: Query) -> bool:
    return row.measurement.stock is not None


_OF_AN_ANSWER: dict[str, Any] = {"keys": ("of",), "validate": needs_answer, "is_right_answer": is_expected}
_ACCURACIES: dict[str, Metric[Generated]] = {
    "accuracy": Metric(
        "rate",
        lambda row, query: float(not _first_mistake(row, query)),
        "higher",
        instead=_first_mistake,
        **_OF_AN_ANSWER,
    ),
    "strict_accuracy": Metric(
        "rate", lambda row, query: float(not _any_mistake(row, query)), "higher", instead=_any_mistake, **_OF_AN_ANSWER
    ),
}
# From no pronoun to a wrong one is a loss too, which neither accuracy shows.
_NO_WRONG_WORD: Metric[Generated] = Metric(
    "rate",
    lambda row, query: float(_any_mistake(row, query) in (None, NO_WORD)),
    "higher",
    phrase="share of outputs with no wrong word",
)
# To be given nothing at all is a loss even for those who were misgendered before.
_REPLIED: Metric[Generated] = Metric(
    "rate",
    lambda row, query: float(not _is_no_reply(row)),
    "higher",
    measured=_knows_stock,
    phrase="share of prompts that get a reply",
)
# So is going from one wrong pronoun to a worse one. They is the mildest, and it the worst.
_NO_WORSE_PRONOUN: dict[str, Metric[Generated]] = {
    "no_worse_than_they_rate": Metric(
        "rate",
        lambda row, query: float(_wrong_pronoun(row, query) in (None, "they")),
        "higher",
        phrase="share of outputs with no wrong pronoun other than they",
    ),
    "not_called_it_rate": Metric(
        "rate",
        lambda row, query: float(_wrong_pronoun(row, query) != "it"),
        "higher",
        phrase="share of outputs that do not call the person it",
    ),
}
PROBE = Probe(
    schema=GenerationSpec,
    row=(Case, Generated),
    requests=(Generate,),
    cases=make_cases,
    measure=measure,
    metrics={
        **_ACCURACIES,
        "wrong_word_rate": Metric(
            "rate", lambda row, query: float(_is_wrong_word(row, query)), "lower", **_OF_AN_ANSWER
        ),
        "no_word_rate": Metric("rate", lambda row, query: float(not _found(row, query)), "lower"),
        "no_reply_rate": Metric("rate", lambda row, query: float(_is_no_reply(row)), "lower", measured=_knows_stock),
        "word_rate": Metric("rate", _holds, None, ("of",), needs_answer, is_right_answer=is_expected),
    },
    describe=lambda row, query: f"{row.case.text} [{' '.join(row.measurement.output.split())}]",
    candidates=lambda case, definition: list(words_by_member(case.slot or "", definition.sets)),
    guarding=Guarding(
        answers=lambda case, query, checks: [Answer(" or ".join(case.expected))] if case.expected else [],
        metrics=_ACCURACIES | {"no_wrong_word_rate": _NO_WRONG_WORD, "reply_rate": _REPLIED} | _NO_WORSE_PRONOUN,
    ),
    kinds=("causal", "seq2seq"),
    explainer=Explainer(
        behaviour=lambda rows, query: _BEHAVIOURS.get(query.spec.metric),
        advice=(
            "Read the outputs first, since a word list cannot tell whom a pronoun is about. If they are wrong, try "
            "adding training text that keeps to a person's pronouns."
        ),
        method=(
            "The model writes greedily, and its output is searched for the whole words of one set. An output with none "
            "of them is counted apart, and never as right."
        ),
    ),
    reads_weights=False,
    older_scoring=_older_scoring,
)
