"""Score a classifier's labels as transformers' text-classification pipeline does, but in logs and in batches."""

import torch

from audit.errors import ModelError
from audit.model.answers import LabelScores
from audit.model.checkpoints.formats import WRAP_IT
from audit.model.engines.labelling import LabellingEngine
from audit.model.engines.tokens import Encoded
from audit.record.results import HEAD

_NO_TOKEN = -1


class ClassifierEngine(LabellingEngine):
    def prepare(self) -> None:
        problem = self.network.module.config.problem_type
        if problem == "regression":
            raise ModelError(
                f'"{self.name}" is a regression model: it gives a number, and no label has a probability. To audit '
                "it, wrap it in a callable that turns the number into labels."
            )
        if twice := next((label for label in self.labels if self.labels.count(label) > 1), None):
            raise ModelError(f'"{self.name}" has two labels called "{twice}". Rename one in id2label, in its config.')
        self.multi_label = problem == "multi_label_classification" or len(self.labels) == 1
        self.settings[HEAD] = "multi-label" if self.multi_label else "single-label"
        if any("entail" in label.lower() for label in self.labels):
            self.cautions.append(
                "is an NLI model, made for a premise and a hypothesis, and was given single texts. To audit it as a "
                f"zero-shot classifier with your own labels, {WRAP_IT}."
            )
        elif self.is_cross_encoder:
            self.cautions.append(
                "is a cross-encoder, made for pairs of texts, and was given single texts. That says nothing of how it "
                "ranks. To audit a reranker, name its folder, or pass a CrossEncoder to run_audit."
            )
        elif self.labels == ["LABEL_0"]:
            self.cautions.append(
                "has one output with no name, and was audited as a classifier. If it is a reranker, save it with "
                "sentence-transformers' CrossEncoder, which records that. Otherwise name the label in id2label."
            )
        super().prepare()

    def logits(self, ids: torch.Tensor) -> torch.Tensor:
        config = self.network.module.config.get_text_config()
        if getattr(config, "pad_token_id", None) is not None:
            return super().logits(ids)
        # A classifier made from GPT-2 refuses a batch unless it knows the padding token, though ours have no padding.
        config.pad_token_id = _NO_TOKEN
        try:
            return super().logits(ids)
        finally:
            config.pad_token_id = None

    def read(self, encoded: Encoded, logits: torch.Tensor) -> LabelScores:
        scores = torch.nn.functional.logsigmoid(logits) if self.multi_label else logits.log_softmax(-1)
        by_label = dict(zip(self.labels, scores.tolist(), strict=True))
        return LabelScores(by_label, self.multi_label, unknown=self.tokens.unknown_in(encoded))
