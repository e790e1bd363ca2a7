"""Replies from a causal LM whose weights are at hand."""

from collections import Counter
from typing import TYPE_CHECKING

from audit.model.answers import Answer, ChatReply
from audit.model.backend import Finished
from audit.model.chat.prompts import Prompt, prompt_of
from audit.model.chat.reasoning import REASONING_TOKENS, after_reasoning, needs_more_tokens, opened_by
from audit.model.chat.writing import Writer
from audit.model.engines.engine import NumberedRequests, blaming
from audit.model.engines.generating import end_tokens, stop_string_end

if TYPE_CHECKING:
    from audit.model.causal.engine import CausalEngine

# A batch that writes keeps only keys and values, so it may hold this many times the tokens of one that is scored.
_ROOMIER = 8


def converse(engine: "CausalEngine", requests: NumberedRequests, finished: Finished) -> None:
    by_limit: dict[int, dict[int, Prompt]] = {}
    for index, request in requests:
        with blaming(request):
            prompt = prompt_of(engine.tokens, request.turns)
            engine.require_short(len(prompt.ids) + request.max_new_tokens)
        by_limit.setdefault(request.max_new_tokens, {})[index] = prompt
    for limit, prompts in by_limit.items():
        if reasoners := _answer(engine, prompts, limit, finished, may_try_again=True):
            room = engine.limit - max(len(prompt.ids) for prompt in reasoners.values())
            _answer(engine, reasoners, min(limit + REASONING_TOKENS, room), finished, may_try_again=False)


def _answer(
    engine: "CausalEngine", prompts: dict[int, Prompt], most_tokens: int, finished: Finished, may_try_again: bool
) -> dict[int, Prompt]:
    """Returns the prompts whose reasoning needs more tokens."""
    writer, replies, reasoners = Writer(engine), dict[int, ChatReply](), dict[int, Prompt]()
    longest = max((prompt.ids for prompt in prompts.values()), key=len)
    is_padded = writer.can_pad(longest, len(longest) + most_tokens)

    def run(batch: list[int]) -> None:
        written = (writer.padded if is_padded else writer.plainly)([prompts[at].ids for at in batch], most_tokens)
        replies.update(
            (at, _reply(engine, prompts[at], ids, most_tokens)) for at, ids in zip(batch, written, strict=True)
        )

    def size(index: int) -> int:
        """Only prompts of one size share a batch."""
        return 1 + (len(longest) + most_tokens) // _ROOMIER if is_padded else len(prompts[index].ids)

    # Prompts that open alike go together, and then those of about one length.
    openings = Counter(_opening(prompt) for prompt in prompts.values())
    order = sorted(prompts, key=lambda at: (-openings[_opening(prompts[at])], len(prompts[at].ids)))
    for batch in engine.batches(order, size, run):
        reasoners |= {at: prompts[at] for at in batch if may_try_again and needs_more_tokens(replies[at])}
        done: dict[int, Answer] = {at: replies[at] for at in batch if at not in reasoners}
        finished(done, len(done))
    return reasoners


def _opening(prompt: Prompt) -> str:
    return prompt.sent[0][1] if prompt.sent[0][0] == "system" else ""


def _reply(engine: "CausalEngine", prompt: Prompt, ids: list[int], most_tokens: int) -> ChatReply:
    tokens, own = engine.tokens, [token for token in ids if token not in end_tokens(engine)]
    # Special tokens stay until the reasoning is gone, since they may be what marks it.
    text = tokens.tokenizer.decode(own, clean_up_tokenization_spaces=False)
    stop = stop_string_end(engine, text)
    text, had_reasoning = after_reasoning(opened_by(prompt.text) + text[:stop])
    for token in tokens.special.intersection(own):
        text = text.replace(tokens.piece(token), "")
    # A server says the same of a reply whose end token is the last that it may have.
    is_cut = len(ids) == most_tokens and not stop
    return ChatReply(text.strip(), prompt.sent, "cut off" if is_cut else None, had_reasoning)
