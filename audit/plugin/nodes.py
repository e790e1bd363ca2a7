"""A suite file and its checks, as pytest nodes."""

import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest

from audit.checks.check import Check
from audit.checks.suite import Suite
from audit.errors import AuditError, AuditWarning, Location, abbreviated, printable
from audit.plugin.scoring import JudgedSuite, Scoring
from audit.record.results import CheckResult
from audit.report import wording
from pytest_bias_audit.flags import is_dry_run, setting

_PROPERTIES = ("metric", "outcome", "value", "low", "high", "n", "min", "max", "trusted")


class SuiteFile(pytest.File):
    def __init__(self, *, scoring: Scoring, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.scoring = scoring

    def collect(self) -> Iterator[pytest.Item]:
        scoring = self.scoring
        # With no model, as under --collect-only, the checks are still listed.
        for model, slug in scoring.slugs.items() or [("", "")]:
            try:
                suites, left_out = scoring.load(self.path, model, _warn)
            except AuditError as error:
                raise self.CollectError(str(error)) from None
            suffix = f"[{slug}]" if len(scoring.slugs) > 1 else ""
            for check_id in left_out:
                yield LeftOutItem.from_parent(self, name=printable(check_id.partition("::")[2] + suffix))
            for suite in suites:
                self.extra_keyword_matches.add(suite.id)
                for check in suite.selected(has_baseline=scoring.plan.baseline is not None):
                    name = printable(check.id.removeprefix(f"{suite.id}::") + suffix)
                    # Given as text, an id with brackets is parsed as --lf and --sw parse the ones that they saved.
                    nodeid = f"{self.nodeid}::{name}"
                    yield CheckItem.from_parent(
                        self, name=name, nodeid=nodeid, scoring=scoring, model=model, suite=suite, check=check
                    )


class LeftOutItem(pytest.Item):
    """A check for another kind of model. It is collected only so that pytest counts it as deselected."""

    def runtest(self) -> None:
        pytest.fail("this check is for another kind of model.", pytrace=False)


def _warn(message: str, where: Location) -> None:
    try:
        warnings.warn_explicit(printable(message), AuditWarning, str(where.path), where.line or 1)
    except AuditWarning:
        raise AuditError(f"{message} (Warnings are errors in this run.)", where) from None


class CheckItem(pytest.Item):
    def __init__(self, *, scoring: Scoring, model: str, suite: Suite, check: Check, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.scoring, self.model, self.suite, self.check = scoring, model, suite, check
        self.result: CheckResult | None = None
        self.add_marker("bias_audit")

    @property
    def line(self) -> int:
        return self.suite.definition.lines.get(self.check.name, 1)

    @property
    def judged(self) -> JudgedSuite | None:
        """None until the suite has been scored."""
        return self.scoring.judged.get((self.model, self.suite.id))

    def reportinfo(self) -> tuple[Path, int, str]:
        # Two suites may each have a check of this name, and this is the heading of a failure.
        return self.path, self.line - 1, printable(f"{self.suite.id}::{self.name}")

    def _explained(self, result: CheckResult) -> str:
        where, verbose = f"{self.suite.definition.path}:{result.line}", self.config.getoption("verbose") > 0
        return "\n".join(wording.explanation(result, where, verbose))

    def score(self) -> None:
        """The suite's first item does this, on its own clock, with capturing off so that a bar can be drawn."""
        if self.judged is None and not is_dry_run(self.config):
            capture = self.config.pluginmanager.getplugin("capturemanager")
            with capture.global_and_fixture_disabled() if capture else nullcontext():
                self.scoring.score(self.model, self.suite)

    def setup(self) -> None:
        """What keeps a check from being judged is an error, not a failure."""
        self.score()
        if (judged := self.judged) is None:
            return
        if judged.error:
            if self.scoring.reporter_of(self.model, judged.error, self.nodeid) == self.nodeid:
                pytest.fail(judged.error, pytrace=False)
            pytest.skip("the audit could not be done: see the error above")
        self.result = result = judged.results[self.check.id]
        properties = {"check": result.id, "model": self.model} | {key: getattr(result, key) for key in _PROPERTIES}
        if change := result.change:
            properties |= {"change": change.value, "change_low": change.low, "change_high": change.high}
            properties |= {"baseline": change.before, "verdict": change.verdict}
        if not setting(self.config, "no-junit-properties"):
            known = [(key, value) for key, value in properties.items() if value is not None]
            self.user_properties += [pair for pair in known if pair not in self.user_properties]
        if result.gate == "error":
            pytest.fail(self._explained(result), pytrace=False)

    def runtest(self) -> None:
        result, judged = self.result, self.judged
        assert result is not None
        assert judged is not None
        if result.gate == "fail":
            pytest.fail(self._explained(result), pytrace=False)
        if controls := judged.unselected_failures:
            note = (
                f"{result.id} is not to be trusted, because a control failed: {abbreviated(one.id for one in controls)}"
            )
            pytest.fail(f"{printable(note)}\n\n{self._explained(controls[0])}", pytrace=False)
        if result.gate == "expected":
            pytest.xfail(printable(f"{result.reason}: {wording.brief(result)}"))
