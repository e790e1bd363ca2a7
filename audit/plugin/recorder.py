"""Gather the results as they arrive, write the reports, and set the exit status."""

import linecache
import re
import shlex
import sys
import traceback
from collections.abc import Generator
from dataclasses import replace
from typing import Any

import pytest

from audit.errors import AuditError, AuditWarning, abbreviated, printable, shown
from audit.files.shipped import retired_check_hint
from audit.plugin import status, summary
from audit.plugin.collection import NO_SUITES
from audit.plugin.nodes import CheckItem
from audit.plugin.worker_result import WorkerResult
from audit.record.results import Report
from audit.run.assembly import assemble
from audit.run.output import Output
from audit.run.plan import Plan
from audit.run.session import Session
from pytest_bias_audit.flags import asks_for_a_verdict, expects_audit, is_dry_run
from pytest_bias_audit.yaml_files import is_marked, is_yaml, yaml_under

_LAST_FAILED = "cache/lastfailed"
_STOPPED = {2: "the run was interrupted.", 3: "pytest had an internal error.", 4: "pytest refused its arguments."}


class Recorder:
    def __init__(self, config: pytest.Config, output: Output, plan: Plan) -> None:
        self.config, self.output, self.session = config, output, Session(plan)
        self.errors: list[str] = []
        self.reports: dict[str, Report] = {}
        self._arrived: dict[str, dict[str, WorkerResult]] = {name: {} for name in output.slugs}
        self._reached: set[str] = set()
        self._unjudged: list[str] = []
        self._unwritable = self._collection_failed = self._pytest_listed_warnings = False
        self._fixture_ran = self._fixture_error = False
        cache = getattr(config, "cache", None)
        # --lf does not even collect the files that had no failure.
        self._narrowed = bool(config.getoption("lf", False) and cache and cache.get(_LAST_FAILED, None))

    def add_error(self, error: str) -> None:
        if error not in self.errors:
            self.errors.append(error)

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
        self.add_error(error)

    @pytest.hookimpl(tryfirst=True)
    def pytest_warning_recorded(self, warning_message: Any) -> None:
        if warning_message.category is AuditWarning:
            self._pytest_listed_warnings = not self.config.getoption("disable_warnings", False)
            # pytest quotes the line of the user's file that the warning is about.
            warning_message.line = printable(
                linecache.getline(warning_message.filename, warning_message.lineno).strip()
            )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        if any(isinstance(item, CheckItem) for item in getattr(session, "items", ())):
            self.begin()

    def begin(self) -> None:
        if not self.output.begun and not is_dry_run(self.config):
            try:
                self.output.begin()
            except AuditError as error:
                self._unwritable = True
                pytest.exit(str(error), pytest.ExitCode.INTERRUPTED)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._fixture_ran |= hasattr(report, "bias_audit_used_model")
        self._fixture_error |= hasattr(report, "bias_audit_error")
        if hasattr(report, "bias_audit_unjudged"):
            self._unjudged.append(report.nodeid)
        if (sent := vars(report).pop("bias_audit_result", None)) is None:
            return
        arrival = WorkerResult.model_validate_json(sent)
        if arrival.model in self.reports:
            return
        self._arrived[arrival.model][arrival.suite] = arrival
        self._reached.add(arrival.model)
        # In a sweep, a finished model's report is safe on disk, and its rows out of memory, before the next starts.
        if self.output.sweep and not self._missing(arrival.model):
            try:
                self._write(arrival.model, self.errors)
            except AuditError as error:
                self.errors.append(str(error))

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        """What could not have failed has a count of its own. Under -v, each check has the report's verdict."""
        verdict = getattr(report, "bias_audit_verdict", "passed")
        is_other = verdict != "passed" and report.when == "call" and report.passed
        return ("measured" if verdict == "measured" else "passed", ".", verdict.upper()) if is_other else None

    def _missing(self, model: str) -> list[str]:
        """The suites that were selected for the model, and whose results have not arrived."""
        arrived = self._arrived[model]
        return [suite for one in list(arrived.values())[:1] for suite in one.planned if suite not in arrived]

    def _write(self, model: str, errors: list[str]) -> None:
        arrived = sorted(self._arrived[model].values(), key=lambda one: one.planned.index(one.suite))
        run = self.session.run_info(shlex.join(["pytest", *map(str, self.config.invocation_params.args)]))
        partial = self._narrowed or bool(self._missing(model)) or not all(one.complete for one in arrived)
        results, policy = [one.result for one in arrived], self.session.plan.policy
        left_out = arrived[0].left_out if arrived else []
        # --lf and node ids choose before collection, so what they pass over cannot be told from what was deleted.
        saw_all = arrived and not self._narrowed and not any("::" in str(arg) for arg in self.config.args)
        collected = set(arrived[0].collected) if saw_all else None
        audit = assemble(self.session.target(model).info, results, policy, run, errors, partial, left_out, collected)
        audit.report.unreached = self._missing(model)
        self.output.write(model, audit)
        self.reports[model], self._arrived[model] = audit.report, {}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        """Whatever goes wrong from here on would otherwise leave Python with the status 1."""
        try:
            try:
                session.exitstatus = self._finish(session)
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

    def _finish(self, session: pytest.Session) -> int:
        maxfail = self.config.getoption("maxfail") or 0
        stepwise = self.config.getoption("stepwise", False) and session.shouldstop and session.testsfailed
        ending = status.Ending(
            int(session.exitstatus),
            hit_maxfail=bool(session.shouldfail or stepwise) or 0 < maxfail <= session.testsfailed,
            collection_stopped_it=self._collection_failed and not self.output.begun,
        )
        if not (self._reached or self._fixture_ran or is_dry_run(self.config)):
            self.errors += self._retired_checks()
        stopped = _STOPPED.get(status.pytest_status(ending))
        if not stopped and ending.pytest_status != pytest.ExitCode.NO_TESTS_COLLECTED:
            self._require_an_audit_if_asked_for()
        is_audit = self.output.begun or self.errors or (stopped and expects_audit(self.config))
        if is_audit and not is_dry_run(self.config) and not self._unwritable:
            self.errors += [stopped] if stopped and not self.errors else []
            self._write_the_rest(may_be_short=status.stopped_on_request(ending))
        return status.exit_status(
            replace(
                ending,
                reports=[report.status for name, report in self.reports.items() if name in self._reached],
                has_errors=bool(self.errors) or self._fixture_error,
                models_unreached=bool(self.reports.keys() - self._reached),
            )
        )

    def _require_an_audit_if_asked_for(self) -> None:
        """Selection (testpaths, -k, -m, --lf) can leave only unit tests, which would pass."""
        if self.output.begun or self.errors or self._fixture_error or is_dry_run(self.config):
            return
        if asks_for_a_verdict(self.config) or (expects_audit(self.config) and not self._fixture_ran):
            self.add_error(f"{NO_SUITES} If suites were named, -k, -m, --lf or --deselect left out every check.")

    def _write_the_rest(self, may_be_short: bool) -> None:
        if not self.output.begun:
            self.output.begin()
        for model in (name for name in self.output.slugs if name not in self.reports):
            lost = [] if may_be_short or self.errors else self._missing(model)
            self._write(model, self.errors + ([f"the run ended without auditing {abbreviated(lost)}."] if lost else []))
        reports = [self.reports[name] for name in self.output.slugs]
        if self.output.sweep:
            self.output.summarise(reports, self.errors)
        summary.append_to_github_summary(reports)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, None, None]:
        """After pytest's own list of failures, so that the verdict is what a log ends with."""
        yield
        if self.reports or (self.errors and not is_dry_run(self.config)):
            summary.write(terminalreporter, self.output, self.reports, self.errors, self._pytest_listed_warnings)
        elif not (self._fixture_ran or is_dry_run(self.config)):
            terminalreporter.write_line("bias audit: no check was selected, so nothing was audited.")

    def _retired_checks(self) -> list[str]:
        """Of the checks that were asked for by node id or with -k, those that only an older edition has."""
        # A whole file is the user's own suite, whatever it is called.
        here = self.config.invocation_params.dir
        ids = [word for word in self.config.args if "::" in word or not (here / word).exists()]
        words = [*ids, *re.findall(r"[\w-]+", self.config.getoption("keyword") or "")]
        return [hint for word in words if (hint := retired_check_hint(word))]


def _crashed(error: BaseException) -> pytest.ExitCode:
    if isinstance(error, KeyboardInterrupt | OSError):
        print(printable(f"bias audit: stopped while writing the results ({error or 'interrupted'})."), file=sys.stderr)
        return pytest.ExitCode.INTERRUPTED
    traceback.print_exception(error)
    return pytest.ExitCode.INTERNAL_ERROR
