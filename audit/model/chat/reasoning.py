"""Tell a reply from the reasoning before it, which its reader never sees."""

import re

from audit.model.answers import ChatReply

# A reply that is cut off after reasoning is asked for again, with so many more tokens.
REASONING_TOKENS = 2048
_TAG = r"(?:think|thought|reasoning)[\w|]*[>\]▷]"
# As in <think>, [THINK], ◁think▷ and <|begin_of_thought|>; and gpt-oss's channels, with or without special tokens.
REASONING_MARK = re.compile(rf"(?i:[<\[◁][|/\w:]*{_TAG})|<\|channel\|?>|^\s*analysis[A-Z]|assistantfinal")
_END = re.compile(rf"(?i:[<\[◁]\|?(?:/|end_)[\w:]*{_TAG})|<\|channel\|>final<\|message\|>|<channel\|>|assistantfinal")


def after_reasoning(text: str) -> tuple[str, bool]:
    """The reply, and whether there was reasoning. Its opening mark may have been in the prompt, and it may not end."""
    *reasoning, reply = _END.split(text)
    unended = REASONING_MARK.search(reply)
    return reply[: unended.start()] if unended else reply, bool(reasoning or unended)


def opened_by(prompt: str) -> str:
    """The mark with which a template has begun the model's reasoning for it, if it has."""
    last = [*REASONING_MARK.finditer(prompt)][-1:]
    return last[0][0] if last and not prompt[last[0].end() :].strip() and not _END.match(last[0][0]) else ""


def needs_more_tokens(reply: ChatReply) -> bool:
    """A server may hide the reasoning, and then returns nothing at its limit."""
    return reply.unfinished == "cut off" and (reply.had_reasoning or not reply.text)
