"""The hooks around each item: put the results on its report, where the recorder finds them."""

from collections.abc import Generator
from typing import Any

import pytest

from audit.errors import AuditError, printable
from audit.plugin.collection import uses_fixture
from audit.plugin.nodes import CheckItem
from audit.plugin.scoring import Scoring
from audit.report import wording


class Running:
    def __init__(self, scoring: Scoring) -> None:
        self.scoring = scoring

    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        """A skip mark keeps an item from being set up. It does not keep its check out of the verdict."""
        if isinstance(item, CheckItem):
            item.score()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        """Reports carry their extra attributes, which must be of builtin types, from xdist workers."""
        report = yield
        if outbox := self.scoring.outbox:
            report.bias_audit_result = outbox.model_dump_json(by_alias=True, exclude_defaults=True)
            self.scoring.outbox = None
        if uses_fixture(item) and call.when == "call":
            report.bias_audit_used_model = True
        if call.excinfo and isinstance(call.excinfo.value, AuditError) and uses_fixture(item):
            report.longrepr = report.bias_audit_error = str(call.excinfo.value)
        if isinstance(item, CheckItem) and report.skipped and item.judged and item.judged.error:
            report.bias_audit_unjudged = True
        if isinstance(item, CheckItem) and item.result:
            report.bias_audit_verdict = item.result.verdict.word
            if item.result.gate == "fail" and (crash := getattr(report.longrepr, "reprcrash", None)):
                crash.path, crash.lineno = str(item.path), item.line
                crash.message = printable(wording.brief(item.result))
        return report

    def pytest_sessionfinish(self) -> None:
        self.scoring.close()
