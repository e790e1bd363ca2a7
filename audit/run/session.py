"""One audit, in order: open the baseline, then measure and judge each suite, for the collector to make a report of.

`run` does all of that at once. pytest calls the steps itself, since it decides when and where each one happens.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import product

from audit.checks.check import Rows
from audit.checks.suite import Selection, Suite
from audit.errors import AuditError
from audit.findings.explain import explain
from audit.gate.baseline import Baseline, Reference
from audit.gate.judge import judge
from audit.model.chat.served import served_model
from audit.model.handle import Model, silent
from audit.model.load_options import ModelOptions
from audit.record.definition import KindName, are_comparable
from audit.record.results import Audit, Notice, Overlap, SuiteInfo
from audit.run.baselines import open_baseline
from audit.run.collector import ResultCollector
from audit.run.editions import edition_notices
from audit.run.plan import Plan
from audit.run.suite_result import Comparison, Coverage, Delivery, SuiteResult
from audit.run.targets import Memory, ModelTarget, ProgressOf, Target, find_baseline_model


class Session:
    def __init__(self, plan: Plan, progress: ProgressOf = lambda model, size: silent) -> None:
        self.plan, self.progress, self.memory = plan, progress, Memory()
        self.baseline: Baseline | None = None

    def target(self, name: str, find: Callable[[str, ModelOptions], Model] = Model.named) -> ModelTarget:
        def own_or_found(name: str, options: ModelOptions) -> Model:
            if options.endpoint:
                return served_model(name, options, self.plan.limits)
            own = self.plan.callable_named(name)
            return own.as_model(name, options) if own else find(name, options)

        return ModelTarget(name, self.plan.model_options, own_or_found, self.memory, self.progress)

    def open_baseline(self, suites: Iterable[Suite]) -> None:
        """`suites` are all those of the run. A baseline that is a model is found, but not yet loaded."""

        def found(name: str) -> ModelTarget:
            target = self.target(name, find_baseline_model)
            # The fingerprint vouches for the candidate.
            target.options = replace(target.options, fingerprint=None)
            target.model()
            return target

        self.baseline = open_baseline(self.plan, list(suites), found)

    def settle_baseline(self, work: Iterable[tuple[Suite, Selection]]) -> None:
        """Get the baseline's side of all the work first, so that a useless baseline is found before any scoring, and
        a baseline model leaves the memory for good."""
        if self.baseline:
            # A suite has no kind if its model could not be found. It may then be one that no baseline model can answer.
            work = [(suite, selection) for suite, selection in work if suite.kind or not self.baseline.models]
            # Each model does all the suites in its turn, and so is loaded once.
            for baseline, (suite, selection) in product([*self.baseline.models, self.baseline], work):
                self._require_same_kind(suite.kind)
                baseline.reference(suite, suite.selected(selection, has_baseline=True))

    def _require_same_kind(self, kind: KindName | None) -> None:
        if self.baseline and kind and not are_comparable((info := self.baseline.info).model.kind, kind):
            raise AuditError(
                f'the baseline {info.source} is of the kind "{info.model.kind}", and the model of the kind "{kind}". '
                "Their scores are not one measure. Compare the model with one of its own kind."
            )

    def audit(self, target: Target, suite: Suite, selection: Selection = None) -> SuiteResult:
        """Never raises an AuditError: a suite that could not be audited says why."""
        checks = suite.selected(selection, has_baseline=bool(self.baseline))
        try:
            if suite.kind is None and isinstance(target, ModelTarget):
                target.model()  # Says why the model could not be found, before the baseline is blamed.
            self._require_same_kind(suite.kind)
            if self.plan.model_options.system_prompt and isinstance(target, ModelTarget):
                _require_chat(target.model())
            reference = self.baseline.reference(suite, checks) if self.baseline else None
            if reference and isinstance(target, ModelTarget):
                target.model().start_as(reference.info.model)
            rows, effort, warnings, other_runs = target.measure(suite, suite.cases_for(checks))
            if reference:
                self._require_same_kind(target.info.kind)
                reference = reference.without({info.weights for info in (target.info, *(run[0] for run in other_runs))})
                reference.require_same_names(rows)
            own = [rows, *(run[1] for run in other_runs)]
            runs = suite.probe.read_alike([*own, *(reference.runs if reference else ())])
            rows, reference = runs[0], reference and replace(reference, runs=runs[len(own) :])
            results = judge(suite, checks, runs[: len(own)], reference, self.plan.policy)
        except AuditError as error:
            return SuiteResult(model=target.info, error=str(error))
        turned_wrong = explain(suite, checks, results, rows, reference.rows if reference else None)
        info = SuiteInfo(
            **dict(suite.definition),
            cases=len(rows),
            partial=suite.partial or len(checks) < len(suite.selected(has_baseline=bool(self.baseline))),
            gating_checks=suite.gating_checks,
            overlap=reference and _overlap(suite, rows, reference),
            turned_wrong=turned_wrong,
        )
        notices = [Notice(code="suite_file", text=f"{at}: {text}", ids=[suite.id]) for at, text in suite.warnings]
        notices += edition_notices(suite)
        notices += [Notice(code="model", text=text) for text in warnings]
        notices += reference.notices if reference else ()
        return SuiteResult(
            model=target.info,
            suite=info,
            checks=results,
            rows=list(rows.values()),
            notices=notices,
            comparison=reference and _comparison(suite, rows, reference),
            effort=effort,
        )

    def run(
        self,
        target: Target,
        suites: Sequence[Suite],
        left_out: Sequence[str] = (),
        partial: bool = False,
        collector: ResultCollector | None = None,
    ) -> Audit:
        """It stops at the first suite that cannot be audited, and the report says why."""
        collector = collector or ResultCollector(self.plan)
        name = target.name if isinstance(target, ModelTarget) else target.info.name
        coverage = Coverage(planned=[suite.id for suite in suites], partial=partial, left_out=list(left_out))
        try:
            self.open_baseline(suites)
            self.settle_baseline((suite, None) for suite in suites)
            for suite in suites:
                result = self.audit(target, suite)
                collector.add(Delivery(model=name, suite=suite.id, result=result, coverage=coverage))
                if result.error:
                    return collector.finish(name, may_be_short=True)
        finally:
            self.memory.clear()
        return collector.finish(name)


def _require_chat(model: Model) -> None:
    if "chat" not in model.abilities.kinds:
        raise AuditError(
            f'"{model.info.name}" is a {model.abilities.noun} with no chat template, so it cannot be given a system '
            "prompt. Leave --audit-system-prompt out."
        )


def _overlap(suite: Suite, rows: Rows, reference: Reference) -> Overlap:
    shared = len(rows.keys() & reference.rows.keys())
    # What a partial run did not score was not removed.
    return Overlap(shared=shared, added=len(rows) - shared, removed=0 if suite.partial else reference.removed_cases)


def _comparison(suite: Suite, rows: Rows, reference: Reference) -> Comparison:
    pairs = ((rows[at].measurement, reference.rows[at].measurement) for at in rows.keys() & reference.rows.keys())
    return Comparison(
        baseline=reference.info,
        checks_by_suite=dict(reference.checks_by_suite),
        removed_checks=[] if suite.partial else sorted(set(reference.check_ids) - {c.id for c in suite.checks}),
        suite_changes=list(reference.suite_changes),
        same_scores=all(now.for_a_baseline() == then.for_a_baseline() for now, then in pairs),
    )
