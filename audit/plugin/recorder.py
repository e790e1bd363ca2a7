"""Pass what pytest's hooks bring on to the collector, and set the exit status."""

import linecache
import re
import shlex
import sys
import traceback
from collections import defaultdict
from collections.abc import Generator
from dataclasses import replace
from typing import Any, Literal

import pytest

from audit.errors import AuditError, AuditWarning, printable, shown
from audit.files.shipped import retired_check_hint
from audit.plugin import status, terminal_summary
from audit.plugin.collection import NO_SUITES
from audit.plugin.messages import ItemEvent, Message
from audit.plugin.nodes import CheckItem
from audit.run.collector import ResultCollector
from audit.run.output import Output
from audit.run.plan import Plan
from pytest_bias_audit.flags import asks_for_a_verdict, expects_audit, is_dry_run
from pytest_bias_audit.yaml_files import is_marked, is_yaml, yaml_under

_LAST_FAILED = "cache/lastfailed"
_STOPPED = {2: "the run was interrupted.", 3: "pytest had an internal error.", 4: "pytest refused its arguments."}
_Event = ItemEvent | Literal["collection_failed", "suite_warned"]


class Recorder:
    def __init__(self, config: pytest.Config, output: Output, plan: Plan) -> None:
        self.config, self.output = config, output
        self.collector = ResultCollector(plan, output, shlex.join(["pytest", *map(str, config.invocation_params.args)]))
        self._events: defaultdict[_Event, list[str]] = defaultdict(list)
        """The ids of the nodes where each happened."""
        cache = getattr(config, "cache", None)
        self._last_failed = cache.get(_LAST_FAILED, None) if cache and config.getoption("lf", False) else None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.failed:
            return
        self._events["collection_failed"].append(report.nodeid)
        path = self.config.rootpath / report.nodeid
        if is_yaml(path):
            self.collector.add_error(report.longreprtext)
        elif path.is_dir() and any(map(is_marked, yaml_under(path))):
            self.collector.add_error(
                f"pytest could not collect {shown(path)}, which holds suites. See its error above."
            )

    @pytest.hookimpl(tryfirst=True)
    def pytest_warning_recorded(self, warning_message: Any, nodeid: str) -> None:
        if warning_message.category is AuditWarning:
            self._events["suite_warned"].append(nodeid)
            # pytest quotes the line of the user's file that the warning is about.
            warning_message.line = printable(
                linecache.getline(warning_message.filename, warning_message.lineno).strip()
            )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        if any(isinstance(item, CheckItem) for item in getattr(session, "items", ())):
            self.begin()

    def begin(self) -> None:
        if not is_dry_run(self.config):
            try:
                self.output.begin()
            except AuditError as error:
                self.collector.add_error(str(error))
                pytest.exit(str(error), pytest.ExitCode.INTERRUPTED)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        message = Message.on(report)
        for event in message.events:
            self._events[event].append(report.nodeid)
        if delivery := message.delivery:
            # pytest keeps every report, and must not keep the rows.
            message.delivery = None
            message.put_on(report)
            # --lf and node ids choose before collection, so what they pass over cannot be told from what was deleted.
            if self._last_failed or any("::" in str(arg) for arg in self.config.args):
                delivery.coverage.collected = None
            delivery.coverage.partial |= bool(self._last_failed)
            self.collector.add(delivery)

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        """What could not have failed has a count of its own. Under -v, each check has the report's verdict."""
        verdict = Message.on(report).verdict if report.when == "call" and report.passed else None
        if verdict is None or verdict == "passed":
            return None
        return "measured" if verdict == "measured" else "passed", ".", verdict.upper()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        """Whatever goes wrong from here on would otherwise leave Python with the status 1."""
        try:
            try:
                session.exitstatus = self._finish(session)
            except AuditError as error:
                self.collector.add_error(str(error))
                self.collector.reports, session.exitstatus = {}, pytest.ExitCode.INTERRUPTED
            except BaseException as error:
                session.exitstatus = _crashed(error)
            yield
            # One error stands for many checks, which are skipped. --lf must still run them all.
            if (unjudged := self._events["check_unjudged"]) and (cache := getattr(self.config, "cache", None)):
                cache.set(_LAST_FAILED, cache.get(_LAST_FAILED, {}) | dict.fromkeys(unjudged, True))
        except pytest.exit.Exception:
            raise
        except BaseException as error:
            session.exitstatus = _crashed(error)

    def _finish(self, session: pytest.Session) -> int:
        collector, maxfail = self.collector, self.config.getoption("maxfail") or 0
        stepwise = self.config.getoption("stepwise", False) and session.shouldstop and session.testsfailed
        ending = status.Ending(
            int(session.exitstatus),
            hit_maxfail=bool(session.shouldfail or stepwise) or 0 < maxfail <= session.testsfailed,
            collection_stopped_it=bool(self._events["collection_failed"]) and not self.output.begun,
        )
        if not is_dry_run(self.config):
            self._write_if_an_audit(ending)
        return status.exit_status(
            replace(
                ending,
                reports=[report.status for name, report in collector.reports.items() if name in collector.reached],
                has_errors=bool(collector.errors or self._events["fixture_failed"]),
                models_unreached=bool(collector.reports.keys() - collector.reached.keys()),
            )
        )

    def _write_if_an_audit(self, ending: status.Ending) -> None:
        collector, stopped = self.collector, _STOPPED.get(status.pytest_status(ending))
        if not (collector.reached or self._events["fixture_used"]):
            collector.errors += self._retired_checks()
        if stopped and not collector.errors and (self.output.begun or expects_audit(self.config)):
            collector.add_error(stopped)
        if not stopped and ending.pytest_status != pytest.ExitCode.NO_TESTS_COLLECTED:
            self._require_an_audit_if_asked_for()
        if self.output.begun or collector.errors:
            terminal_summary.append_to_github_summary(collector.finish_all(status.stopped_on_request(ending)))

    def _require_an_audit_if_asked_for(self) -> None:
        """Selection (testpaths, -k, -m, --lf) can leave only unit tests, which would pass."""
        if self.output.begun or self.collector.errors or self._events["fixture_failed"]:
            return
        if asks_for_a_verdict(self.config) or (expects_audit(self.config) and not self._events["fixture_used"]):
            self.collector.add_error(
                f"{NO_SUITES} If suites were named, -k, -m, --lf or --deselect left out every check."
            )

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, None, None]:
        """After pytest's own list of failures, so that the verdict is what a log ends with."""
        yield
        if is_dry_run(self.config):
            return
        if self.collector.reports or self.collector.errors:
            listed = bool(self._events["suite_warned"]) and not self.config.getoption("disable_warnings", False)
            terminal_summary.write(terminalreporter, self.output, self.collector.reports, self.collector.errors, listed)
        elif not self._events["fixture_used"]:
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
