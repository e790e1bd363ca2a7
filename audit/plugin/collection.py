"""The hooks that turn suite files into pytest items, and note which of them were selected."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from audit.files import shipped
from audit.plugin.nodes import CheckItem, LeftOutItem, SuiteFile
from audit.plugin.scoring import Scoring
from audit.run.discovery import is_suite
from audit.run.editions import edition_for
from pytest_bias_audit import arguments, intent
from pytest_bias_audit.flags import expects_audit, runs_shipped, runs_shipped_alone

FIXTURES = {"masked_lm": "masked", "causal_lm": "causal"}
NO_SUITES = "there is a model, but no suite to run on it. Name a folder of suites, or add --audit-builtin."
RECORDER, WORKER_ERROR = "bias-audit-recorder", "bias_audit_error"


class CollectionHooks:
    def __init__(self, config: pytest.Config, scoring: Scoring) -> None:
        self.config, self.scoring = config, scoring

    def suite_file(self, path: Path, parent: pytest.Collector) -> SuiteFile | None:
        plan = self.scoring.plan
        if not is_suite(path, intent.named_paths(self.config), plan.home, plan.limits):
            return None
        # Outside the root folder, pytest's own ids may lack the file's name.
        outside: dict[str, Any] = {} if path.is_relative_to(self.config.rootpath) else {"nodeid": path.as_posix()}
        return SuiteFile.from_parent(parent, path=path, scoring=self.scoring, **outside)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return arguments.is_foreign_checkpoint(collection_path, self.config) or None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        if runs_shipped_alone(self.config):
            self.config.args = []

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        for fixture, kind in FIXTURES.items():
            if fixture in metafunc.fixturenames and len(slugs := self.scoring.slugs) > 1:
                # If no model is of this kind, the fixture says so for each.
                known = {name: self.scoring.abilities_of(name) for name in slugs}
                models = [name for name, one in known.items() if one is None or one.kind == kind] or list(slugs)
                ids = [slugs[name] for name in models]
                metafunc.parametrize(fixture, models, indirect=True, ids=ids, scope="session")

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        scoring = self.scoring
        for path in shipped.suite_files(edition_for(scoring.plan)) if runs_shipped(self.config) else ():
            if path.resolve() not in scoring.loaded:
                file = SuiteFile.from_parent(session, path=path, scoring=scoring, nodeid=f"builtin/{path.name}")
                items += session.genitems(file)
        is_used = bool(scoring.loaded) or any(map(uses_fixture, items))
        # Under --lf and xdist, and where suites were deselected, the recorder says this at the end.
        can_tell = not (session.testsfailed or scoring.is_worker or self.config.getoption("lf", False))
        if can_tell and not is_used and expects_audit(self.config):
            raise pytest.UsageError(NO_SUITES)
        if left_out := [item for item in items if isinstance(item, LeftOutItem)]:
            items[:] = [item for item in items if not isinstance(item, LeftOutItem)]
            self.config.hook.pytest_deselected(items=left_out)
            if not (session.testsfailed or any(isinstance(item, CheckItem) or uses_fixture(item) for item in items)):
                self.tell_recorder(scoring.why_nothing_applies())
        yield
        # Each model is loaded once, whatever order other plugins gave the items.
        order = {name: at for at, name in enumerate(scoring.slugs)}
        checks = {at: item for at, item in enumerate(items) if isinstance(item, CheckItem)}
        for at, item in zip(checks, sorted(checks.values(), key=lambda item: order.get(item.model, 0)), strict=True):
            items[at] = item

    def tell_recorder(self, error: str) -> None:
        if recorder := self.config.pluginmanager.getplugin(RECORDER):
            recorder.collector.add_error(error)
        else:
            self.config.workeroutput[WORKER_ERROR] = error  # type: ignore[attr-defined]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            if isinstance(item, CheckItem):
                self.scoring.selected.setdefault((item.model, item.suite.id), set()).add(item.check.id)


def uses_fixture(item: pytest.Item) -> bool:
    return not FIXTURES.keys().isdisjoint(getattr(item, "fixturenames", ()))
