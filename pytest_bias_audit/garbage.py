"""Keep Python's garbage collector from walking an audit's modules and cases again and again.

They are some hundreds of thousands of objects that live as long as the run, and cost it a quarter of its time.
"""

import gc
import sys

import pytest

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class RareCollections:
    def __init__(self) -> None:
        self._usual = gc.get_threshold()
        self._is_first_audit = "audit.plugin.start" not in sys.modules
        gc.set_threshold(0)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self) -> None:
        """What is frozen is never collected, so a program that calls pytest many times must not do it each time."""
        if self._is_first_audit:
            gc.freeze()
        gc.set_threshold(self._usual[0] and max(self._usual[0], _OBJECTS_BETWEEN_COLLECTIONS))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self) -> None:
        """xdist's controller collects nothing itself."""
        self.pytest_collection_finish()

    def pytest_unconfigure(self) -> None:
        gc.set_threshold(*self._usual)
