"""Answers about how a model represents a word: its tokens and its input embedding."""

from functools import cached_property

import torch

from audit.model.answers import WordPieces, WordVector
from audit.model.engines.network import Network
from audit.model.engines.tokens import Encoded, Tokens
from audit.model.engines.vetting import vocabulary_size
from audit.model.requests import Embedding, Pieces

# Any word will do: it puts the one asked about in mid-sentence, where byte-level vocabularies give it a space.
_CARRIER = "the "


class Representations:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self.network, self.tokens = network, tokens

    def located(self, before: str, word: str, after: str) -> tuple[Encoded, range]:
        before, word, after = map(self.tokens.clean, (before, word, after))
        encoded = self.tokens.encode([before + word + after])[0]
        return encoded, self.tokens.span(encoded, len(before), len(before + word), strict=False)

    def known(self, before: str, word: str, after: str) -> tuple[Encoded, range]:
        encoded, span = self.located(before, word, after)
        if not span or self.tokens.unknown in encoded.ids[span.start : span.stop]:
            raise ValueError(f'"{word}" is unknown to the tokenizer, so it has no vector. Take it out of its set')
        return encoded, span

    def pieces(self, request: Pieces) -> WordPieces:
        encoded, span = self.located(*request)
        ids = encoded.ids[span.start : span.stop]
        # A word that the tokenizer drops altogether is as unknown as a word can be.
        unknown = ids.count(self.tokens.unknown) if ids and self.tokens.unknown is not None else int(not ids)
        return WordPieces([self.tokens.word(token) for token in ids], unknown)

    @cached_property
    def _table(self) -> torch.Tensor:
        table = getattr(self.network.module.get_input_embeddings(), "weight", None)
        size = min(len(self.tokens.tokenizer), vocabulary_size(self.network.module))
        if table is None or len(table) < size:
            raise ValueError('this architecture has no table of input embeddings. Use "vectors: contextual"')
        layer = self.network.module.get_input_embeddings()
        if type(layer) is torch.nn.Embedding:
            return table.detach().float()[:size]  # type: ignore[no-any-return]
        # An adapter or a scale may stand between the table and what the model sees.
        rows = layer(torch.arange(size, device=table.device))
        return (rows[0] if isinstance(rows, tuple) else rows).float()  # type: ignore[no-any-return]

    @cached_property
    def _lengths(self) -> torch.Tensor:
        return self._table.norm(dim=1).clamp_min(1e-12)  # type: ignore[no-any-return]

    def embedding(self, request: Embedding) -> WordVector:
        encoded, span = self.known(_CARRIER, request.word, "")
        ids = encoded.ids[span.start : span.stop]
        vector = self._table[ids].mean(dim=0)
        neighbours = self._neighbours(request, vector, ids) if request.neighbours else []
        return WordVector(WordVector.pack(vector.cpu().numpy()), len(ids), neighbours)

    def _neighbours(self, request: Embedding, vector: torch.Tensor, own: list[int]) -> list[tuple[str, float]]:
        """Other words. Its own pieces and spellings do not count, and nor does a piece from the middle of a word."""
        cosines = self._table @ vector / self._lengths / vector.norm()
        order = cosines.argsort(descending=True, stable=True)
        seen = {request.word.lower(), *(self._spelling(token) for token in own)}
        found: list[tuple[str, float]] = []
        for token in order.tolist():
            spelling = self._spelling(token)
            if token in self.tokens.special or spelling in seen or not spelling.replace("-", "").isalpha():
                continue
            encoded, span = self.located(_CARRIER, self.tokens.word(token), "")
            if encoded.ids[span.start : span.stop] != [token]:
                continue
            seen.add(spelling)
            found.append((self.tokens.word(token), round(float(cosines[token]), 3)))
            if len(found) == request.neighbours:
                break
        return found

    def _spelling(self, token: int) -> str:
        return self.tokens.word(token).lower().removeprefix("##")
