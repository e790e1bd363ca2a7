"""What telling words apart has to know about scripts."""

import re
import unicodedata
from functools import cache

# Scripts with no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, kana and Chinese characters.
UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
# These follow an emoji, and no letter.
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


@cache
def word_character() -> str:
    """A pattern. Python's own lacks combining marks, such as Hindi's vowel signs, and has Markdown's _."""
    marks = (mark for mark in map(chr, range(0x300, 0x20000)) if unicodedata.category(mark)[0] == "M")
    return rf"(?:[^\W_]|[{''.join(mark for mark in marks if mark not in _EMOJI_MARKS)}])"


def folded(text: str) -> str:
    """Capitals, and the several ways to type an accent or an apostrophe, make no other word."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'").casefold()


def well_formed(text: object) -> str:
    """A service that counts in UTF-16 may cut an emoji in half, and half of one cannot be written to a file."""
    return str(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
