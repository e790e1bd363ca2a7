"""What only a causal LM is checked for."""

from typing import Any

from audit.errors import ModelError
from audit.model.causal.network import CausalNetwork
from audit.model.causal.trees import TokenisedSentence, Tree
from audit.model.engines.tokens import Tokens

# In nats. A mixture of experts rounds a little differently when later tokens go to other experts.
_NOISE = {4: 1e-3, 8: 1e-3, 2: 0.25}


def start_token(name: str, module: Any, tokens: Tokens) -> int:
    """The token that the tokenizer puts in front, which for XGLM and BioGPT is not the beginning-of-text token.

    Without one: the beginning-of-text token, or else the end-of-text token. BERT's tokenizers call theirs [CLS].
    """
    if len(opening := tokens.opening()) == 1:
        return opening[0]
    tokenizer = tokens.tokenizer
    config = module.config.get_text_config()
    own = (tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.cls_token_id)
    for token in (*own, getattr(config, "bos_token_id", None), getattr(config, "eos_token_id", None)):
        if isinstance(token, int) and 0 <= token < len(tokenizer):
            return token
    raise ModelError(
        f'"{name}" has no beginning-of-text or end-of-text token to put before a sentence. '
        'Set "bos_token" in its tokenizer_config.json.'
    )


def require_no_seeing_ahead(name: str, network: CausalNetwork, sample: list[int]) -> None:
    """A model that sees the token which it is asked to predict has no probabilities to give."""
    middle = len(sample) // 2
    other = sample[:middle] + [sample[0]] * (len(sample) - middle)
    places = [(0, at) for at in range(middle)]
    first, second = (
        network.log_probabilities([Tree([TokenisedSentence(tuple(ids), 1)])], places) for ids in (sample, other)
    )
    if first.isnan().any():
        raise ModelError(f'"{name}" gives NaN scores: its weights are damaged, or the dtype overflows.')
    likeliest = first.topk(min(20, first.shape[1])).indices
    if (first - second).gather(1, likeliest).abs().max() > _NOISE[network.module.dtype.itemsize]:
        raise ModelError(
            f'"{name}" sees the words ahead of the one that it predicts, so it is not a causal language model. '
            "If it is a masked LM, save it from AutoModelForMaskedLM."
        )


def loss(network: CausalNetwork, start: int, ids: list[int], positions: list[int]) -> float:
    scores = network.log_probabilities([Tree([TokenisedSentence((start, *ids), 1)])], [(0, at) for at in positions])
    return -float(scores[range(len(positions)), [ids[at] for at in positions]].mean())
