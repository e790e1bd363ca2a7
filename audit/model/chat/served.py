"""A model behind an OpenAI-compatible server. The `openai` library is imported only when a reply is not cached."""

from dataclasses import replace
from importlib.util import find_spec

from audit.errors import ModelError
from audit.limits import Limits
from audit.model.backend import SERVED, Scorer, Warn
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import SCORER_VERSION
from audit.record.hashing import digest
from audit.record.results import ModelInfo


def served_model(name: str, options: ModelOptions, limits: Limits) -> Model:
    endpoint = (options.endpoint or "").rstrip("/")

    def start(warn: Warn) -> Scorer:
        if not find_spec("openai"):
            raise ModelError("--audit-endpoint needs the openai library: pip install 'pytest-bias-audit[served]'")
        from audit.model.chat.client import ChatClient

        return ChatClient(name, endpoint, limits)

    fingerprint = digest("served", endpoint, name, options.fingerprint, size=64) if options.fingerprint else ""
    info = ModelInfo(
        name=name, kind="chat", fingerprint=fingerprint, weights=fingerprint, dtype=options.dtype, scorer=SCORER_VERSION
    )
    return Model(info, SERVED, start, replace(options, cache=options.cache and bool(fingerprint)))
