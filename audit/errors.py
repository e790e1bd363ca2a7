"""The errors that mean "the audit could not be done". A failed check is a result, never one of these."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Control characters, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CI services obey a line of the log that starts with ::, or that holds ##[ or ##vso[ anywhere.
_CI_COMMAND = re.compile(r"^\s*(?=::)|##(?:vso)?(?=\[)")


def without_controls(text: str) -> str:
    """One line of text, with whatever a terminal would obey spelled out instead."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable(text: str) -> str:
    """The same, with a backslash before whatever a CI service would obey in its log."""
    return _CI_COMMAND.sub(lambda match: f"{match[0]}\\", without_controls(text))


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    absolute = path.absolute()
    return absolute.relative_to(Path.cwd()).as_posix() if absolute.is_relative_to(Path.cwd()) else str(path)


@dataclass(frozen=True)
class Location:
    path: Path
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (shown(self.path), self.line, self.column) if part is not None)


class AuditError(Exception):
    """The audit could not be done. The message says where, what, and what to do."""

    def __init__(self, message: str, where: Location | None = None, remedy: str = "") -> None:
        """Give the `remedy` apart where the problem may be quoted without it."""
        self.problem, self.where = message, where
        self.message = f"{message}. {remedy}" if remedy else message
        text = f"{where}: {self.message}" if where else self.message
        super().__init__("\n".join(printable(line) for line in text.split("\n")))


class SuiteError(AuditError):
    """A suite, or a file that it names, is wrong."""


class ModelError(AuditError):
    """A model cannot be found, loaded or trusted."""


class ReportError(AuditError):
    """A report or a baseline cannot be read, written or compared."""


class AuditWarning(UserWarning):
    """Something that may make a result mean less than it seems to."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A sentence that names the nearest valid word, or else lists some."""
    options = list(dict.fromkeys(valid))
    lowered = {option.lower(): option for option in options}
    if near := difflib.get_close_matches(word.lower()[:100], lowered, n=1):
        return f'Did you mean "{lowered[near[0]]}"?'
    return f"Choose from: {abbreviated(options, 12)}." if options else "There is none to choose from."


def abbreviated(words: Iterable[str], most: int = 5) -> str:
    """The first few, as in "a, b and 3 more"."""
    listed = list(words)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more
