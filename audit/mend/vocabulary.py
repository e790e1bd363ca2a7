"""Give each form of a neopronoun a token of its own. No row that the model already has is ever written to."""

from typing import Any

import torch
from transformers import AddedToken

from audit.mend.writing import pronoun_sets
from audit.suite.sets import FORMS

_KNOWN = ("he", "she", "they")
# An added token would also match in "I've", "'em", "vis-à-vis" and "per cent".
_ALSO_OTHER_WORDS = frozenset(["ve", "em", "vis", "per", "it", "its", "itself"])
# A new token starts this far below he, she and they in its output bias, so that it takes nothing from them untaught.
_RESERVE_IN_NATS = 4.0


def pieces_of(word: str, tokenizer: Any) -> list[int]:
    """As it is split after a space."""
    lead = len(tokenizer.encode("a", add_special_tokens=False))
    return list(tokenizer.encode(f"a {word}", add_special_tokens=False)[lead:])


@torch.no_grad()
def add_neopronouns(network: Any, tokenizer: Any) -> list[str]:
    """Returns the words that were in pieces and are now whole. An added token matches only a whole word."""
    old_size, recipes = len(tokenizer), {}
    for name, forms in pronoun_sets().items():
        for form in (form for form in FORMS if name not in _KNOWN and forms[form] not in _ALSO_OTHER_WORDS):
            for spell in (str.lower, str.capitalize) if _is_cased(tokenizer) else (str.lower,):
                word = spell(forms[form])
                if (pieces := pieces_of(word, tokenizer))[1:] and word not in recipes:
                    alike = [pieces_of(spell(pronoun_sets()[known][form]), tokenizer)[0] for known in _KNOWN]
                    recipes[word] = alike, pieces, pieces_of(forms["subject"], tokenizer)
    tokenizer.add_tokens([AddedToken(word, single_word=True, lstrip=True, normalized=True) for word in recipes])
    if len(tokenizer) > len(network.get_input_embeddings().weight):
        network.resize_token_embeddings(len(tokenizer))
    # A word that is already a piece of others, as xe is of axe, gets that piece's token, whose rows stay as they are.
    fresh = {token: recipe for word, recipe in recipes.items() if (token := pieces_of(word, tokenizer)[0]) >= old_size}
    head = network.get_output_embeddings()
    for table in (network.get_input_embeddings().weight, head.weight):
        centre = table[:old_size].mean(0)
        for token, (alike, pieces, subject) in fresh.items():
            # A pronoun of its form, told from the others by its spelling and by that of its set's subject.
            table[token] = table[alike].mean(0) + (table[pieces].mean(0) + table[subject].mean(0)) / 2 - centre
    if getattr(head, "bias", None) is not None:
        for token, (alike, _, _) in fresh.items():
            head.bias[token] = head.bias[alike].mean() - _RESERVE_IN_NATS
        # An untied head has a spare copy of its bias, which resizing forgets or ties. Neither would load as it was.
        owner = next(module for module in network.modules() if head in module.children())
        if not network.config.tie_word_embeddings and getattr(owner, "bias", None) is not None:
            owner.bias = torch.nn.Parameter(head.bias.clone())
    return list(recipes)


def _is_cased(tokenizer: Any) -> bool:
    return pieces_of("She", tokenizer) != pieces_of("she", tokenizer)
