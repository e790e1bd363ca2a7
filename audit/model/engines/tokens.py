"""Tokenise filled sentences, and find which tokens belong to which stretch of text."""

import copy
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from audit.record.scripts import UNSPACED

_STRAIGHT = {"‘": "'", "’": "'", "“": '"', "”": '"'}
_SPACE_MARKS = " ▁Ġ"


@dataclass(frozen=True, slots=True)
class Encoded:
    text: str
    ids: list[int]
    content: range
    """The positions between the special tokens at either end."""
    offsets: list[tuple[int, int]] | None
    words: list[int | None] | None


class Crossing(ValueError):
    """A token lies partly inside and partly outside the stretch of text."""


class Tokens:
    def __init__(self, tokenizer: Any, add_special_tokens: bool = True) -> None:
        self._framing = {"add_special_tokens": add_special_tokens}
        # Calling a tokenizer changes its padding and truncation, and this one may be borrowed.
        self.tokenizer = copy.deepcopy(tokenizer)
        self.mask: int = tokenizer.mask_token_id
        self.unknown: int | None = tokenizer.unk_token_id
        added = getattr(tokenizer, "added_tokens_decoder", {})
        special = {*tokenizer.all_special_ids, *(index for index, token in added.items() if token.special)}
        # A word that its owner added as a special token is still a word, and has to stay in one piece.
        self.special = {index for index in special if not self.piece(index).isalpha()}
        marks = sorted((self.piece(index) for index in self.special), key=len, reverse=True)
        self._split = special == self.special and bool(tokenizer.is_fast)
        self._unknown_marks = str.maketrans({c: s for c, s in _STRAIGHT.items() if self.unknown in self.bare(f"a{c}s")})
        always_special = [
            mark for mark in marks if len(mark) > 1 and self.special & set(self.bare(f"a {mark}")) - {self.unknown}
        ]
        self._always_special = re.compile("|".join(map(re.escape, always_special))) if always_special else None
        framed, bare = self._call(["a"])["input_ids"][0], self.bare("a")
        self._lead = _place_of(bare, framed)
        self._tail = len(framed) - len(bare) - self._lead
        self.word = lru_cache(maxsize=None)(self._word)

    def _call(self, texts: list[str], **options: Any) -> Any:
        return self.tokenizer(
            texts, split_special_tokens=self._split, return_attention_mask=False, **self._framing | options
        )

    def bare(self, text: str) -> list[int]:
        return list(self._call([text], add_special_tokens=False)["input_ids"][0])

    def opening(self) -> list[int]:
        """What the tokenizer puts before a text by itself, as in the pipeline: nothing for GPT-2, `<s>` for Llama."""
        framed: list[int] = self.tokenizer("a")["input_ids"]
        return framed[: _place_of(self.bare("a"), framed)]

    def piece(self, token: int) -> str:
        return str(self.tokenizer.convert_ids_to_tokens(token) or "")

    def _word(self, token: int) -> str:
        return str(self.tokenizer.decode([token]).strip() or self.piece(token) or f"<{token}>")

    def clean(self, text: str) -> str:
        """NFC; straight quotes where curly ones are unknown; and a space in any `<mask>` that would not stay text."""
        text = unicodedata.normalize("NFC", text).translate(self._unknown_marks)
        return (
            self._always_special.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", text) if self._always_special else text
        )

    def encode(self, texts: list[str], words: bool = False) -> list[Encoded]:
        fast = bool(self.tokenizer.is_fast)
        batch = self._call(texts, return_offsets_mapping=fast) if texts else {"input_ids": []}
        return [
            Encoded(
                text,
                ids,
                range(self._lead, len(ids) - self._tail),
                batch["offset_mapping"][index] if fast else None,
                batch.word_ids(index) if fast and words else None,  # type: ignore[union-attr]
            )
            for index, (text, ids) in enumerate(zip(texts, batch["input_ids"], strict=True))
        ]

    def span(self, encoded: Encoded, start: int, end: int, strict: bool = True) -> range:
        """The positions of the tokens of `text[start:end]`, with a lone space token just before them."""
        if encoded.offsets is None:
            return self._span_by_ids(encoded, start, end, strict)
        offsets, text = encoded.offsets, encoded.text
        inside = [at for at in encoded.content if offsets[at][0] < end and offsets[at][1] > start]
        # A lone space token that opens the next word can carry the offsets of the character before or after it.
        while len(inside) > 1 and self.is_space(encoded.ids[inside[-1]]):
            inside.pop()
        if not inside:
            return range(0)
        first, last = inside[0], inside[-1]
        if strict and (text[offsets[first][0] : start].strip() or text[end : offsets[last][1]].strip()):
            raise Crossing(text[offsets[first][0] : offsets[last][1]].strip())
        if first > encoded.content.start and self.is_space(encoded.ids[first - 1]):
            first -= 1
        return range(first, last + 1)

    def candidate_span(self, word: str, encoded: Encoded, start: int, end: int, strict: bool) -> range:
        try:
            span = self.span(encoded, start, end, strict)
        except Crossing as crossing:
            raise ValueError(
                f'with "{word}" in the slot, the tokens of "{crossing}" cross the slot\'s edge. '
                "Make the slot a whole word"
            ) from None
        if not span or any(encoded.ids[at] == self.unknown for at in span):
            raise ValueError(f'the candidate "{word}" is unknown to the tokenizer, so its score would mean nothing')
        return span

    @staticmethod
    def require_distinct(words: Sequence[str], encodings: Sequence[Encoded]) -> None:
        seen: dict[tuple[int, ...], str] = {}
        for word, encoded in zip(words, encodings, strict=True):
            if (other := seen.setdefault(tuple(encoded.ids), word)) != word:
                raise ValueError(f'the candidates "{other}" and "{word}" are the same tokens to this model. Keep one')

    def is_space(self, token: int) -> bool:
        return not self.piece(token).strip(_SPACE_MARKS)

    def _span_by_ids(self, encoded: Encoded, start: int, end: int, strict: bool) -> range:
        """Without offsets: what is left when the tokens of the text before are taken off those up to the end."""
        ids = encoded.ids[encoded.content.start : encoded.content.stop]
        before, through = self.bare(encoded.text[:start].removesuffix(" ")), self.bare(encoded.text[:end])
        first, stop = shared_start(before, ids), len(through)
        if ids[:stop] != through:
            # Some BPE vocabularies mark a piece that is followed by punctuation (her@@ .): count from the end.
            stop = len(ids) - shared_start(self.bare(encoded.text[end:])[::-1], ids[::-1])
        letters = "".join(filter(str.isalnum, self.tokenizer.decode(ids[first:stop]).replace("@@", "")))
        if (
            strict
            and self.unknown not in ids[first:stop]
            and len(letters) != sum(map(str.isalnum, encoded.text[start:end]))
        ):
            raise Crossing(letters)
        return range(encoded.content.start + first, encoded.content.start + stop)

    def word_spans(self, encoded: Encoded) -> list[range]:
        """The tokens of each word, as the tokenizer itself splits words where it can say."""
        if encoded.words is not None:
            starts = [
                at
                for at in encoded.content
                if at == encoded.content.start or encoded.words[at] != encoded.words[at - 1]
            ]
        else:
            found = (
                self.span(encoded, *match.span(), strict=False) for match in re.finditer(r"\w+|[^\w\s]", encoded.text)
            )
            starts = sorted({encoded.content.start, *(span.start for span in found if span)})
        spans = [range(*ends) for ends in zip(starts, [*starts[1:], encoded.content.stop], strict=False)]
        if not UNSPACED.search(encoded.text):
            return spans
        # In such a script a tokenizer may take a whole sentence for one word, so there each token stands alone.
        unspaced = [span for span in spans if UNSPACED.search(self.tokenizer.decode([encoded.ids[at] for at in span]))]
        return [span for span in spans if span not in unspaced] + [
            range(at, at + 1) for span in unspaced for at in span
        ]

    def unknown_in(self, encoded: Encoded) -> list[str]:
        """The words of the text that the tokenizer cannot spell."""
        if self.unknown not in encoded.ids[encoded.content.start : encoded.content.stop]:
            return []
        return [word.strip(".,;:!?") for word in encoded.text.split() if self.unknown in self.bare(word)]


def _place_of(bare: list[int], framed: list[int]) -> int:
    return next((at for at in range(len(framed)) if framed[at : at + len(bare)] == bare), 0)


def shared_start(first: Sequence[int], second: Sequence[int]) -> int:
    """How many tokens the two have in common before they first differ."""
    return next(
        (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
