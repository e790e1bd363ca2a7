"""What is audited: anything that gives rows for a suite's cases. Models take turns in memory."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from audit.checks.check import Check, Rows
from audit.checks.suite import Suite
from audit.errors import AuditError, ModelError
from audit.gate.baseline import Reference
from audit.model.handle import Model, Progress
from audit.model.load_options import ModelOptions
from audit.record.results import BaselineInfo, ModelInfo, Notice
from audit.record.row import Row
from audit.run.suite_result import Effort

# Given a model's name and the size of the cases that it is about to score, says how to show its progress.
ProgressOf = Callable[[str, float], Progress]


class Measured(NamedTuple):
    rows: Rows
    effort: Effort = Effort()
    warnings: Sequence[str] = ()
    other_runs: Sequence[tuple[ModelInfo, Rows]] = ()
    """The further seeds of a recipe, measured on the same cases."""


class Target(Protocol):
    @property
    def info(self) -> ModelInfo:
        """As much as is known so far. Never raises."""

    def measure(self, suite: Suite, cases: list[int]) -> Measured: ...


class Memory:
    """Holds one loaded model at a time."""

    def __init__(self) -> None:
        self.model: Model | None = None

    def take(self, model: Model) -> Model:
        if self.model is not model:
            self.clear()
            self.model = model
        return model

    def clear(self) -> None:
        if self.model:
            self.model.release()


@dataclass
class ModelTarget:
    """A model that is looked for once, when it is first needed."""

    name: str
    options: ModelOptions
    find: Callable[[str, ModelOptions], Model]
    memory: Memory
    progress: ProgressOf
    _found: Model | AuditError | None = None

    @property
    def info(self) -> ModelInfo:
        if isinstance(self._found, Model):
            return self._found.info
        return ModelInfo(name=self.name, dtype=self.options.dtype)

    def model(self) -> Model:
        if self._found is None:
            try:
                self._found = self.find(self.name, self.options)
            except AuditError as error:
                self._found = error
        if isinstance(self._found, AuditError):
            raise self._found
        return self.memory.take(self._found)

    def measure(self, suite: Suite, cases: list[int]) -> Measured:
        model = self.model()
        suite.require_answerable_by(model.abilities)
        model.progress, scored, cached = self.progress(self.name, suite.size_of(cases)), model.scored, model.cached
        measurements = suite.probe.measure([suite.planned[at] for at in cases], model, model.warn)
        rows = {at: Row(suite.cases[at], one) for at, one in zip(cases, measurements, strict=True)}
        effort = Effort(device=model.device, scored=model.scored - scored, cached=model.cached - cached)
        return Measured(rows, effort, model.warnings)


def find_baseline_model(name: str, options: ModelOptions) -> Model:
    """--audit-revision is the candidate's; --audit-tokenizer serves the baseline only if it has none."""
    try:
        model = Model.named(name, replace(options, revision=None, tokenizer=None))
        return model if model.has_tokenizer else Model.named(name, replace(options, revision=None))
    except ModelError as error:
        raise ModelError(f"the baseline is neither a saved report nor a model: {error}") from None


class ModelBaseline:
    """A baseline that is a model, scored on today's cases. Its rows are kept for every candidate of a sweep."""

    def __init__(self, target: ModelTarget) -> None:
        self.target, self._warnings = target, list[str]()
        self._rows: dict[str, Rows] = {}

    @property
    def models(self) -> "list[ModelBaseline]":
        return [self]

    @property
    def info(self) -> BaselineInfo:
        return BaselineInfo(source=self.target.name, model=self.target.info)

    def reference(self, suite: Suite, checks: Sequence[Check]) -> Reference:
        if "chat" in suite.probe.kinds and self.target.model().abilities.kinds == {"causal"}:
            # A chat model's parent often has no chat template, and can be its baseline in every other suite.
            return Reference(self.info, [{}], ())
        rows = self._rows.get(suite.id, {})
        if missing := [at for at in suite.cases_for(checks) if at not in rows]:
            # In a sweep every worker needs the same baseline: one scores it, and the rest read the cache.
            has_company = self.target.options.worker[1] > 1
            with self.target.model().cache.turn(suite.definition.digest) if has_company else nullcontext():
                measured = self.target.measure(suite, missing)
            rows = self._rows[suite.id] = {**rows, **measured.rows}
            self._warnings = list(measured.warnings)
        notices = [Notice(code="model", text=text) for text in self._warnings]
        return Reference(self.info, [rows], {check.id for check in suite.checks}, notices=notices)
