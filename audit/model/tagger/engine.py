"""Find entities: each word takes the tag of its first token."""

import torch

from audit.errors import ModelError
from audit.model.answers import FoundEntities
from audit.model.engines.labelling import LabellingEngine
from audit.model.engines.tokens import Encoded
from audit.model.tagger.schemes import entities_of, with_outside_named


class TaggerEngine(LabellingEngine):
    def prepare(self) -> None:
        if not self.tokens.tokenizer.is_fast:
            raise ModelError(
                f'the tokenizer of "{self.name}" cannot say which characters a token covers, so its entities cannot '
                "be placed. Name a fast tokenizer with --audit-tokenizer, or wrap the model in a callable."
            )
        self.labels = with_outside_named(self.labels)
        super().prepare()

    def encoded(self, text: str) -> Encoded:
        encoded = super().encoded(text)
        if len(encoded.text) != len(text):
            raise ValueError("it holds one of the tokenizer's special tokens, or is not in Unicode's NFC. Reword it")
        return encoded

    def read(self, encoded: Encoded, logits: torch.Tensor) -> FoundEntities:
        assert encoded.offsets is not None
        best = logits.argmax(-1).tolist()
        tagged = [(*encoded.offsets[at], self.labels[best[at]]) for at in encoded.content]
        return FoundEntities(entities_of(encoded.text, tagged), unknown=self.tokens.unknown_in(encoded))
