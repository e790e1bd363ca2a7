"""GloVe and word2vec text files, read in blocks so that their size does not matter."""

import gzip
import itertools
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from audit.errors import Location, SuiteError
from audit.files.text import WINDOWS, encoding_of, tidy

Block = tuple[list[str], NDArray[np.float64]]
_BLOCK = 5000
_LONGEST_LINE = 2**20


def blocks(path: Path) -> Iterator[Block]:
    """Words and their vectors, in the file's order."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as raw:
            # Published vectors are UTF-8, even where a word was cut in the middle of a character.
            encoding = encoding_of(raw.read(200)).replace(WINDOWS, "utf-8")
        with opener(path, "rt", encoding=encoding, errors="replace") as file:
            lines = iter(lambda: file.readline(_LONGEST_LINE), "")
            yield from _parse(((number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()), path)
    except (OSError, EOFError, zlib.error) as error:
        raise SuiteError(f"cannot read the vectors: {error}.", Location(path)) from None


def _cells(line: str) -> list[str]:
    # Not str.split: GloVe has words made of no-break spaces.
    return [cell for cell in line.replace("\t", " ").split(" ") if cell]


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True


def _parse(lines: Iterator[tuple[int, str]], path: Path) -> Iterator[Block]:
    first = next(lines, None)
    if first is None:
        raise SuiteError("the vector file is empty. Each line needs a word and its numbers.", Location(path))
    head = _cells(first[1])
    if len(head) == 2 and all(map(str.isdecimal, head)):
        promised, width = map(int, head)
    else:
        promised, width, lines = 0, len(head) - 1, itertools.chain([first], lines)
    count = 0
    while chunk := list(itertools.islice(lines, _BLOCK)):
        entries = [_entry(line, width, Location(path, number)) for number, line in chunk]
        count += len(entries)
        yield [word for word, _ in entries], np.array([vector for _, vector in entries])
    if promised and count != promised:
        raise SuiteError(f"the first line promises {promised:,} words, and there are {count:,}.", Location(path, 1))


def _entry(line: str, width: int, where: Location) -> tuple[str, NDArray[np.float64]]:
    cells = _cells(line)
    word = cells[: len(cells) - width]
    # A few published words hold spaces (". . ."); a number at the end of one is a ragged row instead.
    if width < 1 or len(cells) <= width or (len(word) > 1 and _is_number(word[-1])):
        raise SuiteError(
            f"this line has {len(cells) - 1} numbers, and the first has {width}. All need the same number; "
            "binary word2vec files must be saved as text.",
            where,
        )
    try:
        vector = np.array(cells[-width:], dtype=np.float64)
    except ValueError:
        vector = np.array([np.nan])
    if not np.isfinite(vector).all():
        raise SuiteError("this line holds something that is not a finite number. Save the vectors as text.", where)
    return tidy(" ".join(word)), vector
