"""Stream the text of plain files, JSON and tables, gzipped or not."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from audit.corpus.tables import cells_of_column, texts_of_key
from audit.errors import AuditError, Location
from audit.files import json_rows
from audit.files.text import NOT_UNICODE, WINDOWS, encoding_of, require_unpacked

CHUNK = 2**20
DEFAULT_FIELD = "text"
_CUTS = ("\n\n", ".\n", "\n", ". ", " ")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19]")


class Piece(NamedTuple):
    text: str
    line: int
    """The line of the file on which it starts."""
    is_record: bool = False
    """Whether it is one JSON value or cell, whose line breaks are not counted as the file's."""

    def line_of(self, breaks: int) -> int:
        """The line of the file for the text that follows this many line breaks."""
        return self.line if self.is_record else self.line + breaks

    def line_at(self, offset: int) -> int:
        return self.line_of(self.text.count("\n", 0, offset))


def is_table(path: Path) -> bool:
    return bool({".csv", ".tsv"} & _suffixes(path))


def _suffixes(path: Path) -> set[str]:
    return {suffix.lower() for suffix in path.suffixes[-2:]}


def pieces(
    path: Path, field: str | None, advance: Callable[[float], None], warn: Callable[[str], None]
) -> Iterator[Piece]:
    """Without a `field`, a table is plain text. `advance` is told how many more bytes of the file have been read."""
    try:
        with path.open("rb") as raw:
            unpacked: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            stream = io.BufferedReader(unpacked, CHUNK)
            head = stream.peek()
            require_unpacked(head, path)
            encoding = encoding_of(head)
            start = head[:4000].decode(encoding, "replace")
            # Of the bytes of a compressed file, about 8% are control characters.
            if "\0" in start[:200] or len(_CONTROLS.findall(start)) > 20 + len(start) / 25:
                raise AuditError(
                    "this is not text. Save it as plain text, JSON Lines or CSV, gzipped or not.", Location(path)
                )
            if encoding == WINDOWS:
                warn(f"{Location(path)}: {NOT_UNICODE}")
            text = io.TextIOWrapper(stream, encoding, errors="replace")
            if _suffixes(path) & {*json_rows.SUFFIXES} or json_rows.is_json(path, start):
                found = _records(texts_of_key(text, field or DEFAULT_FIELD, path))
            elif field and is_table(path):
                found = _records(cells_of_column(text, field, path))
            else:
                found = _chunks(text)
            done, warned = 0, False
            for piece in found:
                if not warned and (warned := "\ufffd" in piece.text):
                    where = Location(path, piece.line_at(piece.text.index("\ufffd")))
                    warn(f"{where}: some bytes are not valid, and count as breaks between words. Save it as UTF-8.")
                yield piece
                if raw.seekable():
                    advance(raw.tell() - done)
                    done = raw.tell()
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise AuditError(
            f"cannot read the file: {cause}. Check the path, and that the file is whole.", Location(path)
        ) from None


def _chunks(text: IO[str]) -> Iterator[Piece]:
    """Cut between paragraphs, or else sentences or words, so that even one endless line takes little memory."""
    line, rest = 1, ""
    while chunk := text.read(CHUNK):
        is_last, chunk = len(chunk) < CHUNK, rest + chunk
        cuts = (at + len(mark) for mark in _CUTS if (at := chunk.rfind(mark)) >= 0)
        cut = len(chunk) if is_last else next(cuts, len(chunk))
        yield Piece(chunk[:cut], line)
        line, rest = line + chunk.count("\n", 0, cut), chunk[cut:]
    if rest:
        yield Piece(rest, line)


def _records(texts: Iterator[tuple[str, int]]) -> Iterator[Piece]:
    return (Piece(text, line, is_record=True) for text, line in texts)
