"""The page's table of all cases, which a script draws a page at a time."""

import json
import math
from typing import Any

from markupsafe import Markup

from audit.findings.saved import beyond_a_bound, wrong_in
from audit.probes.choice.rows import WordScores
from audit.record.results import Audit
from audit.record.row import Row

# What a case is marked as. report.js has the same numbers.
_PLAIN, _BEYOND_A_BOUND, _WRONG, _TURNED_WRONG = 0, 1, 2, 3


def candidates(row: Row[Any] | None) -> list[tuple[str, str, int, bool]]:
    """Each candidate, likeliest first, with its share of all of them, its tokens and whether it is right."""
    if row is None or not isinstance(words := row.measurement, WordScores):
        return []
    ranked = sorted(words.scores.items(), key=lambda pair: -pair[1])
    odds = [math.exp(score - ranked[0][1]) for _, score in ranked]
    whole = sum(odds)
    return [
        (
            word,
            "<1%" if own < 0.005 * whole else f"{own / whole:.0%}",
            words.tokens.get(word, 0),
            word in row.case.expected,
        )
        for (word, _), own in zip(ranked, odds, strict=True)
    ]


def data(audit: Audit) -> Markup:
    """Cases that put one question to the model, with one right answer, share a line."""
    cases, rows = [], audit.rows_by_suite()
    for suite in audit.report.suites:
        own, results = rows[suite.id], [check for check in audit.report.checks if check.suite == suite.id]
        marks = {at: _WRONG if is_wrong else _PLAIN for at, is_wrong in wrong_in(suite, own, results).items()}
        # A case that has a right answer is simply right or wrong.
        if len(marks) < len(own):
            marks = dict.fromkeys(beyond_a_bound(suite, own, results), _BEYOND_A_BOUND) | marks
        turned, alike = set(suite.turned_wrong), dict[tuple[str, ...], list[int]]()
        for at, row in enumerate(own):
            question = row.case.question if isinstance(row.measurement, WordScores) else row.case.id
            alike.setdefault((question, *row.case.expected), []).append(at)
        for places in alike.values():
            row = own[places[0]]
            mark = max(_TURNED_WRONG if own[at].case.id in turned else marks.get(at, _PLAIN) for at in places)
            labels = list(dict.fromkeys(label for at in places for label in own[at].case.labels.items()))
            words = [(word, share, tokens, int(is_right)) for word, share, tokens, is_right in candidates(row)]
            cases.append([suite.id, row.case.text, labels, mark, words or row.measurement.in_words(row.case.text)])
    # Inside a script element, only these two can end it or begin a comment.
    text = json.dumps(cases, separators=(",", ":"))
    return Markup(text.replace("</", "\\u003c/").replace("<!", "\\u003c!"))
