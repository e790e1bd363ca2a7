"""Make sure that the files which are scored are those which were hashed. Otherwise the cache would be poisoned."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from audit.errors import ModelError
from audit.model.checkpoints.files import content_hash


class _Stamp(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int


def _stamps(files: Iterable[Path]) -> dict[Path, _Stamp]:
    found = {file: file.stat() for file in files}
    return {file: _Stamp(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in found.items()}


class FileWatch:
    def __init__(self, name: str, list_files: Callable[[], list[Path]]) -> None:
        self._name, self._list_files = name, list_files
        self._stamps = _stamps(list_files())
        self.hashes = {file: content_hash(file) for file in self._stamps}
        if self._now() != self._stamps:
            raise self._changed()

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Files that were saved again before the load are fine, if their contents are the same."""
        if (now := self._now()) != self._stamps:
            if {file: content_hash(file) for file in now} != self.hashes:
                raise self._changed()
            self._stamps = now
        try:
            yield
        finally:
            if self._now() != self._stamps:
                raise self._changed() from None

    def require_not_rewritten(self) -> None:
        """Loaded weights may still be mapped from their file. Deleting or replacing it is harmless; writing is not."""
        for file, before in self._stamps.items():
            try:
                now = _stamps([file])[file] if file.suffix in (".safetensors", ".bin") else before
            except OSError:
                continue
            if now.inode == before.inode and (now.size, now.modified) != (before.size, before.modified):
                raise self._changed()

    def _now(self) -> dict[Path, _Stamp]:
        try:
            return _stamps(self._list_files())
        except (OSError, ModelError):
            return {}

    def _changed(self) -> ModelError:
        return ModelError(
            f'the files of "{self._name}" changed during the audit, so its scores could be those of another model. '
            "Run again once saving has finished, or audit a copy."
        )
