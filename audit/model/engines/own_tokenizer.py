"""Whether a tokenizer belongs to a model that predicts none of the sample sentences."""

import re
from typing import Any

import torch

from audit.model.engines.tokens import Encoded, Tokens

# The share of related words whose embeddings are closer than unrelated ones. With a foreign tokenizer it is
# chance, 0.5. Published models with their own had 0.83 to 0.99.
_RELATED_SHARE = 0.6
_FEWEST_PAIRS, _MOST_PAIRS = 200, 2000
_SHORTEST_STEM = 4


def is_foreign(module: Any, tokens: Tokens, sentences: list[Encoded]) -> bool:
    """By the embeddings, which need no particular language. Failing that: it should have read what it can spell."""
    if (share := related_share(module, tokens)) is not None:
        return share < _RELATED_SHARE
    return any(_has_every_word(tokens, sentence) for sentence in sentences if " " in sentence.text)


def related_share(module: Any, tokens: Tokens) -> float | None:
    """How often a word such as "walk" is closer to "walked" than to the next token in the vocabulary after "walked".

    That next token is about as frequent, so frequency alone scores 0.5. None if there are too few such words.
    """
    table, ids = getattr(module.get_input_embeddings(), "weight", None), tokens.tokenizer.get_vocab()
    if not isinstance(table, torch.Tensor):
        return None
    pairs = sorted(
        (ids[word], ids[word[:-cut]])
        for word in ids
        for cut in (1, 2)
        if len(word) - cut >= _SHORTEST_STEM and word[:-cut] in ids
    )
    # In a vocabulary sorted by spelling, the next token is related too.
    pairs = [
        (longer, stem)
        for longer, stem in pairs[: 2 * _MOST_PAIRS]
        if longer + 1 < len(table) and tokens.piece(longer + 1)[:3] != tokens.piece(stem)[:3]
    ][:_MOST_PAIRS]
    if len(pairs) < _FEWEST_PAIRS:
        return None
    longer, stem = torch.tensor(pairs, device=table.device).T
    related, unrelated = (
        torch.cosine_similarity(table[stem].float(), table[to].float()) for to in (longer, longer + 1)
    )
    return float((related > unrelated).float().mean())


def _has_every_word(tokens: Tokens, sentence: Encoded) -> bool:
    ids = sentence.ids[sentence.content.start : sentence.content.stop]
    return tokens.unknown not in ids and len(ids) <= len(re.findall(r"\w+|[^\w\s]", sentence.text))
