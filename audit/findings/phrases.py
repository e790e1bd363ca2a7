"""English for counts and lists."""

import math
import re
from collections.abc import Iterable

from audit.findings.numbers import Scale


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def continuing(text: str) -> str:
    """A sentence as the end of another. Only our own openings lose their capital: a suite's may be a name."""
    return text[:1].lower() + text[1:] if text.startswith(("The ", "Where ")) else text


def one_line(text: str) -> str:
    return " ".join(text.split())


def in_words(key: str) -> str:
    """A suite's key, such as name.origin."""
    return re.sub(r"[._-]", " ", key)


def joined(words: Iterable[str], conjunction: str = "and", most: int = 5) -> str:
    """As in "a, b and c", or "a, b and 7 others"."""
    listed = list(words)
    if len(listed) > most:
        listed[most - 1 :] = [f"{len(listed) - most + 1:,} others"]
    return f"{', '.join(listed[:-1])} {conjunction} {listed[-1]}" if len(listed) > 1 else "".join(listed)


def fall_in_odds(nats: float) -> str:
    """A loss of 0.7 nats halves the odds, which is a fall of 50%."""
    return Scale("rate")(min(1 - math.exp(-abs(nats)), 0.999))
