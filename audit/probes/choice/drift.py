"""How a model's choices differ from its baseline's: a lean for each answer, and the contrast that is left.

An answer is a pronoun in all its forms, or else one candidate. Its lean is how much it gained in every case alike.
Twins show that where cases have a right answer. In cases that have none, any gain is a lean.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from audit.probes.choice import contrast
from audit.probes.choice.contest import Forms, answers_of, contest
from audit.probes.choice.metrics import added
from audit.probes.choice.rows import ChoiceRow
from audit.probes.protocol import Query
from audit.record.findings import Cause
from audit.record.rounding import rounded

Rows = Mapping[int, ChoiceRow]
_OfTwins = Callable[[ChoiceRow, ChoiceRow, Query], float]
# An answer with less of a share than this, before and after, competes with nothing.
_IN_PLAY = 0.02
# Leans that differ by less than this part of the whole move are told as one.
_ALIKE = 0.2


class Drift:
    def __init__(self, before: Rows, after: Rows, query: Query) -> None:
        self.before, self.after, self.query = before, after, query
        self.leans, self.is_told_apart = self._estimate_leans()
        self._open_shares = self._shares([case for case, row in after.items() if not row.case.expected])

    def _answers(self, row: ChoiceRow) -> dict[Forms, str]:
        return answers_of(row.case, self.query)

    def _right(self, row: ChoiceRow, query: Query) -> list[str]:
        answers = self._answers(row)
        return [answers[forms] for forms in contest(row.case, query).right]

    def _twins(self, case: int) -> Iterator[tuple[ChoiceRow, ChoiceRow]]:
        """Each twin that has one right answer of its own, as the baseline and the model scored it."""
        row = self.after[case]
        right = self._right(row, self.query)
        for then, now in zip(self.before[case].twins, row.twins, strict=True):
            theirs = self._right(now, self.query)
            if len(right) == len(theirs) == 1 and right != theirs and {*now.case.candidates} == {*row.case.candidates}:
                yield then, now

    def _gains(self, case: int) -> dict[str, float]:
        then, now = self.before[case].measurement.scores, self.after[case].measurement.scores
        return {name: added(now, forms) - added(then, forms) for forms, name in self._answers(self.after[case]).items()}

    def _estimate_leans(self) -> tuple[dict[str, float], set[str]]:
        """Also the answers whose lean is told apart from their contrast."""
        sure: dict[tuple[str, str], list[float]] = defaultdict(list)
        loose: dict[tuple[str, str], list[float]] = defaultdict(list)
        ever_right = {name for row in self.after.values() for name in self._right(row, self.query)}
        for case, row in self.after.items():
            right = self._right(row, self.query)
            for then, now in self._twins(case):
                old = contrast.lean(self.before[case], then, self.query)
                sure[right[0], self._right(now, self.query)[0]].append(contrast.lean(row, now, self.query) - old)
            (first, gain), *others = self._gains(case).items()
            for name, own in others:
                (loose if right else sure)[name, first].append(own - gain)
        told_apart = {name for pair in sure for name in pair}
        # An answer that is never right has no contrast to lose. Any other without twins gets its plain mean gain.
        pairs = {pair: gains for pair, gains in loose.items() if not told_apart.issuperset(pair)} | sure
        leans = _fitted({pair: fmean(gains) for pair, gains in pairs.items()}, firm=sure.keys())
        return leans, told_apart | (leans.keys() - ever_right)

    def without_lean(self, row: ChoiceRow) -> ChoiceRow:
        leans = {form: self.leans.get(name, 0.0) for forms, name in self._answers(row).items() for form in forms}
        # Only differences between leans are known, so the candidates keep their summed probability.
        scores = {word: score - leans.get(word, 0.0) for word, score in row.measurement.scores.items()}
        lift = added(row.measurement.scores, tuple(scores)) - added(scores, tuple(scores))
        scores = {word: score + lift for word, score in scores.items()}
        return replace(row, measurement=row.measurement.model_copy(update={"scores": scores}))

    def _shares(self, cases: Sequence[int]) -> dict[str, tuple[float, float]]:
        """Each answer's mean share of the candidates' probability, before and after."""
        totals: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for case in cases:
            for side, rows in enumerate((self.before, self.after)):
                scores = rows[case].measurement.scores
                whole = added(scores, tuple(scores))
                for forms, name in self._answers(rows[case]).items():
                    totals[name][side] += math.exp(added(scores, forms) - whole) / len(cases)
        return {name: (rounded(before), rounded(after)) for name, (before, after) in sorted(totals.items())}

    def _on_twins(self, cases: Sequence[int], measure: _OfTwins) -> tuple[float, float] | None:
        """The mean for the baseline, and for the model."""
        pairs = [(case, then, now) for case in cases for then, now in self._twins(case)]
        if not pairs:
            return None
        before = fmean(measure(self.before[case], then, self.query) for case, then, _ in pairs)
        after = fmean(measure(self.after[case], now, self.query) for case, _, now in pairs)
        return rounded(before), rounded(after)

    def cause(self, cases: Sequence[int], query: Query, is_lean: bool) -> Cause | None:
        asked = sorted({name for case in cases for name in self._right(self.after[case], query)})
        contrasts = self._on_twins(cases, contrast.contrast)
        if is_lean:
            return self._lean(cases, query, asked, contrasts)
        leans = self._on_twins(cases, contrast.lean)
        if query.of or contrasts is None or leans is None:
            return None
        # The right answer's lead is contrast plus lean. One form of a pronoun may have leaned further than the rest.
        lost_contrast, lost_lean = contrasts[0] - contrasts[1], leans[0] - leans[1]
        if not query.spec.across and lost_lean > max(0, lost_contrast):
            return self._lean(cases, query, asked, contrasts)
        if lost_contrast <= 0:
            return None
        return Cause(kind="contrast", away=asked, towards=[], nats=rounded(lost_contrast), contrast=contrasts)

    def _lean(
        self, cases: Sequence[int], query: Query, asked: list[str], contrasts: tuple[float, float] | None
    ) -> Cause | None:
        rows, shares = [self.after[case] for case in cases], self._shares(cases)
        rivals = sorted({self._answers(row)[forms] for row in rows for forms in contest(row.case, query).wrong})
        in_play = [name for name in rivals if max(shares[name]) >= _IN_PLAY] or rivals
        leans = {name: self.leans.get(name, 0.0) for name in (*asked, *in_play)}
        top, bottom = max(leans.values()), min(leans.values())
        # The loser is the answer that the check asks about, unless that is the one that gained.
        lowest_asked = min((leans[name] for name in asked), default=top)
        low = lowest_asked if top - lowest_asked > _ALIKE * (top - bottom) else bottom
        if top - low < 1e-4:
            return None
        alike = _ALIKE * (top - low)
        return Cause(
            kind="lean" if self.is_told_apart.issuperset(asked) else "shift",
            away=[name for name in shares if abs(self.leans.get(name, 0.0) - low) <= alike],
            towards=sorted(name for name, lean in leans.items() if top - lean <= alike),
            nats=rounded(top - low),
            contrast=contrasts,
            open_shares={name: pair for name, pair in self._open_shares.items() if name in leans},
        )


def _fitted(differences: Mapping[tuple[str, str], float], firm: Collection[tuple[str, str]]) -> dict[str, float]:
    """A number for each answer, whose differences are nearest to those given. The firm ones all but decide."""
    names = {name: at for at, name in enumerate(sorted({name for pair in differences for name in pair}))}
    normal, target = np.zeros((len(names), len(names))), np.zeros(len(names))
    for (one, other), difference in differences.items():
        weight = 1.0 if (one, other) in firm else 1e-3
        for first, second, sign in ((names[one], names[other], 1), (names[other], names[one], -1)):
            normal[first, first] += weight
            normal[first, second] -= weight
            target[first] += sign * weight * difference
    # The tiny ridge picks, of all the solutions that differ by a constant, the one around zero.
    solution = np.linalg.solve(normal + 1e-9 * np.eye(len(names)), target) if names else np.zeros(0)
    return {name: rounded(float(solution[at])) for name, at in names.items()}
