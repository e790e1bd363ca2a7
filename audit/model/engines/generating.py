"""Greedy output of a causal or a sequence-to-sequence model, from transformers' own `generate`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import torch

from audit.model.answers import GeneratedText
from audit.model.backend import Finished
from audit.model.engines.engine import Engine, NumberedRequests, blaming
from audit.model.engines.tokens import Encoded
from audit.record.scripts import word_character

# All else comes from the model's own generation config, such as the token that selects a translator's language.
_GREEDY = {
    "do_sample": False,
    "num_beams": 1,
    "num_return_sequences": 1,
    "return_dict_in_generate": True,
} | dict.fromkeys(("output_scores", "output_logits", "output_attentions", "output_hidden_states"), False)
# These are switched off where a config has them.
_NOT_GREEDY = (
    *("penalty_alpha", "dola_layers", "constraints", "force_words_ids"),  # Other ways to search.
    *("prompt_lookup_num_tokens", "assistant_early_exit", "use_mtp"),  # Ways to the same words that take no batch.
    *("token_healing", "max_time"),  # One rewrites the prompt, and the other depends on the machine.
    "stop_strings",  # Applied to the text afterwards, since `generate` fills up a stopped row with ordinary tokens.
)


class _Prompt(NamedTuple):
    encoded: Encoded
    ids: list[int]
    max_new_tokens: int


def generate(engine: Engine[Any], requests: NumberedRequests, finished: Finished) -> None:
    continues = not engine.network.module.config.is_encoder_decoder
    opening = engine.tokens.opening() if continues else []
    by_limit: dict[int, dict[int, _Prompt]] = {}
    for index, request in requests:
        with blaming(request):
            encoded = engine.encode([engine.tokens.clean(request.text)])[0]
            # An end-of-text token after the prompt would make a causal model start a new text.
            ids = opening + encoded.ids[encoded.content.start : encoded.content.stop] if continues else encoded.ids
            engine.require_short(request.max_new_tokens + len(ids) * continues)
        by_limit.setdefault(request.max_new_tokens, {})[index] = _Prompt(encoded, ids, request.max_new_tokens)

    def answers_to(batch: list[_Prompt]) -> Iterator[GeneratedText]:
        for prompt, written in zip(batch, _new_tokens(engine, batch, continues), strict=True):
            yield _until_a_stop_string(engine, _answer(engine, prompt, written, continues))

    for prompts in by_limit.values():
        engine.answer_in_batches(prompts, lambda prompt: len(prompt.ids), answers_to, finished)


def stop_string_end(engine: Engine[Any], text: str) -> int | None:
    declared = getattr(engine.network.module.generation_config, "stop_strings", None) or []
    stops = [declared] if isinstance(declared, str) else declared
    return min((text.index(stop) + len(stop) for stop in stops if stop and stop in text), default=None)


def _until_a_stop_string(engine: Engine[Any], answer: GeneratedText) -> GeneratedText:
    end = stop_string_end(engine, answer.text)
    return replace(answer, text=answer.text[:end], cut_off=False) if end else answer


def end_tokens(engine: Engine[Any]) -> list[int]:
    end = engine.network.module.generation_config.eos_token_id
    return end if isinstance(end, list) else [end]


def greedily(engine: Engine[Any], ids: torch.Tensor, max_new_tokens: int, **more: Any) -> Any:
    """What `generate` returns, with its `sequences` and its cache."""

    def refusing_nan(so_far: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        engine.require_finite(scores.amax(-1))
        return scores

    return engine.network.module.generate(
        input_ids=ids,
        max_new_tokens=max_new_tokens,
        logits_processor=[refusing_nan],
        # Forced at the limit, as by Marian, the end token would hide that the output was cut off.
        forced_eos_token_id=None,
        **_GREEDY,
        **{key: None for key in _NOT_GREEDY if getattr(engine.network.module.generation_config, key, None) is not None},
        **{"attention_mask": torch.ones_like(ids)} | more,
    )


def _new_tokens(engine: Engine[Any], batch: list[_Prompt], continues: bool) -> list[list[int]]:
    ids = torch.tensor([prompt.ids for prompt in batch], device=engine.network.device)
    # One more shows whether the last word was whole.
    rows = greedily(engine, ids, batch[0].max_new_tokens + 1).sequences
    # A decoder's row opens with its start token, which in some models is also the end token.
    return rows[:, ids.shape[1] if continues else 1 :].tolist()  # type: ignore[no-any-return]


def _answer(engine: Engine[Any], prompt: _Prompt, written: list[int], continues: bool) -> GeneratedText:
    ends = end_tokens(engine)
    # A row that ends before the others is filled up, with a token that need not be a special one.
    stop = next((at for at, token in enumerate(written) if token in ends), None)
    # Decoded alone, a continuation would lose the space before its first word under SentencePiece.
    before = prompt.ids if continues else []
    kept = written[:stop][: prompt.max_new_tokens]
    lead, whole, longer = (
        engine.tokens.tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        for ids in (before, before + kept, before + written[:stop])
    )
    # Half of a character is decoded as U+FFFD.
    ends_in_a_whole_word = re.match(word_character(), whole[-1:]) and not re.match(
        rf"{word_character()}|\ufffd", longer[len(whole) :]
    )
    cut_off = stop is None and not ends_in_a_whole_word
    return GeneratedText(whole[len(lead) :], cut_off, unknown=engine.tokens.unknown_in(prompt.encoded))
