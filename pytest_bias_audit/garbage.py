"""Keep Python's garbage collector from walking an audit's modules and cases again and again.

They are some hundreds of thousands of objects that live as long as the run, and cost it a quarter of its time.
"""

import gc
import sys

import pytest

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class RareCollections:
    def __init__(self, config: pytest.Config) -> None:
        self._usual = gc.get_threshold()
        # What is frozen is never collected, and a program that calls pytest has objects of its own.
        is_the_command = list(config.invocation_params.args) == sys.argv[1:]
        self._may_freeze = is_the_command and "audit.plugin.start" not in sys.modules
        gc.set_threshold(0)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """A project's own tests may count on the collector, to free a model or to close a file."""
        if all(
            item.get_closest_marker("bias_audit") and not isinstance(item, pytest.Function) for item in session.items
        ):
            self._collect_rarely()
        elif gc.get_threshold()[0] == 0:
            gc.set_threshold(*self._usual)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self) -> None:
        """xdist's controller neither collects nor runs a test."""
        self._collect_rarely()

    def _collect_rarely(self) -> None:
        if self._may_freeze:
            gc.freeze()
        gc.set_threshold(self._usual[0] and max(self._usual[0], _OBJECTS_BETWEEN_COLLECTIONS))

    def pytest_unconfigure(self) -> None:
        gc.set_threshold(*self._usual)
