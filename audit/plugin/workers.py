"""The controller's side of pytest-xdist: divide the work so that nothing is scored twice, and notice lost work."""

import re
from collections import Counter
from typing import Any

import pytest

from audit.plugin.collection import WORKER_ERROR
from audit.plugin.recorder import Recorder

WORKER_INPUT = "bias_audit"
_CHECK = re.compile(r"(?i)^[^:]*(:[^:]+)?\.ya?ml(?=::)")


def _machine(spec: Any) -> str:
    """Workers on one machine share its cores and its GPUs."""
    address = spec.ssh or (spec.socket or "").rpartition(":")[0] or spec.via or ""
    return "" if address in ("localhost", "127.0.0.1") else str(address)


class Workers:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.slugs = recorder, recorder.output.slugs
        self._started: Counter[str] = Counter()

    def pytest_configure_node(self, node: Any) -> None:
        machine = _machine(node.gateway.spec)
        count = sum(_machine(spec) == machine for spec in node.nodemanager.specs)
        node.workerinput[WORKER_INPUT] = {
            "slugs": list(self.slugs.items()),
            "place": (self._started[machine] % count, count),
        }
        self._started[machine] += 1

    def scope(self, nodeid: str) -> str | None:
        """A sweep is divided by checkpoint, and one model's audit by suite."""
        if len(self.slugs) > 1:
            ends = (slug for slug in self.slugs.values() if nodeid.endswith(f"[{slug}]"))
            return next((f"model {slug}" for slug in ends), None) if _CHECK.match(nodeid) else None
        return match[0] if (match := _CHECK.match(nodeid)) else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        from xdist import scheduler

        grouping = {
            "loadscope": "LoadScopeScheduling",
            "loadfile": "LoadFileScheduling",
            "loadgroup": "LoadGroupScheduling",
        }
        mode, scope = config.getoption("dist"), self.scope

        class Scheduler(getattr(scheduler, grouping.get(mode, "LoadScopeScheduling"))):  # type: ignore[misc]
            def _split_scope(self, nodeid: str) -> str:
                return scope(nodeid) or str(super()._split_scope(nodeid) if mode in grouping else nodeid)

        return Scheduler(config, log)

    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        if any(map(self.scope, ids)):
            self.recorder.begin()

    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error and self.recorder.output.begun:
            self.recorder.collector.add_error(
                f"the worker {node.gateway.id} died. It may have run out of memory: try fewer workers."
            )
        if problem := getattr(node, "workeroutput", {}).get(WORKER_ERROR):
            self.recorder.collector.add_error(problem)
