"""A conversation as tokens, through the model's own chat template."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import TemplateError

from audit.model.answers import Turn
from audit.model.chat.turns import as_messages, without_a_system_turn
from audit.model.engines.tokens import Tokens

# Unicode sets this character aside for a program's own use.
_FENCE = "\ufdd0"


class Prompt(NamedTuple):
    sent: list[Turn]
    text: str
    ids: list[int]


def prompt_of(tokens: Tokens, turns: Sequence[Turn]) -> Prompt:
    """Raises a ValueError if the template refuses the turns, or leaves one out."""
    try:
        return _prompt(tokens, list(turns))
    except ValueError:
        return _prompt(tokens, without_a_system_turn(turns))


def _prompt(tokens: Tokens, turns: list[Turn]) -> Prompt:
    """The template's special tokens are read as such. One that a turn spells out is fenced off, and stays text."""
    marks = sorted(filter(None, map(tokens.piece, tokens.special)), key=len, reverse=True)
    special = re.compile("|".join(map(re.escape, [*marks, _FENCE])))
    fenced = [(role, special.sub(lambda mark: _fenced(mark[0], marks), content)) for role, content in turns]
    text = _rendered(tokens, fenced)
    for at, (role, content) in enumerate(fenced):
        if text == _rendered(tokens, [*fenced[:at], (role, f"{content} more"), *fenced[at + 1 :]]):
            raise ValueError(f"the chat template leaves out a turn of the {role}")
    ids: list[int] = []
    for at, part in enumerate(text.split(_FENCE)):
        if at % 2:
            ids += tokens.bare(tokens.clean(marks[int(part)]))
        else:
            ids += tokens.tokenizer(part, add_special_tokens=False, split_special_tokens=False)["input_ids"]
    return Prompt(turns, text, ids)


def _fenced(mark: str, marks: list[str]) -> str:
    return "" if mark == _FENCE else f"{_FENCE}{marks.index(mark)}{_FENCE}"


def _rendered(tokens: Tokens, turns: list[Turn]) -> str:
    try:
        return str(tokens.tokenizer.apply_chat_template(as_messages(turns), add_generation_prompt=True, tokenize=False))
    except (TemplateError, TypeError) as error:
        raise ValueError(f"the chat template refuses it ({error})") from None
