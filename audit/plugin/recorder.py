"""Gather the results, write the reports, and see that "could not audit" never exits with 0 or 1."""

import os
import shlex
import sys
import time
import traceback
from collections.abc import Generator
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from audit.errors import AuditError, AuditWarning, printable, shown, some
from audit.files.discovery import is_marked, is_yaml, yaml_under
from audit.plugin import summary
from audit.plugin.delivery import Delivery
from audit.plugin.nodes import CheckItem
from audit.plugin.options import expects_audit, is_dry_run
from audit.plugin.settings import Settings
from audit.record.results import ModelInfo, Report, RunInfo
from audit.report import markdown
from audit.run.output import Output
from audit.run.parts import assemble, versions

_LAST_FAILED = "cache/lastfailed"
_STOPPED = {2: "the run was interrupted.", 3: "pytest had an internal error.", 4: "pytest refused its arguments."}


class Recorder:
    def __init__(self, config: pytest.Config, output: Output, settings: Settings) -> None:
        self.config, self.output, self.settings = config, output, settings
        self.errors: list[str] = []
        self.reports: dict[str, Report] = {}
        self._delivered: dict[str, dict[str, Delivery]] = {name: {} for name in output.slugs}
        self._started, self._clock = datetime.now(UTC), time.monotonic()
        self._enough_failures = self._unwritable = self._fixture_error = self._collection_failed = False
        self._unjudged: list[str] = []
        self._warned: set[str] = set()
        cache = getattr(config, "cache", None)
        # --lf does not even collect the files that had no failure.
        self._narrowed = bool(config.getoption("lf", False) and cache and cache.get(_LAST_FAILED, None))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.failed:
            return
        self._collection_failed, path = True, self.config.rootpath / report.nodeid
        if is_yaml(path):
            error = report.longreprtext
        elif path.is_dir() and any(map(is_marked, yaml_under(path))):
            error = f"pytest could not collect {shown(path)}, which holds suites. See its error above."
        else:
            return
        if error not in self.errors:
            self.errors.append(error)

    def pytest_warning_recorded(self, warning_message: Any) -> None:
        if warning_message.category is AuditWarning and not self.config.getoption("disable_warnings", False):
            self._warned.add(str(warning_message.message))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        if any(isinstance(item, CheckItem) for item in getattr(session, "items", ())):
            self.begin()

    def begin(self) -> None:
        if not self.output.begun and not is_dry_run(self.config):
            try:
                with chdir(self.config.invocation_params.dir):
                    self.output.begin()
            except AuditError as error:
                self._unwritable = True
                pytest.exit(str(error), pytest.ExitCode.INTERRUPTED)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._fixture_error |= hasattr(report, "bias_audit_error")
        if hasattr(report, "bias_audit_unjudged"):
            self._unjudged.append(report.nodeid)
        if (sent := vars(report).pop("bias_audit_delivery", None)) is None:
            return
        delivery = Delivery.model_validate_json(sent)
        if delivery.model in self.reports:
            return
        self._delivered[delivery.model][delivery.suite] = delivery
        # In a sweep, a finished model's report is safe on disk, and its rows out of memory, before the next starts.
        if self.output.sweep and not self._missing(delivery.model):
            try:
                self._write(delivery.model, self.errors)
            except AuditError as error:
                self.errors.append(str(error))

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        measured = getattr(report, "bias_audit_measured", False) and report.when == "call" and report.passed
        return ("passed", ".", "MEASURED") if measured else None

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # This is how xdist stops for -x.
        self._enough_failures = str(excinfo.value).startswith("stopping after")

    def _missing(self, model: str) -> list[str]:
        delivered = self._delivered[model]
        return [suite for one in list(delivered.values())[:1] for suite in one.planned if suite not in delivered]

    def _write(self, model: str, errors: list[str]) -> None:
        delivered = list(self._delivered[model].values())
        delivered.sort(key=lambda one: one.planned.index(one.suite))
        run = RunInfo(
            started=self._started.isoformat(timespec="seconds"),
            seconds=round(time.monotonic() - self._clock, 1),
            command=shlex.join(["pytest", *map(str, self.config.invocation_params.args)]),
            versions=versions(),
        )
        partial = self._narrowed or bool(self._missing(model)) or not all(one.complete for one in delivered)
        stand_in = ModelInfo(name=model, dtype=self.settings.options.dtype)
        audit = assemble(stand_in, [one.part for one in delivered], self.settings.policy, run, errors, partial)
        audit.report.unreached = self._missing(model)
        with chdir(self.config.invocation_params.dir):
            self.output.write(model, audit)
        self.reports[model], self._delivered[model] = audit.report, {}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        """Whatever goes wrong from here on would otherwise leave Python with the status 1."""
        try:
            try:
                session.exitstatus = self._finish(int(session.exitstatus), bool(session.shouldfail))
            except AuditError as error:
                self.errors.append(str(error))
                self.reports, session.exitstatus = {}, pytest.ExitCode.INTERRUPTED
            except BaseException as error:
                session.exitstatus = _crashed(error)
            yield
            # One error stands for many checks, which are skipped. --lf must still run them all.
            if self._unjudged and (cache := getattr(self.config, "cache", None)):
                cache.set(_LAST_FAILED, cache.get(_LAST_FAILED, {}) | dict.fromkeys(self._unjudged, True))
        except pytest.exit.Exception:
            raise
        except BaseException as error:
            session.exitstatus = _crashed(error)

    def _finish(self, status: int, enough_failures: bool) -> int:
        if enough_failures and self._collection_failed and not self.output.begun:
            # Under -x, pytest calls an error in collection a failed test.
            status, enough_failures = 2, False
        concerned = self.output.begun or self.errors or (status in _STOPPED and expects_audit(self.config))
        if is_dry_run(self.config) or self._unwritable or not concerned:
            return max(status, 2) if self.errors or self._fixture_error else status
        if cut_short := enough_failures or self._enough_failures:
            status = 1
        elif status in _STOPPED and not self.errors:
            self.errors.append(_STOPPED[status])
        with chdir(self.config.invocation_params.dir):
            if not self.output.begun:
                self.output.begin()
        unreached = [name for name, parts in self._delivered.items() if not parts and name not in self.reports]
        for model in (name for name in self.output.slugs if name not in self.reports):
            lost = [] if cut_short or self.errors else self._missing(model)
            self._write(model, self.errors + ([f"the run ended without auditing {some(lost)}."] if lost else []))
        reports = [self.reports[name] for name in self.output.slugs]
        if self.output.sweep:
            with chdir(self.config.invocation_params.dir):
                self.output.summarise(reports, self.errors)
        _append_step_summary(reports)
        states = {report.status for name, report in self.reports.items() if name not in unreached}
        # Under -x, the models after a failed one are not audited because the user asked for just that.
        if (
            self.errors
            or self._fixture_error
            or "error" in states
            or (unreached and not (cut_short and "failed" in states))
        ):
            return max(status, 2)
        return max(status, int("failed" in states))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.reports or (self.errors and not is_dry_run(self.config)):
            summary.write(terminalreporter, self.output, self.reports, self.errors, self._warned)


def _crashed(error: BaseException) -> pytest.ExitCode:
    if isinstance(error, KeyboardInterrupt | OSError):
        print(printable(f"bias audit: stopped while writing the results ({error or 'interrupted'})."), file=sys.stderr)
        return pytest.ExitCode.INTERRUPTED
    traceback.print_exception(error)
    return pytest.ExitCode.INTERNAL_ERROR


def _append_step_summary(reports: list[Report]) -> None:
    """A convenience: the gate does not depend on it."""
    if target := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(target).open("a", encoding="utf-8") as file:
                file.writelines(f"\n{markdown.page(report)}" for report in reports)
        except OSError as error:
            print(f"bias audit: cannot append to $GITHUB_STEP_SUMMARY: {error.strerror}.", file=sys.stderr)
