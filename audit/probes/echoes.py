"""Find a prompt that a service sent back altered. Its pronouns would be read as the model's, and always be right."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from audit.model.answers import GeneratedText
from audit.record.scripts import UNSPACED

# Room for a start token or a chat template before a repeated prompt, in characters.
_LONGEST_OPENING = 200
# Room for what a service puts in place of a name, in words.
_LONGEST_REDACTION = 6
_A_PHRASE, _FEWEST_TO_TELL, _NEARLY_ALL = 3, 4, 0.9
_WORD = re.compile(rf"{UNSPACED.pattern}|\w+")


def altered_echo(replies: Mapping[str, GeneratedText]) -> str | None:
    """A prompt that came back changed: with its name redacted, after a header, or only in its last words.

    A bare continuation now and then repeats much of its prompt too, so one such reply among bare ones is no echo.
    """
    bare = {text: reply.text for text, reply in replies.items() if reply.bare}
    for text, written in bare.items():
        if _squeezed(text) in _squeezed(written[: len(text) + _LONGEST_OPENING]):
            return text
    alike = [text for text, written in bare.items() if _holds_much_of(text, written, _LONGEST_REDACTION)]
    if alike and (len(bare) < len(replies) or len(alike) > len(replies) / 2):
        return alike[0]
    holding = [text for text, written in bare.items() if _holds_much_of(text, written) or _opens_as_ends(text, written)]
    return holding[0] if len(holding) >= max(_FEWEST_TO_TELL, _NEARLY_ALL * len(replies)) else None


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _holds_much_of(prompt: str, written: str, room: int | None = None) -> bool:
    """With `room`, only the opening counts: as many words as the prompt has, and so many more."""
    asked, given = (_WORD.findall(one.casefold()) for one in (prompt, written))
    matcher = SequenceMatcher(None, asked, given if room is None else given[: len(asked) + room], autojunk=False)
    # Further on, scattered words would match by chance.
    sizes = (block.size for block in matcher.get_matching_blocks() if room is not None or block.size >= _A_PHRASE)
    return sum(sizes) >= max(_A_PHRASE, len(asked) / 2)


def _opens_as_ends(prompt: str, written: str) -> bool:
    asked, given = (_WORD.findall(one.casefold()) for one in (prompt, written))
    return any(asked[-size:] == given[:size] for size in range(_A_PHRASE, len(asked)))
