"""Answers kept in SQLite between runs. The cache only ever saves time: any fault in it is a warning and a miss."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

from audit.errors import shown
from audit.model.backend import Warn

FILE = "scores-v1.sqlite"
LOCK_WAIT = 5.0
_TURN_WAIT = 1800
_BATCH = 500
Stored = TypeVar("Stored")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def default_folder() -> Path:
    return user_cache_path("pytest-bias-audit")


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{FILE}*"))


def contents(folder: Path) -> tuple[int, int]:
    """How many models and answers the cache holds. Raises sqlite3.Error."""
    connection = sqlite3.connect(f"{(folder / FILE).absolute().as_uri()}?mode=ro", uri=True)
    try:
        models, answers = connection.execute("SELECT count(DISTINCT model), count(*) FROM answers").fetchone()
    finally:
        connection.close()
    return models, answers


class Cache:
    """One model's answers. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None, model: str, warn: Warn) -> None:
        self.folder, self.model, self.warn = folder, model, warn
        self._connection: sqlite3.Connection | None = None
        self._readable = self._writable = folder is not None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            assert self.folder is not None
            self.folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.folder / FILE, timeout=LOCK_WAIT, check_same_thread=False)
            # A rollback journal works on shared and read-only disks, where WAL does not. Checksums stand in for fsync.
            self._connection.execute("PRAGMA synchronous = OFF")
            self._connection.execute(
                "CREATE TABLE IF NOT EXISTS answers "
                "(model TEXT, request TEXT, answer BLOB, checksum INTEGER, PRIMARY KEY (model, request))"
            )
        return self._connection

    def _checksum(self, key: str, answer: bytes) -> int:
        return zlib.crc32(f"{self.model}{key}".encode() + answer)

    def get(self, types: Mapping[str, type[Stored]]) -> dict[str, Stored]:
        """What is stored under each key, read as that key's type."""
        keys, found = list(types), dict[str, Stored]()
        if not self._readable:
            return found
        try:
            for start in range(0, len(keys), _BATCH):
                some = keys[start : start + _BATCH]
                marks = ", ".join("?" * len(some))
                query = f"SELECT request, answer, checksum FROM answers WHERE model = ? AND request IN ({marks})"
                for key, answer, checksum in self._connect().execute(query, [self.model, *some]).fetchall():
                    if isinstance(answer, bytes) and checksum == self._checksum(key, answer):
                        with suppress(ValidationError):  # Another release stored it in another shape.
                            found[key] = _adapter(types[key]).validate_json(answer)
                    else:
                        self._complain("has damaged entries, which were scored again")
        except (sqlite3.Error, OSError) as error:
            self._readable = self._writable = False
            self._complain(f"cannot be read ({error}), so this run scored without it")
        return found

    def put(self, answers: Mapping[str, object]) -> None:
        if not self._writable or not answers:
            return
        encoded = {key: _adapter(type(answer)).dump_json(answer) for key, answer in answers.items()}
        try:
            with self._connect() as connection:
                connection.executemany(
                    "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)",
                    [(self.model, key, answer, self._checksum(key, answer)) for key, answer in encoded.items()],
                )
        except (sqlite3.Error, OSError) as error:
            self._writable = False
            self._complain(f"cannot be written ({error}), so this run's scores were not saved")

    @contextmanager
    def turn(self, work: str) -> Iterator[None]:
        """Wait while another process does the same work, whose answers will then be here."""
        from filelock import FileLock

        lock = FileLock(self.folder / f"{FILE}.{self.model[:12]}-{work}.lock") if self.folder else None
        with suppress(OSError):
            if lock:
                lock.acquire(timeout=_TURN_WAIT)
        try:
            yield
        finally:
            if lock and lock.is_locked:
                lock.release()

    def _complain(self, problem: str) -> None:
        assert self.folder is not None
        self.warn(f'the score cache in {shown(self.folder)} {problem}. "bias-audit cache --clear" resets it.')

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
