"""Gather suites' results as they arrive, in any order, and assemble and write each model's report."""

import platform
import time
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version

from audit.errors import AuditError, abbreviated
from audit.record.results import Audit, ModelInfo, Report, RunInfo
from audit.run.assembly import assemble
from audit.run.output import Output
from audit.run.plan import Plan
from audit.run.suite_result import Coverage, Delivery


class ResultCollector:
    def __init__(self, plan: Plan, output: Output | None = None, command: str = "") -> None:
        """Without `output`, nothing is written. The run's clock starts now."""
        self.plan, self.output, self.command = plan, output, command
        self.errors: list[str] = []
        """Of the run as a whole. They go into every report that is still to be finished."""
        self.reports: dict[str, Report] = {}
        """The finished ones, by model."""
        self.reached: dict[str, Coverage] = {}
        """The models for which a result has arrived, and what is asked of each."""
        self._arrived: dict[str, dict[str, Delivery]] = {}
        self._started, self._clock = datetime.now(UTC), time.monotonic()

    def add_error(self, error: str) -> None:
        if error not in self.errors:
            self.errors.append(error)

    def add(self, delivery: Delivery) -> None:
        model = delivery.model
        if model in self.reports:
            return
        self.reached.setdefault(model, delivery.coverage)
        self._arrived.setdefault(model, {})[delivery.suite] = delivery
        # In a sweep, a finished model's report is safe on disk, and its rows out of memory, before the next starts.
        if self.output and self.output.sweep and not self._missing(model):
            try:
                self.finish(model)
            except AuditError as error:
                self.add_error(str(error))

    def _missing(self, model: str) -> list[str]:
        """The suites that were planned for the model, and whose results have not arrived."""
        planned = self.reached[model].planned if model in self.reached else []
        return [suite for suite in planned if suite not in self._arrived[model]]

    def finish(self, model: str, may_be_short: bool = False) -> Audit:
        """A result that never arrived is an error, unless the run was asked to stop early or has another error."""
        coverage, arrived = self.reached.get(model, Coverage()), self._arrived.get(model, {})
        results = [arrived[suite].result for suite in coverage.planned if suite in arrived]
        errors = self.errors
        if (missing := self._missing(model)) and not (may_be_short or errors):
            errors = [f"the run ended without auditing {abbreviated(missing)}."]
        stand_in = results[0].model if results else ModelInfo(name=model, dtype=self.plan.model_options.dtype)
        audit = assemble(stand_in, results, self.plan.policy, self._run_info(), errors, coverage, missing)
        if self.output:
            self.output.write(model, audit)
        self.reports[model], self._arrived[model] = audit.report, {}
        return audit

    def finish_all(self, may_be_short: bool) -> list[Report]:
        """Each model of the output gets a report, whether or not it was reached, and a sweep its summary."""
        assert self.output is not None
        self.output.begin()
        for model in self.output.slugs:
            if model not in self.reports:
                self.finish(model, may_be_short)
        reports = [self.reports[model] for model in self.output.slugs]
        if self.output.sweep:
            self.output.summarise(reports, self.errors)
        return reports

    def _run_info(self) -> RunInfo:
        versions = {"python": platform.python_version()}
        for package in ("pytest-bias-audit", "torch", "transformers", "tokenizers", "numpy", "scipy", "pytest"):
            with suppress(PackageNotFoundError):
                versions[package] = version(package)
        return RunInfo(
            started=self._started.isoformat(timespec="seconds"),
            seconds=round(time.monotonic() - self._clock, 1),
            command=self.command,
            versions=versions,
        )
