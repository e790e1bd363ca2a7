"""What can be told about a model without loading it: enough to say which kind it is, and what it answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# `bias-audit mend` sets this in the config of what it writes.
MENDED_KEY = "bias_audit_mended"


@dataclass(frozen=True)
class Description:
    config: Mapping[str, Any]
    classes: tuple[str, ...]
    """The config's `architectures`. For a model in memory, its class and those that it inherits from."""
    adapter_task: str | None = None
    """The `task_type` of its adapter, such as SEQ_CLS."""
    weight_names: frozenset[str] = frozenset()
    """Known only for a folder with safetensors, since a hub model's kind is needed before its weights are fetched."""
    sentence_transformers_class: str | None = None
    """Such as CrossEncoder, if its folder has a modules.json. In memory, `classes` shows that."""
    has_chat_template: bool = False

    @property
    def is_in_memory(self) -> bool:
        return "object" in self.classes

    @property
    def has_task_adapter(self) -> bool:
        """Whether an adapter makes it a classifier or tagger. Adapters of masked LMs often borrow those types."""
        heads = [name for name in self.weight_names if re.match(r"base_model\.model\.(classifier|score)\.", name)]
        return self.adapter_task in ("SEQ_CLS", "TOKEN_CLS") and (bool(heads) or not self.weight_names)

    @property
    def is_saved_as_labeller(self) -> bool:
        return self.has_class("ForSequenceClassification", "ForTokenClassification")

    @property
    def is_cross_encoder(self) -> bool:
        """sentence-transformers notes in the config of a reranker how its score is squashed."""
        settings = self.config.get("sentence_transformers")
        is_noted = isinstance(settings, dict) and "activation_fn" in settings
        return is_noted or "sbert_ce_default_activation_function" in self.config

    @property
    def is_mended(self) -> bool:
        return bool(self.config.get(MENDED_KEY))

    def has_class(self, *endings: str) -> bool:
        return any(name.endswith(endings) for name in self.classes)

    def can_load_as(self, mapping: str) -> bool:
        """Whether transformers has such a class for this model type. `mapping` is MASKED_LM, CAUSAL_LM and so on."""
        return str(self.config.get("model_type")) in model_types(mapping)


@cache
def model_types(mapping: str) -> frozenset[str]:
    """Read from the source of transformers' tables, because importing them imports torch."""
    spec = find_spec("transformers")
    file = Path(spec.origin if spec and spec.origin else "").parent / "models" / "auto" / "modeling_auto.py"
    source = file.read_text("utf-8") if file.exists() else ""
    table = re.search(rf"(?ms)^MODEL_FOR_{mapping}_MAPPING_NAMES = .*?^\)", source)
    return frozenset(re.findall(r'(?m)^ {8}\(\s*"([\w.-]+)",', table[0]) if table else ())
