"""A suite whose checks have been matched to its cases: loaded from its YAML, or read back from a report."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from audit.checks.check import Check
from audit.checks.guard import Guard, guard_of
from audit.checks.resolving import resolve
from audit.checks.selection import CaseIndex
from audit.errors import Location, SuiteError
from audit.model.backend import Abilities
from audit.probes.protocol import Probe
from audit.probes.registry import probes
from audit.record.case import Case
from audit.record.definition import Definition, KindName
from audit.record.results import CheckResult, SuiteInfo
from audit.suite.source import PlannedCase

# The ids of the checks that were asked for, or None for all.
Selection = Collection[str] | None


@dataclass(frozen=True)
class Suite:
    path: Path
    definition: Definition
    probe: Probe[Any, Any, Any, Any]
    cases: Sequence[Case]
    checks: list[Check]
    gating_checks: int
    """Counted before any deselection, so that -k and xdist cannot change a verdict."""
    planned: Sequence[PlannedCase[Any]] = ()
    """How to put each case to a model. A report does not store this."""
    warnings: Sequence[tuple[Location, str]] = ()
    partial: bool = False
    """Whether this is only the part of a suite that some saved run selected."""
    kind: KindName | None = None
    """The kind of model that it was loaded for, if that was known."""
    models: Collection[KindName] | None = None
    """The kinds that the suite says it is for."""
    guarded: Sequence[Check] | None = None
    """For a partial saved run: the checks from which its guard was made. Empty if that was deselected."""

    @classmethod
    def from_report(cls, saved: SuiteInfo, cases: Sequence[Case], results: Sequence[CheckResult]) -> "Suite":
        """With just the checks that gave these results. Raises a SuiteError if the cases do not fit them."""
        declared = [result for result in results if not result.guard]
        checks = _resolved(saved, cases, {result.name for result in declared}, {result.id for result in declared})
        guarded: list[Check] | None = None
        if saved.partial and saved.overlap:
            guarded = []
            # The run holds all the cases of its guard, but those of a detail only if that was selected too.
            for name in saved.checks if len(declared) < len(results) else ():
                with suppress(SuiteError):
                    guarded += _resolved(saved, cases, {name}, None)
        definition = _definition_of(saved, {result.name for result in declared})
        path, probe = Path(saved.path), probes()[saved.probe]
        return cls(path, definition, probe, cases, checks, saved.gating_checks, partial=saved.partial, guarded=guarded)

    @property
    def id(self) -> str:
        return self.definition.id

    @cached_property
    def guard(self) -> Guard | None:
        checks = self.checks if self.guarded is None else self.guarded
        definition = self.definition.model_copy(update={"checks": {check.name: check.spec for check in checks}})
        return guard_of(CaseIndex(definition, self.probe, self.cases), checks) if checks else None

    def require_answerable_by(self, model: Abilities) -> None:
        for name, spec in self.definition.checks.items():
            metric, where = self.probe.metrics[spec.metric], Location(self.path, self.definition.lines.get(name))
            limits = (self.probe.kinds, metric.kinds, self.probe.kinds_for(spec), self.models, spec.models)
            if any(model.kinds.isdisjoint(kinds) for kinds in limits if kinds):
                able = [one for one in self.probe.kinds if all(one in kinds for kinds in limits if kinds)]
                lack = " and has no chat template" if model.kind == "causal" and "chat" in self.probe.kinds else ""
                raise SuiteError(
                    f'the model is of the kind "{model.kind}"{lack}, which cannot answer the check "{name}". Choose '
                    f'another model, or add "models: [{", ".join(able or self.probe.kinds)}]" to the check or to its '
                    "suite.",
                    where,
                )

    def selected(self, selection: Selection = None, has_baseline: bool = False) -> list[Check]:
        """The controls always run: without them, no other result of the suite can be trusted."""
        checks = [*self.checks, self.guard] if has_baseline and self.guard else self.checks
        return [check for check in checks if selection is None or check.id in selection or check.spec.control]

    def size_of(self, cases: Sequence[int]) -> int:
        """In characters, as a rough measure of the work."""
        return sum(len(self.cases[case].text) for case in cases)

    def cases_for(self, checks: Sequence[Check]) -> list[int]:
        """A whole suite scores all its cases, so that checks added later can be compared with this run."""
        if {check.id for check in checks} >= {check.id for check in self.checks}:
            return list(range(len(self.cases)))
        return sorted({case for check in checks for case in check.cases})


def _definition_of(saved: SuiteInfo, names: Collection[str]) -> Definition:
    fields = {key: getattr(saved, key) for key in Definition.model_fields}
    return Definition(**fields | {"checks": {name: spec for name, spec in saved.checks.items() if name in names}})


def _resolved(saved: SuiteInfo, cases: Sequence[Case], names: Collection[str], ids: Selection) -> list[Check]:
    index = CaseIndex(_definition_of(saved, names), probes()[saved.probe], cases, may_lack_cases=True)
    return resolve(index, lambda *_: Location(Path(saved.path)), lambda *_: None, ids)
