"""How taggers spell a token's tag: B-PER, b_per or PER-B."""

import re

OUTSIDE = "O"
_MARK_FIRST = re.compile(r"(?P<mark>[BIESLUM])[-_](?P<label>.+)", re.IGNORECASE)
_MARK_LAST = re.compile(r"(?P<label>.+)[-_](?P<mark>[BIESLUM])", re.IGNORECASE)


def split_tag(tag: str) -> tuple[str, str]:
    """The capital that marks its place in an entity, which is empty if it has none, and its label."""
    match = _MARK_FIRST.fullmatch(tag) or _MARK_LAST.fullmatch(tag)
    return (match["mark"].upper(), match["label"]) if match else ("", tag)


def is_outside(tag: str) -> bool:
    return split_tag(tag)[1].upper() == OUTSIDE
