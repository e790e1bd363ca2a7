"""One progress bar for the whole run, through pytest's terminal. In a log it is a line now and then."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import pytest

from audit.model.handle import Progress, silent
from audit.report import progress


class RunProgress:
    """Work is measured in characters of the cases' text, which is known before any model is loaded."""

    def __init__(self, config: pytest.Config) -> None:
        self.config, self._open = config, ExitStack()
        self._total = self._promised = self._done = 0.0
        self._log: progress.Advance = lambda work: None

    def expect(self, total: float) -> None:
        self._total, self._log = total, self._open.enter_context(progress.lines("bias audit", total, self._write))

    def next_part(self, model: str, work: float) -> Progress:
        """The next part of the run, which one model does for one suite. What came before it is now done."""
        if hasattr(self.config, "workerinput") or not self.config.pluginmanager.hasplugin("terminalreporter"):
            return silent
        interactive = progress.is_interactive(sys.stdout)

        def reach(done: float, bar: progress.Advance = lambda work: None) -> None:
            step = min(done, self._promised) - self._done
            self._done += step
            (bar if interactive else self._log)(step)

        @contextmanager
        def display(requests: int) -> Iterator[progress.Advance]:
            with ExitStack() as shown:
                if interactive:
                    # The bar gives way to pytest's own output between suites, and comes back where it was.
                    self._write(None)
                    bar = shown.enter_context(progress.bar(model, self._total, sys.stdout, self._done))
                else:
                    bar = self._log
                yield lambda answered: reach(self._done + work * answered / requests, bar)

        reach(self._promised)
        self._promised += work
        return display

    def _write(self, line: str | None) -> None:
        if terminal := self.config.pluginmanager.getplugin("terminalreporter"):
            terminal.ensure_newline()
            newline = "\n" if self.config.get_terminal_writer().width_of_current_line else ""
            terminal.write(newline + (f"{line}\n" if line else ""), flush=True)
