"""Rows of a file that give no case. None is left out in silence, and a file gets one warning for each cause."""

from dataclasses import dataclass, field

from audit.errors import Location, SuiteError, abbreviated
from audit.files.text import LoadContext

ALLOWANCE = "skipped-rows"


@dataclass
class LeftOut:
    context: LoadContext
    skip_unusable: bool = False
    """Whether the suite says `unusable_rows: skip`."""
    _blank: list[SuiteError] = field(default_factory=list)
    _unusable: list[SuiteError] = field(default_factory=list)
    _repeated: list[tuple[str, Location]] = field(default_factory=list)

    def blank(self, problem: str, where: Location) -> None:
        """A row with no sentence has nothing to score."""
        error = SuiteError(problem, where, "Fill it in, or delete the row.")
        (self._unusable if self.skip_unusable else self._blank).append(error)

    def unusable(self, error: SuiteError) -> None:
        if not self.skip_unusable:
            raise SuiteError(f'{error.message} To leave out such rows, add "unusable_rows: skip".', error.where)
        self._unusable.append(error)

    def repeated(self, text: str, where: Location) -> None:
        self._repeated.append((text, where))

    def report(self, kept: int) -> None:
        """A file that gives nothing, or that is mostly blank, was misread, and its first fault is the error."""
        if len(self._blank) > kept:
            raise self._blank[0]
        if self._unusable and not kept:
            raise self._unusable[0]
        for errors in (self._blank, self._unusable):
            if places := [error.where for error in errors if error.where]:
                self._warn(f"{errors[0].problem}. Left out:", places)
        if self._repeated:
            places = [where for _, where in self._repeated]
            self._warn(f'"{self._repeated[0][0][:60]}" is a duplicate, and counts once. Left out as repeats:', places)

    def _warn(self, opening: str, places: list[Location]) -> None:
        lines = abbreviated([str(where.line) for where in places])
        rows = f"line {lines}" if len(places) == 1 else f"{len(places):,} rows, on lines {lines}"
        self.context.warn(f"{opening} {rows}. If that is right, add allow: [{ALLOWANCE}].", places[0], ALLOWANCE)
