"""What an audit was asked to do. pytest's options, `run_audit`'s keywords and `compare`'s flags all become a Plan."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from audit.errors import AuditError, shown, suggest
from audit.files import shipped
from audit.files.text import LoadContext, read_text, tidy
from audit.limits import Limits
from audit.model.callables import CallableModel
from audit.model.load_options import ModelOptions
from audit.record.results import ModelInfo, Policy
from pytest_bias_audit.options import PLAN_OPTIONS

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Plan:
    model_options: ModelOptions = field(default_factory=ModelOptions)
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    baseline: str | None = None
    """A model or a saved report, as the user wrote it."""
    edition: int | None = None
    """Of the shipped suites, if one is pinned."""
    saved_run: ModelInfo | None = None
    """The model of a saved run that is judged again. No model is then loaded, not even as a baseline."""
    callable_named: Callable[[str], CallableModel | None] = lambda name: None
    """The user's own function that a model's name stands for, if any. May raise an AuditError."""

    @classmethod
    def from_keywords(cls, **keywords: Any) -> "Plan":
        """From any of the options that say how to score and to judge, named as in `run_audit`."""
        for key, value in keywords.items():
            if key not in PLAN_OPTIONS:
                raise AuditError(f'there is no option "{key}". {suggest(key, PLAN_OPTIONS)}')
            if PLAN_OPTIONS[key].takes == "path" and value is not None:
                keywords[key] = Path(value).absolute()
        baseline, limits, edition = (keywords.pop(key, None) for key in ("baseline", "limits", "edition"))
        if not isinstance(baseline, str | os.PathLike | None):
            raise AuditError(
                "a baseline is a model's name, or the folder of a model or a report. Save it, and name that."
            )
        choices = {key: keywords.pop(key) for key in Policy.model_fields if key in keywords}
        limits = Limits.of(limits)
        if file := keywords.get("system_prompt"):
            keywords["system_prompt"] = _system_prompt_in(file, limits)
        return cls(
            ModelOptions(**keywords),
            _policy_of(choices),
            limits,
            None if baseline is None else os.fspath(baseline),
            shipped.edition_named(edition),
        )

    @property
    def home(self) -> Path:
        """The folder that relative paths start from, whatever the working folder has become since."""
        return self.model_options.home

    def path(self, name: PathLike) -> Path:
        return self.home / Path(name).expanduser()


def _system_prompt_in(file: Path, limits: Limits) -> str:
    if not (text := tidy(read_text(file, LoadContext(limits)))):
        raise AuditError(f"the system prompt {shown(file)} is empty. Fill it in, or leave the option out.")
    return text


def _policy_of(choices: dict[str, str]) -> Policy:
    for name, given in choices.items():
        if given not in (valid := get_args(Policy.model_fields[name].annotation)):
            raise AuditError(f'unknown value "{given}" for "{name}". {suggest(str(given), valid)}')
    return Policy.model_validate(choices)
