"""Progress: a bar with the time left on a terminal, and a plain line now and then in a log."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from audit.errors import printable

Advance = Callable[[float], None]
LINE_EVERY = 30.0
_ENOUGH_TO_ESTIMATE = 0.05


@contextmanager
def bar(label: str, total: float, stream: TextIO, completed: float = 0) -> Iterator[Advance]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    with progress.Progress(*columns, console=Console(file=stream), transient=True, refresh_per_second=4) as display:
        task = display.add_task(printable(label), total=total, completed=int(completed))
        yield lambda done: display.advance(task, done)


@contextmanager
def lines(
    label: str, total: float, write: Callable[[str], None], clock: Callable[[], float] = time.monotonic
) -> Iterator[Advance]:
    last, so_far = clock(), 0.0
    # When the first work was done, and how much: the time before that went into loading the model.
    first: tuple[float, float] | None = None

    def advance(done: float) -> None:
        nonlocal first, last, so_far
        so_far += done
        if first is None and done > 0:
            first = clock(), so_far
        if first and clock() - last >= LINE_EVERY and so_far < total:
            last, timed = clock(), so_far - first[1]
            text = f"{label}: {so_far / total:.0%}"
            if timed >= _ENOUGH_TO_ESTIMATE * total:
                left = (last - first[0]) * (total - so_far) / timed
                text += f", about {f'{left / 60:.0f} min' if left >= 120 else f'{left:.0f} s'} left"
            write(printable(text))

    yield advance


def is_interactive(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("CI") and os.environ.get("TERM") != "dumb"
