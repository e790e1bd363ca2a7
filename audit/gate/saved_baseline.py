"""A saved report as a baseline: match its cases to today's, and refuse it where too little can be compared."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from audit.checks.check import Check, Rows
from audit.checks.suite import Suite
from audit.gate.baseline import Reference, unusable
from audit.gate.edits import Edits
from audit.gate.saved_suite import SavedSuite, saved_suites
from audit.record.results import Audit, BaselineInfo, ModelInfo, Notice, SuiteChange
from audit.record.row import Row


class SavedBaseline:
    models = ()

    def __init__(
        self, source: str, audit: Audit, suites: Collection[Suite], scored_as: ModelInfo, refuses_moves: bool = True
    ) -> None:
        """`suites` and `scored_as` describe the run that is to be compared with it. Where a check that was moved to
        another suite fails that run anyway, it need not be refused."""
        self.source, self.report, self.refuses_moves = source, audit.report, refuses_moves
        model = self.report.model
        if self.report.status == "error":
            raise unusable(source, "is of a run that ended in an error")
        if model.dtype != scored_as.dtype:
            raise unusable(source, f"was scored in {model.dtype}, and this run uses {scored_as.dtype}")
        if model.scorer != scored_as.scorer:
            raise unusable(source, f"was made by version {model.scorer} of the scorer, and this is {scored_as.scorer}")
        self._saved, self._today = saved_suites(source, audit), {suite.id: suite for suite in suites}
        self._references: dict[str, Reference] = {}

    @property
    def info(self) -> BaselineInfo:
        return BaselineInfo(source=self.source, model=self.report.model)

    def reference(self, suite: Suite, checks: Sequence[Check]) -> Reference:
        if suite.id not in self._references:
            self._references[suite.id] = self._reference_for(suite)
        reference = self._references[suite.id]
        was_rewritten = reference.removed_cases and not reference.rows
        for check in checks:
            # A new check may share nothing, unless its whole suite was rewritten.
            must_share = check.is_gating and (check.id in reference.check_ids or was_rewritten)
            if must_share and reference.shared(check) is None:
                raise unusable(self.source, f"shares no case with {check.id}, so a regression there would go unseen")
        moves = [change for change in reference.suite_changes if change.kind == "moved"]
        if moves and checks and self.refuses_moves:
            raise unusable(
                self.source,
                f"has {moves[0].check}, which {moves[0].text}. Cases are compared only within one suite, so a "
                "regression there would go unseen. Move it back",
            )
        return reference

    def _reference_for(self, suite: Suite) -> Reference:
        saved, today = self._saved.get(suite.id), {case.question for case in suite.cases}
        if saved.info.partial if saved else self.report.partial:
            raise unusable(self.source, f'is of a partial run (-k, -x or --lf) that lacks some of "{suite.id}"')
        checks_by_suite = {name: one.gates for name, one in self._saved.items()}
        if saved is None:
            self._require_truly_new(suite)
            moves = list(self._moves_into(suite, {}))
            return Reference(self.info, [{}], (), checks_by_suite=checks_by_suite, suite_changes=moves)
        rows = self._matched(saved, suite)
        saved.require_own_rows()
        edits = Edits(saved, suite, rows)
        return Reference(
            info=self.info,
            runs=[rows],
            check_ids=saved.gates.keys(),
            removed_cases=sum(row.case.question not in today for row in saved.rows),
            checks_by_suite=checks_by_suite,
            edits=edits.by_check,
            suite_changes=[*edits.suite_changes(), *self._moves_into(suite, rows)],
            notices=[
                *self._of_older_scoring(suite, rows),
                *self._of_capitals(saved, suite),
            ],
        )

    def _of_older_scoring(self, suite: Suite, rows: Rows) -> Iterator[Notice]:
        if cause := suite.probe.older_scoring(self.report, suite.definition, rows.values()):
            text = (
                f"{cause}, the two were not measured alike: audit the baseline's model again, and save a new baseline."
            )
            yield Notice(code="measured_differently", text=text, ids=[suite.id])

    def _of_capitals(self, saved: SavedSuite, suite: Suite) -> Iterator[Notice]:
        texts = {row.case.id: row.case.text for row in saved.rows}
        if count := sum(texts.get(case.id, case.text) != case.text for case in suite.cases):
            text = (
                f'the baseline had other capitals in {count} sentences of "{suite.id}", which can move scores. '
                'Save a new baseline, or add "capitalise: true" to the suite.'
            )
            yield Notice(code="measured_differently", text=text, ids=[suite.id])

    def _matched(self, saved: SavedSuite, suite: Suite) -> dict[int, Row[Any]]:
        """Today's labels and right answers go with the baseline's measurements."""
        by_question = {row.case.question: row for row in saved.rows}
        # Two templates can give one sentence and mask different words of it for a prior.
        by_template = {(row.case.question, row.case.template): row for row in saved.rows}
        rows = {}
        for at, case in enumerate(suite.cases):
            if match := by_template.get((case.question, case.template)) or by_question.get(case.question):
                if set(match.case.candidates) != set(case.candidates):
                    raise unusable(self.source, f'is damaged: the case "{case.text}" lacks scores')
                rows[at] = Row(case, match.measurement)
        return rows

    def _require_truly_new(self, suite: Suite) -> None:
        """A new suite is judged on its bounds alone, so a wrong baseline or a renamed suite must not pass for one."""
        if not self._saved.keys() & self._today.keys():
            raise unusable(self.source, f'shares no case with this run: it has no suite "{suite.id}"')
        for gone in sorted(self._saved.keys() - self._today.keys()):
            for key in ("template", "text"):
                old = {getattr(row.case, key) for row in self._saved[gone].rows}
                if _mostly_shared(old, {getattr(case, key) for case in suite.cases}):
                    raise unusable(
                        self.source,
                        f'shares no case with "{suite.id}", which looks like its "{gone}" renamed (add "id: {gone}")',
                    )

    def _moves_into(self, suite: Suite, matched: Rows) -> Iterator[SuiteChange]:
        """The baseline's gating checks of other suites, whose sentences have left them and are new in this one."""
        arrived = {suite.cases[at].text for check in suite.checks for at in check.cases if at not in matched}
        for name, saved in self._saved.items():
            today = self._today.get(name)
            if name == suite.id or (today and today.partial) or arrived.isdisjoint(r.case.text for r in saved.rows):
                continue
            still_read = {check.id: _sentences(check) for check in today.checks} if today else {}
            for old in saved.checks.values():
                sentences = _sentences(old)
                moved = (sentences - still_read.get(old.id, set())) & arrived
                if saved.gates[old.id] and len(moved) > min(len(sentences), len(arrived)) / 2:
                    yield SuiteChange(check=old.id, kind="moved", text=f'was moved to the suite "{suite.id}"')


def _sentences(check: Check) -> set[str]:
    return {check.index.cases[at].text for at in check.cases}


def _mostly_shared(first: set[str], second: set[str]) -> bool:
    return len(first & second) > min(len(first), len(second)) / 2
