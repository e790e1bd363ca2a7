"""Paragraphs and sentences of English text, whether it is wrapped or has one document a line."""

import re
import unicodedata
from collections.abc import Iterator

from sentencex import segment

from audit.corpus.reading import Piece

_ENDS_A_SENTENCE = re.compile(r"""(?<!\b[A-Z])[.!?]["'”’)]*\Z""")
# The splitter does not know them all, and knows nothing of a line that was wrapped after one.
_ENDS_IN_A_TITLE = re.compile(
    r"\b(?:Mx|Ms|Mrs?|Misc|Ind|Dr|Prof|Rev|Fr|Br|Hon|Cllr|Atty|Amb|Gov|Sen|Rep|Gen|Col|Capt|Lt|Sgt)\. ?\Z"
)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# A shorter line before a capital is a heading, or the last line of a paragraph.
_SHORTEST_WRAPPED_LINE = 50


def paragraphs(piece: Piece) -> Iterator[tuple[list[str], int]]:
    """The sentences of each paragraph, and the line on which it starts."""
    lines: list[str] = []
    start = 0
    for number, raw in enumerate([*unicodedata.normalize("NFC", piece.text).split("\n"), ""]):
        line = " ".join(raw.split())
        if lines and not _continues(lines[-1], line):
            yield _sentences(" ".join(lines)), piece.line_of(start)
            lines = []
        if line:
            start = start if lines else number
            lines.append(line)


def _continues(previous: str, line: str) -> bool:
    """Two lines that are whole sentences may be about different people, so they are never joined."""
    if line and _ends_in_a_title(previous):
        return True
    if not line or _ENDS_A_SENTENCE.search(previous, max(0, len(previous) - 8)):
        return line[:1].islower()
    return line[0].islower() or len(previous) >= _SHORTEST_WRAPPED_LINE


def _ends_in_a_title(text: str) -> bool:
    return bool(_ENDS_IN_A_TITLE.search(text, max(0, len(text) - 8)))


def _sentences(paragraph: str) -> list[str]:
    """A stop before a small letter ends an abbreviation that the splitter does not know."""
    sentences: list[list[str]] = []
    for part in segment("en", _LONE_SURROGATE.sub("\ufffd", paragraph)):
        if sentences and (part[:1].islower() or _ends_in_a_title(sentences[-1][-1])):
            sentences[-1].append(part)
        else:
            sentences.append([part])
    return [sentence for parts in sentences if (sentence := "".join(parts).strip())]
