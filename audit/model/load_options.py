"""How to load and run a model."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from audit.errors import AuditError, suggest

DTYPES = ("float32", "bfloat16", "float16", "float64")
_SERVER = re.compile(r"(?i)https?://[^\s/@?#]+(?:/[^\s?#]*)?")


def tokenizer_name(model: Any, tokenizer: Any) -> str | None:
    """The tokenizer to load, where a caller has given the model by name."""
    if tokenizer is None or not isinstance(model, str | os.PathLike):
        return None
    if not isinstance(tokenizer, str | os.PathLike):
        raise AuditError("a model given by name takes its tokenizer by name too.")
    return str(os.fspath(tokenizer))


@dataclass(frozen=True)
class ModelOptions:
    tokenizer: str | None = None
    revision: str | None = None
    device: str = "auto"
    dtype: str = "float32"
    query_prefix: str | None = None
    document_prefix: str | None = None
    system_prompt: str | None = None
    """The text itself."""
    endpoint: str | None = None
    """The address of the OpenAI-compatible server that has every model of the run."""
    fingerprint: str | None = None
    """The user's word that a served model is unchanged, under which its replies are cached."""
    trust_remote_code: bool = False
    model_check: bool = True
    cache: bool = True
    cache_dir: Path | None = None
    worker: tuple[int, int] = (0, 1)
    """This process's index among those that share its machine, and their number."""
    weights_may_change: bool = False
    """Whether the caller may go on training a model in memory between requests. That rules out the cache."""
    home: Path = field(default_factory=Path.cwd)
    """The folder from which relative names of models, tokenizers, adapters' bases and the cache are resolved."""

    def __post_init__(self) -> None:
        if self.dtype not in DTYPES:
            raise AuditError(f'unknown dtype "{self.dtype}". {suggest(str(self.dtype), DTYPES)}')
        if self.endpoint is not None and not _SERVER.fullmatch(self.endpoint):
            # It is not repeated here, since it may hold a secret.
            raise AuditError(
                'the endpoint must be an address such as http://localhost:8000/v1, with no password and no "?", '
                "since reports record it. Put a key in OPENAI_API_KEY."
            )
        if self.fingerprint is not None and not (self.endpoint and self.fingerprint.strip()):
            raise AuditError("--audit-fingerprint takes text that is not blank, and is only for --audit-endpoint.")

    def resolved(self, name: str | Path) -> Path:
        return self.home / Path(name).expanduser()
