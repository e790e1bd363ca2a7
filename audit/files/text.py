"""Text from a file, whichever way an editor or a spreadsheet encoded it."""

import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from audit.errors import Location, SuiteError, shown, suggest
from audit.limits import Limits

WINDOWS = "cp1252"
NOT_UNICODE = "the file is not UTF-8, and was read as Windows-1252. Check its accents."
# How a file that is not text begins, what it is, and how to get its text.
_PACKED = (
    (rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", "compressed with zstd", "Unpack it with zstd -d"),
    (rb"BZh[1-9]1AY&SY", "compressed with bzip2", "Unpack it with bunzip2"),
    (rb"\xfd7zXZ", "compressed with xz", "Unpack it with unxz"),
    (rb"\x1f\x8b", "compressed with gzip", "Unpack it with gunzip"),
    (rb"PAR1\x15", "Parquet", 'Convert it with pandas.read_parquet(FILE).to_json(NEW, orient="records", lines=True)'),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "a workbook or an archive", "Unpack it, or save it as UTF-8 CSV"),
)
SPACES = " \t\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
INVISIBLE = "\u200b\u2060\ufeff"
_BLANKS = f"{SPACES}{INVISIBLE}\r\n"


@dataclass
class LoadContext:
    """The limits under which one suite is read, and the warnings that reading it raised."""

    limits: Limits = field(default_factory=Limits)
    warnings: list[tuple[Location, str]] = field(default_factory=list)
    allowed: Collection[str] = ()
    """The suite's `allow`."""
    _given: set[tuple[Location, str]] = field(default_factory=set)

    def warn(self, message: str, where: Location, allowance: str | None = None) -> None:
        """`allowance` is the value of `allow` that silences it."""
        if allowance not in self.allowed and (where, message) not in self._given:
            self._given.add((where, message))
            self.warnings.append((where, message))


def tidy(text: str) -> str:
    """NFC, without the spaces, visible or not, that stray to either end."""
    return unicodedata.normalize("NFC", text).strip(_BLANKS)


def encoding_of(data: bytes) -> str:
    """Which of the encodings that the docs promise these bytes are in. UTF-8, if they are in none."""
    # Almost any bytes are valid as UTF-16 with no mark ("Zoë" in Windows-1252 is), so that needs its NULs to count.
    head = data[:200]
    even, odd = head[::2].count(0), head[1::2].count(0)
    is_wide = max(even, odd) > len(head) / 4 and not min(even, odd)
    unmarked = ("utf_16_le" if odd else "utf_16_be") if is_wide else WINDOWS
    # A list of names is not prose, so nothing is refused for looking unlike a language.
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_32", unmarked], threshold=math.inf, preemptive_behaviour=False
    ).best()
    # A file that is UTF-8 in part was pasted together, and Windows-1252 would garble that part.
    if match is None or (match.encoding == WINDOWS and not data.decode("utf-8", "ignore").isascii()):
        return "utf-8-sig"
    return "utf-8-sig" if match.encoding == "utf_8" else match.encoding


def require_unpacked(head: bytes, path: Path) -> None:
    for opening, what, remedy in _PACKED:
        if re.match(opening, head):
            raise SuiteError(f"this is not text: it is {what}. {remedy}.", Location(path))


def require_file(path: Path, named_at: Location | None = None) -> None:
    if path.is_file():
        return
    if path.exists():
        raise SuiteError(f"{shown(path)} is not a file.", named_at)
    siblings = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    hint = suggest(path.name, sorted(siblings)) if siblings else "Check the path."
    relative = " Paths in a suite are relative to that suite." if named_at else ""
    raise SuiteError(f"the file {shown(path)} does not exist.{relative} {hint}", named_at)


def read_text(path: Path, context: LoadContext, named_at: Location | None = None) -> str:
    """The file's text, with Unix line ends."""
    most = context.limits.file_mb * 2**20
    try:
        require_file(path, named_at)
        if (size := path.stat().st_size) > most:
            raise SuiteError(f"the file is {size / 2**20:,.0f} MB. {context.limits.remedy('file_mb')}", Location(path))
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        raise SuiteError(f"cannot read {shown(path)}: {error}.", named_at) from None
    require_unpacked(data, path)
    text = re.sub("\r+\n|\r", "\n", _decode(data, path, context)).rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SuiteError("this is not a text file: it holds a NUL byte. Save it as UTF-8.", Location(path, line))
    return text


def _decode(data: bytes, path: Path, context: LoadContext) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode("utf-8-sig" if encoding == WINDOWS else encoding)
    except UnicodeDecodeError as error:
        where = Location(path, error.object.count(b"\n", 0, error.start) + 1)
    if encoding != WINDOWS:
        raise SuiteError("this line is not valid UTF-8. Save the file as UTF-8.", where)
    context.warn(NOT_UNICODE, where)
    return data.decode(WINDOWS)
