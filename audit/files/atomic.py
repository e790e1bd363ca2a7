"""Replace files whole, so that a kill or a full disk leaves the old ones intact. Folders are never replaced."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from audit.errors import ReportError, shown


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReportError(
            f"cannot write {shown(path)}: {error.strerror or error}. Choose another folder, or free some space."
        ) from None


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


def _write(path: Path, chunks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, text: str) -> None:
    """A link is written through, and the file keeps its mode."""
    with writing(path):
        target = path.resolve()
        draft = _draft(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            _write(draft, [text])
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path, names: Iterable[str] = ()) -> Iterator[None]:
    """Two runs that write one folder take turns, where the system can lock a directory.

    filelock cannot lock one, and a lock file would be left among the user's files, or be unseen by another container.
    """
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
            # With the lock held, a draft can only be that of a run which was killed.
            for name in names:
                for stale in folder.glob(f".{glob.escape(name)}.{'?' * 8}.tmp"):
                    stale.unlink()
        yield


def replace_files(folder: Path, files: Mapping[str, Iterable[str] | None]) -> None:
    """Write all of these in full, and only then put each in its place, in order. One that is None is deleted."""
    drafts = {name: _draft(folder / name) for name in files}
    with writing(folder):
        folder.resolve().mkdir(parents=True, exist_ok=True)
        with locked(folder, files):
            try:
                for name, chunks in files.items():
                    if chunks is not None:
                        _write(drafts[name], chunks)
                for name, chunks in files.items():
                    if chunks is None:
                        (folder / name).unlink(missing_ok=True)
                    else:
                        drafts[name].replace(folder / name)
            finally:
                for draft in drafts.values():
                    draft.unlink(missing_ok=True)
