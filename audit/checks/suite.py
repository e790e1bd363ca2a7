"""A suite whose checks have been matched to its cases: loaded from its YAML, or read back from a report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from audit.checks.check import Check
from audit.checks.guard import Guard, guard_of
from audit.checks.resolving import resolve
from audit.checks.selection import CaseIndex
from audit.errors import Location, SuiteError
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
    probe: Probe[Any, Any, Any]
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
    is_guarded: bool = True
    """False for a saved run that deselected the guard."""

    @classmethod
    def from_report(cls, saved: SuiteInfo, cases: Sequence[Case], results: Sequence[CheckResult]) -> "Suite":
        """With just the checks that gave these results. Raises a SuiteError if the cases do not fit them."""
        is_guarded = not saved.partial or saved.overlap is None or any(result.guard for result in results)
        results = [result for result in results if not result.guard]
        names = {result.name for result in results}
        fields = {key: getattr(saved, key) for key in Definition.model_fields}
        fields["checks"] = {name: spec for name, spec in saved.checks.items() if name in names}
        index = CaseIndex(Definition(**fields), probes()[saved.probe], cases, may_lack_cases=True)
        path, wanted = Path(saved.path), {result.id for result in results}
        checks = resolve(index, lambda *_: Location(path), lambda *_: None, wanted)
        return cls(
            path,
            index.definition,
            index.probe,
            cases,
            checks,
            saved.gating_checks,
            partial=saved.partial,
            is_guarded=is_guarded,
        )

    @property
    def id(self) -> str:
        return self.definition.id

    @cached_property
    def guard(self) -> Guard | None:
        if not self.checks or not self.is_guarded:
            return None
        return guard_of(self.checks[0].index, self.checks)

    def require_answerable_by(self, kind: KindName) -> None:
        for name, spec in self.definition.checks.items():
            metric, where = self.probe.metrics[spec.metric], Location(self.path, self.definition.lines.get(name))
            limits = (self.probe.kinds, metric.kinds, self.probe.kinds_for(spec), self.models, spec.models)
            able = [one for one in self.probe.kinds if all(one in kinds for kinds in limits if kinds)]
            if kind not in able:
                raise SuiteError(
                    f'the model is of the kind "{kind}", which cannot answer the check "{name}". Choose another model, '
                    f'or add "models: [{", ".join(able or self.probe.kinds)}]" to the check or to its suite.',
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
