"""The parts of a model's generation config that change what greedy decoding writes."""

from typing import Any

# Each with the value that does nothing.
_STEERING = {
    "repetition_penalty": 1,
    "encoder_repetition_penalty": 1,
    "no_repeat_ngram_size": 0,
    "encoder_no_repeat_ngram_size": 0,
    "min_length": 0,
    "min_new_tokens": 0,
    "guidance_scale": 1,
    "exponential_decay_length_penalty": None,
    "bad_words_ids": None,
    "suppress_tokens": None,
    "begin_suppress_tokens": None,
    "sequence_bias": None,
    "stop_strings": None,
    "forced_bos_token_id": None,
    "decoder_start_token_id": None,
    "eos_token_id": None,
}


def steering_settings(module: Any) -> dict[str, str]:
    config = getattr(module, "generation_config", None)
    values = {key: getattr(config, key, None) for key in _STEERING}
    return {key: str(value) for key, value in values.items() if value not in (None, [], _STEERING[key])}
