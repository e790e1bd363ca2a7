"""Stream the text of plain, JSON Lines and gzip files."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from audit.errors import AuditError, Location, suggest
from audit.files.text import encoding_of

CHUNK = 2**20
LONGEST_RECORD = 64 * CHUNK
# A piece of text, and the line on which it starts.
Piece = tuple[str, int]


def pieces(path: Path, field: str, advance: Callable[[float], None], warn: Callable[[str], None]) -> Iterator[Piece]:
    """`advance` is told how many more bytes of the file have been read."""
    try:
        with path.open("rb") as raw:
            stream: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            head = stream.peek(200)[:200]
            if (encoding := encoding_of(head)) == "utf-8" and (
                b"\0" in head or head.startswith((b"PK\x03\x04", b"PAR1"))
            ):
                raise AuditError(
                    "this is not text. Save it as plain text or JSON Lines, gzipped or not.", Location(path)
                )
            text = io.TextIOWrapper(stream, encoding, errors="replace")
            named = {".jsonl", ".ndjson", ".json"} & {suffix.lower() for suffix in path.suffixes[-2:]}
            is_json = named or re.match(r'\s*\{\s*"', head.decode(encoding, "ignore").lstrip("\ufeff"))
            done, warned = 0, False
            for piece, line in _records(text, field, path) if is_json else _chunks(text):
                if not warned and (warned := "\ufffd" in piece):
                    where = Location(path, line + (0 if is_json else piece.count("\n", 0, piece.index("\ufffd"))))
                    warn(f"{where}: some bytes are not valid {encoding.upper()}, and count as breaks between words.")
                yield piece, line
                if raw.seekable():
                    advance(raw.tell() - done)
                    done = raw.tell()
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise AuditError(
            f"cannot read the file: {cause}. Check the path, and that the file is whole.", Location(path)
        ) from None


def _chunks(text: IO[str]) -> Iterator[Piece]:
    """Cut between words, so that a file of one endless line takes no more memory than any other."""
    line, rest = 1, ""
    while chunk := text.read(CHUNK):
        chunk = rest + chunk
        cut = chunk.rfind("\n") + 1 or chunk.rfind(" ") + 1 or len(chunk)
        yield chunk[:cut], line
        line, rest = line + chunk.count("\n", 0, cut), chunk[cut:]
    if rest:
        yield rest, line


def _records(text: IO[str], field: str, path: Path) -> Iterator[Piece]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_RECORD), ""), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            raise AuditError(
                f"this line is not one JSON value of under {LONGEST_RECORD // CHUNK} MB. Write one record a line.",
                Location(path, number),
            ) from None
        value = record.get(field) if isinstance(record, dict) else record
        if not isinstance(value, str):
            keys = [key for key, other in record.items() if isinstance(other, str)] if isinstance(record, dict) else []
            raise AuditError(
                f'this record has no text under "{field}". Name the key with --field. {suggest(field, keys)}',
                Location(path, number),
            )
        yield value.replace("\n", " "), number
