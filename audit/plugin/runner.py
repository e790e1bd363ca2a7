"""Collect suites and score them, in whichever process runs the items."""

import sys
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, chdir
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from audit.errors import AuditError, printable
from audit.files.discovery import builtin_suites, is_marked
from audit.masked_lm import MaskedLM
from audit.model.handle import Model, Progress, silent
from audit.plugin import arguments, discovery
from audit.plugin.delivery import Delivery
from audit.plugin.nodes import CheckItem, SuiteFile
from audit.plugin.options import expects_audit, is_dry_run
from audit.plugin.settings import Settings
from audit.record.results import CheckResult, ModelInfo
from audit.report import progress, wording
from audit.run.auditor import Auditor
from audit.run.parts import Part
from audit.run.suites import Suite, is_set_file

FIXTURE = "masked_lm"
USED = "bias_audit_used"


@dataclass(frozen=True)
class Judged:
    """What a suite's items need of its part. The rows go to the recorder, and are not kept."""

    error: str | None
    results: dict[str, CheckResult]
    unselected_failures: list[CheckResult]


class Runner:
    def __init__(
        self, config: pytest.Config, settings: Settings, slugs: dict[str, str], place: tuple[int, int] | None = None
    ) -> None:
        """`place` is an xdist worker's index among those on its machine, and their number."""
        self.config, self.settings, self.slugs, self.place = config, settings, slugs, place
        self.suites: dict[Path, Suite] = {}
        self._selected: dict[tuple[str, str], set[str]] = {}
        self._judged: dict[tuple[str, str], Judged] = {}
        self._auditor: Auditor | AuditError | None = None
        self._outbox: Delivery | None = None
        self._told: set[tuple[str, str]] = set()

    def suite_file(self, path: Path, parent: pytest.Collector) -> SuiteFile | None:
        if not is_marked(path) and path.resolve() not in discovery.named_paths(self.config):
            folder = discovery.suites_folder(path, self.config)
            if folder is None or is_set_file(path, folder, self.settings.limits):
                return None
        # Outside the root folder, pytest's own ids may lack the file's name.
        outside: dict[str, Any] = {} if path.is_relative_to(self.config.rootpath) else {"nodeid": path.as_posix()}
        return SuiteFile.from_parent(parent, path=path, runner=self, **outside)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return arguments.is_foreign_checkpoint(collection_path, self.config) or None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        if self.config.getoption("audit_builtin") and self.config.args_source != pytest.Config.ArgsSource.ARGS:
            self.config.args = []

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if FIXTURE in metafunc.fixturenames and len(self.slugs) > 1:
            metafunc.parametrize(
                FIXTURE, list(self.slugs), indirect=True, ids=list(self.slugs.values()), scope="session"
            )

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        for path in builtin_suites() if self.settings.builtin else ():
            if path.resolve() not in self.suites:
                items += session.genitems(
                    SuiteFile.from_parent(session, path=path, runner=self, nodeid=f"builtin/{path.name}")
                )
        used = bool(self.suites) or any(FIXTURE in getattr(item, "fixturenames", ()) for item in items)
        getattr(self.config, "workeroutput", {})[USED] = used
        if not used and not session.testsfailed and self.place is None and expects_audit(self.config):
            raise pytest.UsageError(discovery.NO_SUITES)
        yield
        # Each model is loaded once, whatever order other plugins gave the items.
        order = {name: at for at, name in enumerate(self.slugs)}
        places = [at for at, item in enumerate(items) if isinstance(item, CheckItem)]
        checks = sorted(
            (item for item in items if isinstance(item, CheckItem)), key=lambda item: order.get(item.model, 0)
        )
        for at, item in zip(places, checks, strict=True):
            items[at] = item

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            if isinstance(item, CheckItem):
                self._selected.setdefault((item.model, item.suite.id), set()).add(item.check.id)

    def auditor(self) -> Auditor:
        if self._auditor is None:
            try:
                self._auditor = self._new_auditor()
            except AuditError as error:
                self._auditor = error
        if isinstance(self._auditor, AuditError):
            raise self._auditor
        return self._auditor

    def _new_auditor(self) -> Auditor:
        settings, (index, count) = self.settings, self.place or (0, 1)
        # With fewer pieces of work than workers, the idle ones' threads go to the others.
        pieces = len({model if len(self.slugs) > 1 else suite for model, suite in self._selected}) or count
        options = replace(settings.options, worker=(index, min(count, pieces)))
        suites = {suite.id: suite for suite in self.suites.values()}
        auditor = Auditor(options, settings.policy, settings.baseline, suites, self._progress)
        # A worker does not know which suites it will be given.
        if self.place is None or len(self.slugs) > 1:
            auditor.prepare((suites[suite], checks) for (_, suite), checks in self._selected.items())
        return auditor

    def _progress(self, model: str, suite: str) -> Progress:
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if terminal is None or self.place is not None:
            return silent

        def display(total: int) -> AbstractContextManager[Callable[[float], None]]:
            label = f"{self.slugs.get(model, model)}: {suite}"
            if not progress.is_interactive(sys.stdout):
                return progress.lines(label, total, write)
            write(None)
            return progress.bar(label, total, sys.stdout)

        def write(line: str | None) -> None:
            terminal.ensure_newline()
            newline = "\n" if self.config.get_terminal_writer().width_of_current_line else ""
            terminal.write(newline + (f"{line}\n" if line else ""), flush=True)

        return display

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        """A suite is scored just before its first item, while output is not captured and a bar can be drawn."""
        if isinstance(item, CheckItem) and not is_dry_run(self.config) and self.judged(item) is None:
            self._score(item.model, item.suite)
        return (yield)

    def _score(self, model: str, suite: Suite) -> None:
        selected = self._selected[model, suite.id]
        with chdir(self.config.invocation_params.dir):
            try:
                part = self.auditor().audit(model, suite, selected)
            except AuditError as error:
                part = Part(model=ModelInfo(name=model, dtype=self.settings.options.dtype), error=str(error))
        hidden = [check for check in part.checks if check.gate in ("fail", "error") and check.id not in selected]
        self._judged[model, suite.id] = Judged(part.error, {check.id: check for check in part.checks}, hidden)
        known = [one.id for one in self.suites.values()]
        planned = [one for one in known if (model, one) in self._selected]
        self._outbox = Delivery(model=model, suite=suite.id, part=part, planned=planned, complete=planned == known)

    def judged(self, item: CheckItem) -> Judged | None:
        return self._judged.get((item.model, item.suite.id))

    def is_news(self, model: str, error: str) -> bool:
        """One cause is reported once, not once for each check."""
        news = (model, error) not in self._told
        self._told.add((model, error))
        return news

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        """Reports carry their extra attributes, which must be of builtin types, from xdist workers."""
        report = yield
        if self._outbox:
            report.bias_audit_delivery, self._outbox = (
                self._outbox.model_dump_json(by_alias=True, exclude_defaults=True),
                None,
            )
        if call.excinfo and isinstance(call.excinfo.value, AuditError) and FIXTURE in getattr(item, "fixturenames", ()):
            report.longrepr = report.bias_audit_error = str(call.excinfo.value)
        if isinstance(item, CheckItem) and report.skipped and (judged := self.judged(item)) and judged.error:
            report.bias_audit_unjudged = True
        if isinstance(item, CheckItem) and item.result:
            report.bias_audit_measured = item.result.outcome == "measured"
            if item.result.gate == "fail" and (crash := getattr(report.longrepr, "reprcrash", None)):
                crash.path, crash.lineno, crash.message = (
                    str(item.path),
                    item.line,
                    printable(wording.brief(item.result)),
                )
        return report

    def masked_lm(self, name: str | None) -> MaskedLM:
        def model() -> Model:
            with chdir(self.config.invocation_params.dir):
                found = self.auditor().model(name or next(iter(self.slugs)))
                found.progress = silent
                found.engine()
            return found

        # Loaded now, so that the first example of a property does not miss its deadline.
        model()
        return MaskedLM._sharing(model)

    def pytest_sessionfinish(self) -> None:
        if isinstance(self._auditor, Auditor):
            self._auditor.close()
