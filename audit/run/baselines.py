"""Open what --audit-baseline names: a saved run or a model, or a glob of several of either."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from audit.checks.suite import Suite
from audit.errors import AuditError
from audit.gate.baseline import Baseline
from audit.gate.saved_baseline import SavedBaseline
from audit.gate.several_runs import SeveralRuns
from audit.model.requests import SCORER_VERSION
from audit.record.folder import folder_of, is_report
from audit.record.report_folder import ReportFolder
from audit.record.results import ModelInfo
from audit.run.globs import folders_matching, is_glob, matches
from audit.run.plan import Plan
from audit.run.saved_cases import read_folder
from audit.run.targets import ModelBaseline, ModelTarget


def _folder_of_run(path: Path) -> Path | None:
    """A report that waits to be replaced is no run of its own."""
    return None if ReportFolder(folder_of(path)).is_previous else folder_of(path)


def runs_named(name: str, home: Path) -> list[str]:
    """The name itself, or each folder that it matches."""
    if not is_glob(name, home):
        return [name]
    found = folders_matching(name, home, _folder_of_run)
    # baseline/* also matches the files of a single run that was saved in baseline before the seeds were.
    return [match for folder, match in found.items() if not any(other.parent == folder for other in found)]


def names_any_of(name: Path, *folders: Path) -> bool:
    """Whether an absolute path or glob names one of these folders, or would if that folder existed."""
    pattern = folder_of(name)
    found = [pattern]
    if is_glob(str(name), name):
        if any(Path(os.path.normpath(folder)).match(os.path.normpath(pattern)) for folder in folders):
            return True
        found = [Path(match) for match in matches(str(pattern), pattern)]
    return not {path.resolve() for path in found}.isdisjoint(folder.resolve() for folder in folders)


def open_baseline(plan: Plan, suites: Collection[Suite], model_named: Callable[[str], ModelTarget]) -> Baseline | None:
    """`suites` are all those of the run. A baseline that is a model is found, but not yet loaded."""
    fails_on_changes = plan.policy.suite_changes == "fail"
    if plan.baseline is None:
        if plan.policy.gate == "regressions" or plan.policy.inconclusive == "fail" or fails_on_changes:
            gate = "failing on changed suites" if fails_on_changes else "gating on regressions"
            raise AuditError(f"{gate} needs something to compare with. Add --audit-baseline=MODEL_OR_DIR.")
        return None
    if not plan.baseline:
        raise AuditError("the baseline is empty. Name a model or a saved report.")
    names = runs_named(plan.baseline, plan.home)
    models = [name for name in names if not plan.saved_run and not is_report(plan.path(name))]
    runs: list[Baseline]
    if not models:
        scored_as = plan.saved_run or ModelInfo(name="", dtype=plan.model_options.dtype, scorer=SCORER_VERSION)
        runs = [
            SavedBaseline(name, read_folder(plan.path(name)), suites, scored_as, refuses_moves=not fails_on_changes)
            for name in names
        ]
    elif len(models) < len(names):
        raise AuditError(f'"{plan.baseline}" matches saved runs, and also {models[0]}. Narrow the pattern.')
    else:
        runs = [ModelBaseline(model_named(name)) for name in names]
        if fails_on_changes:
            raise AuditError(
                f"the baseline {plan.baseline} is a model, which does not say what the suites used to be. To fail on "
                "changed suites, audit it, and name the folder that this writes: bias-audit baseline save REPORT DIR"
            )
    return runs[0] if len(runs) == 1 else SeveralRuns(plan.baseline, runs)
