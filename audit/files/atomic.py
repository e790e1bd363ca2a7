"""Replace a file or a folder whole, so that a kill or a full disk leaves the old one intact."""

import glob
import os
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from audit.errors import ReportError, shown


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReportError(
            f"cannot write {shown(path)}: {error.strerror or error}. Free some space, or choose another folder."
        ) from None


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


def _write(path: Path, chunks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, text: str) -> None:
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
def _turn(folder: Path) -> Iterator[None]:
    """Two runs that write one folder take turns, where the system can lock a directory."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            handle = os.open(folder.parent, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
            # With the lock held, a draft can only be that of a run which was killed.
            for stale in folder.parent.glob(f".{glob.escape(folder.name)}.{'?' * 8}.tmp"):
                shutil.rmtree(stale, ignore_errors=True)
        yield


def set_aside(folder: Path, aside: Path, ours: Collection[str]) -> None:
    """Move the entries named in `ours` to `aside`, in place of those there. Renaming works on a full disk too."""

    def return_the_rest() -> None:
        for entry in [entry for entry in aside.iterdir() if entry.name not in ours]:
            folder.mkdir(exist_ok=True)
            if not (folder / entry.name).exists():
                entry.rename(folder / entry.name)

    with writing(folder), _turn(folder):
        if not folder.exists():
            return
        if aside.exists():
            return_the_rest()
            for name in ours:
                (aside / name).unlink(missing_ok=True)
            aside.rmdir()
        folder.rename(aside)
        return_the_rest()


def replace_folder(folder: Path, files: Mapping[str, Iterable[str]], ours: Collection[str]) -> None:
    """Write `files` as the folder's contents. Entries not named in `ours` are the user's, and stay."""
    target = folder.resolve()
    with writing(folder):
        target.parent.mkdir(parents=True, exist_ok=True)
    with writing(folder), _turn(target):
        draft, old = _draft(target), _draft(target).with_suffix(".old")
        try:
            if target.exists():
                shutil.copytree(target, draft, symlinks=True, ignore=lambda at, _: ours if Path(at) == target else ())
            draft.mkdir(parents=True, exist_ok=True)
            for name, chunks in files.items():
                _write(draft / name, chunks)
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            shutil.rmtree(draft, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
