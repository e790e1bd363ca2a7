"""Answer requests with an encoder and a decoder."""

import torch

from audit.model.backend import Finished
from audit.model.engines.engine import Engine, NumberedRequests
from audit.model.engines.fast_paths import PackedLinear
from audit.model.engines.generating import generate
from audit.model.engines.network import Network
from audit.model.engines.vetting import own_words


class Seq2SeqEngine(Engine[Network]):
    network_class = Network

    def prepare(self) -> None:
        self.network.tune([PackedLinear], self._sample)
        # NLLB and M2M100 are told the language of the text by their tokenizer, and the other by the first token.
        source = getattr(self.tokens.tokenizer, "src_lang", None)
        if source and self.network.module.generation_config.forced_bos_token_id is None:
            self.cautions.append(
                f"translates between many languages. It read the text as {source}, and was not told which to write. "
                'In a copy of the model, set "forced_bos_token_id" in generation_config.json to the id of that '
                'language\'s token, and "src_lang" in tokenizer_config.json.'
            )

    def vet(self) -> None:
        """No text suits every task and language, so only a suite's controls can tell whether it is trained."""
        self.require_finite(self._sample())

    def _sample(self) -> torch.Tensor:
        ids = torch.tensor([own_words(self.tokens, self.limit)] * 2, device=self.network.device)
        logits = self.network.forward(ids, decoder_input_ids=ids[:, :3]).logits
        return logits.float().log_softmax(-1)  # type: ignore[no-any-return]

    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        generate(self, requests, finished)
