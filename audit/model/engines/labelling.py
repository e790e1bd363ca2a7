"""What classifiers and taggers share: a head with one output a label, run once over each whole text."""

from abc import abstractmethod
from functools import cached_property

import torch

from audit.errors import ModelError
from audit.model.answers import Answer
from audit.model.backend import Finished
from audit.model.checkpoints.description import Description
from audit.model.engines.engine import Engine, NumberedRequests, blaming
from audit.model.engines.fast_paths import FusedGelu, PackedLinear
from audit.model.engines.network import Network
from audit.model.engines.tokens import Encoded
from audit.model.engines.vetting import own_words


class LabellingEngine(Engine[Network]):
    network_class = Network

    @cached_property
    def labels(self) -> list[str]:
        names = self.network.module.config.id2label
        return [str(names[index]) for index in sorted(names)]

    @property
    def is_cross_encoder(self) -> bool:
        return Description(self.network.module.config.to_dict(), ()).is_cross_encoder

    @abstractmethod
    def read(self, encoded: Encoded, logits: torch.Tensor) -> Answer:
        """The answer for one text."""

    def prepare(self) -> None:
        sample = torch.tensor([own_words(self.tokens, self.limit)] * 2)
        self.network.tune([PackedLinear, FusedGelu], lambda: self.logits(sample))

    def vet(self) -> None:
        """transformers starts a new head's bias at zero, and the first step of training moves it."""
        module = self.network.module
        if len(self.labels) == 1 and self.is_cross_encoder:
            return  # A ranking loss sees only differences between scores, so it never moves the bias.
        body = set(module.base_model.modules())
        layers = [layer for layer in module.modules() if isinstance(layer, torch.nn.Linear) and layer not in body]
        if layers and layers[-1].bias is not None and not layers[-1].bias.any():
            raise ModelError(
                f'the head of "{self.name}" is untrained: its bias is still all zeros, so its labels are random. '
                "Audit a checkpoint that was saved after training. If the bias was frozen, or the loss was one of "
                "ranking, which never moves it, pass --audit-no-model-check."
            )

    def logits(self, ids: torch.Tensor) -> torch.Tensor:
        # In this order, because MPS has no float64.
        logits = self.network.forward(ids, **self._token_types(ids)).logits.cpu().double()
        self.require_finite(logits)
        return logits  # type: ignore[no-any-return]

    def _token_types(self, ids: torch.Tensor) -> dict[str, torch.Tensor]:
        """Most are all zeros, but XLNet and Funnel give their summary token a type of its own."""
        types = self.tokens.tokenizer("a").get("token_type_ids")
        if not types or not any(types):
            return {}
        content = self.tokens.encode(["a"])[0].content
        row = types[: content.start] + [types[content.start]] * (ids.shape[1] - len(types) + len(content))
        return {"token_type_ids": torch.tensor([row + types[content.stop :]] * len(ids), device=self.network.device)}

    def encoded(self, text: str) -> Encoded:
        return self.encode([self.tokens.clean(text)])[0]

    def compute(self, requests: NumberedRequests, finished: Finished) -> None:
        inputs = {}
        for index, request in requests:
            with blaming(request):
                inputs[index] = self.encoded(request.text)
        self.answer_in_batches(inputs, lambda one: len(one.ids), self._answers_to, finished)

    def _answers_to(self, batch: list[Encoded]) -> list[Answer]:
        logits = self.logits(torch.tensor([encoded.ids for encoded in batch]))
        return [self.read(encoded, row) for encoded, row in zip(batch, logits, strict=True)]
