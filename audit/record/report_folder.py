"""A folder that a report is to be written to: what it holds now, and what may be done to that."""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from audit.errors import ReportError, shown
from audit.files.atomic import locked, replace_files, writing
from audit.record.folder import case_lines, digest_of_cases, is_report, read_report, report_json
from audit.record.ownership import CASES, DATA, FILES, HTML, MARKDOWN, REPORT, is_ours, require_replaceable
from audit.record.results import Audit

Role = Literal["empty", "foreign", "unfinished", "unreadable", "report", "comparison", "baseline"]
_PREVIOUS = ".previous"


@dataclass(frozen=True)
class ReportFolder:
    path: Path

    @property
    def previous(self) -> "ReportFolder":
        """Where the last complete report waits until there is a new one."""
        return ReportFolder(_previous(self.path))

    @property
    def is_previous(self) -> bool:
        return self.path.suffix == _PREVIOUS

    @property
    def role(self) -> Role:
        if self._is_foreign():
            return "foreign"
        if not any((self.path / name).exists() for name in FILES):
            return "empty"
        try:
            report = read_report(self.path)
        except ReportError:
            # Only a baseline is written without a page.
            return "baseline" if is_report(self.path) and not (self.path / HTML).exists() else "unreadable"
        if report.status == "error":
            return "unfinished"
        if report.run:
            return "report"
        return "comparison" if report.baseline else "baseline"

    def _is_foreign(self) -> bool:
        """Whether it is in use for something else, which most likely means a mistyped path."""
        if not self.path.is_dir() or (self.path / "config.json").exists():
            return self.path.exists()
        has_ours = any(is_ours(file, name) for name in FILES for file in (self.path / name, *self._set_aside_as(name)))
        return not has_ours and not all(map(_says_nothing_of_its_folder, self.path.iterdir()))

    def _set_aside_as(self, name: str) -> tuple[Path, Path]:
        """Where one of its files goes: to the previous folder, or under a longer name if there is no room for that."""
        return self.previous.path / name, _previous(self.path / name)

    def require_not_foreign(self) -> None:
        if self._is_foreign():
            raise ReportError(
                f"{shown(self.path)} exists and is not a report, so it was left alone. Choose another folder."
            )

    def require_role_other_than(self, *spared: Role, remedy: str) -> Role:
        """Refuses a foreign folder, and one in any of these roles. Returns its own."""
        self.require_not_foreign()
        if (role := self.role) in spared:
            raise ReportError(f"{shown(self.path)} is a saved {role}, so it was left alone. {remedy}")
        return role

    def write(self, audit: Audit, pages: Mapping[str, str] | None = None) -> None:
        """Replaces our own files, and touches no other. Pages that were drawn of an earlier report go."""
        lines = list(case_lines(audit.rows))
        audit.report.cases_digest = digest_of_cases(lines)
        files: dict[str, Iterable[str] | None] = {name: None for name in (HTML, MARKDOWN) if is_ours(self.path / name)}
        files |= {name: [text] for name, text in (pages or {}).items()}
        files |= {CASES: lines, REPORT: [report_json(audit.report)]}
        self.require_not_foreign()
        require_replaceable(self.path, files)
        replace_files(self.path, files)

    def set_aside(self) -> None:
        """Make way for an audit. Raises if that would cost anything but an earlier audit's report."""
        saved: tuple[Role, ...] = ("baseline", "comparison")
        role = self.require_role_other_than(*saved, remedy="Set --audit-report-dir.")
        self.previous.require_role_other_than(*saved, remedy="Set --audit-report-dir.")
        require_replaceable(self.path, DATA)
        require_replaceable(self.previous.path, FILES)
        # What cannot be read may be a later release's, and as much worth keeping as any.
        if role == "report" or (role == "unreadable" and not self.previous.path.exists()):
            self._move_files_aside()

    def _move_files_aside(self) -> None:
        with writing(self.path), locked(self.path):
            for file in (self.path / name for name in FILES):
                if is_ours(file) or (file.name in DATA and file.exists()):
                    moved, renamed = self._set_aside_as(file.name)
                    try:
                        moved.parent.mkdir(exist_ok=True)
                        shutil.move(file, moved)
                    except OSError:
                        file.replace(renamed)

    def drop_previous(self) -> None:
        """Call only after `set_aside`, which has made sure that the files in the previous folder are ours."""
        with suppress(OSError):
            for name in FILES:
                moved, renamed = self._set_aside_as(name)
                moved.unlink(missing_ok=True)
                if is_ours(renamed, name):
                    renamed.unlink()
            self.previous.path.rmdir()


def _previous(path: Path) -> Path:
    return path.parent / (path.name + _PREVIOUS)


def _says_nothing_of_its_folder(entry: Path) -> bool:
    """Such as .gitkeep, a fresh volume's lost+found, or the log of the very run that is starting."""
    is_empty = entry.is_file() and not entry.stat().st_size
    return is_empty or entry.name.startswith(".") or entry.name == "lost+found" or entry.suffix == ".log"
