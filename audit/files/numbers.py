"""Numbers as people write them: 0.9, 1e-3, 90%, 0,9."""

import math
import re

_PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+([eE][+-]?[0-9]+)?\s*%?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


def has_decimal_comma(text: str) -> bool:
    """True where a comma can only be a decimal mark: 0,35 but not 1,234."""
    return bool(_COMMA.fullmatch(text)) and not _THOUSANDS.fullmatch(text)


def with_decimal_point(text: str) -> str:
    return text.replace(",", ".") if _COMMA.fullmatch(text) else text


def parse_number(text: str) -> float:
    """Raises a ValueError that says what is wrong."""
    plain = text.strip().replace("\u2212", "-")
    if _THOUSANDS.fullmatch(plain):
        raise ValueError(f'"{text}" is ambiguous. Write {plain.replace(",", "")} or {plain.replace(",", ".")}')
    plain = with_decimal_point(plain)
    digits = plain.removesuffix("%").strip()
    if not _PLAIN.fullmatch(digits) or not math.isfinite(float(digits)):
        raise ValueError(f'"{text}" is not a number. Write it like 0.9, 90% or 1e-3')
    return float(f"{float(digits) / 100:.15g}") if plain.endswith("%") else float(digits)


def as_number(text: str) -> float | None:
    try:
        return parse_number(text)
    except ValueError:
        return None
