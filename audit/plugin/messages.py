"""The one message that rides on a test report, from the process that ran the item to the recorder."""

from collections.abc import Generator
from typing import Any, Literal

import pytest

from audit.errors import AuditError, printable
from audit.plugin.collection import uses_fixture
from audit.plugin.nodes import CheckItem
from audit.plugin.scoring import Scoring
from audit.record.fields import Strict
from audit.report import wording
from audit.run.suite_result import Delivery

ItemEvent = Literal["fixture_used", "fixture_failed", "check_unjudged"]


class Message(Strict):
    events: list[ItemEvent] = []
    verdict: str | None = None
    """Of the item's check, as a word."""
    delivery: Delivery | None = None
    """On the first report after a suite was scored."""

    @classmethod
    def on(cls, report: pytest.TestReport) -> "Message":
        return cls.model_validate_json(getattr(report, "bias_audit_message", "{}"))

    def put_on(self, report: pytest.TestReport) -> None:
        """As text, since xdist carries only a report's attributes of builtin types."""
        vars(report)["bias_audit_message"] = self.model_dump_json(by_alias=True, exclude_defaults=True)


class Sender:
    """The hooks around each item."""

    def __init__(self, scoring: Scoring) -> None:
        self.scoring = scoring

    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        """A skip mark keeps an item from being set up. It does not keep its check out of the verdict."""
        if isinstance(item, CheckItem):
            item.score()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        message, self.scoring.outbox = Message(delivery=self.scoring.outbox), None
        if uses_fixture(item) and call.when == "call":
            message.events.append("fixture_used")
        if uses_fixture(item) and call.excinfo and isinstance(call.excinfo.value, AuditError):
            message.events.append("fixture_failed")
            report.longrepr = str(call.excinfo.value)
        if isinstance(item, CheckItem) and report.skipped and item.judged and item.judged.error:
            message.events.append("check_unjudged")
        if isinstance(item, CheckItem) and item.result:
            message.verdict = item.result.verdict.word
            if item.result.gate == "fail" and (crash := getattr(report.longrepr, "reprcrash", None)):
                crash.path, crash.lineno = str(item.path), item.line
                crash.message = printable(wording.brief(item.result))
        if message != Message():
            message.put_on(report)
        return report

    def pytest_sessionfinish(self) -> None:
        self.scoring.close()
