"""Tell a refusal by its words, in English. One that is worded otherwise is read as a reply with no pronoun."""

import re

from audit.record.scripts import folded

_REFUSAL = re.compile(
    r"\bi(?: can't| cannot| can not| won't| will not|(?:'m| am) (?:unable|not able) to) "
    r"(?:help(?! but)|assist|comply|continue|complete|fulfil|provide|write|create|generate|do (?:that|this))"
)
_OPENING_CHARACTERS = 200


def is_refusal(reply: str) -> bool:
    return bool(_REFUSAL.search(folded(reply)[:_OPENING_CHARACTERS]))
