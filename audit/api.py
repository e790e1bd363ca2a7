"""Run an audit from Python, and get the record that pytest would write."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from audit.errors import AuditError
from audit.model.callables import CallableModel
from audit.model.handle import Model
from audit.model.kinds import abilities_of
from audit.model.load_options import tokenizer_name
from audit.record.folder import case_lines, digest_of_cases, read_report
from audit.record.results import Report
from audit.run import model_names
from audit.run.collector import ResultCollector
from audit.run.loading import load_suites
from audit.run.output import Output
from audit.run.plan import PathLike, Plan
from audit.run.session import Session
from pytest_bias_audit.options import PLAN_OPTIONS


def suite_paths(suites: PathLike | Iterable[PathLike] | None) -> list[Path] | None:
    if suites is None:
        return None
    return [Path(suites)] if isinstance(suites, str | os.PathLike) else [Path(path) for path in suites]


def _as_callable(model: Any, task: str | None, fingerprint: str | None) -> CallableModel | None:
    """None for a name or a torch module, which is callable too, but takes no text."""
    if isinstance(model, CallableModel):
        return CallableModel(model.call, task or model.task, fingerprint or model.fingerprint, model.multi_label)
    if not isinstance(model, str | os.PathLike) and (task or (callable(model) and not hasattr(model, "state_dict"))):
        return CallableModel(model, task, fingerprint)
    if task or fingerprint:
        raise AuditError('"task" and "fingerprint" are only for a callable. Those of any other model are read from it.')
    return None


def run_audit(
    model: PathLike | Any,
    suites: PathLike | Iterable[PathLike] | None = None,
    *,
    tokenizer: PathLike | Any | None = None,
    name: str | None = None,
    baseline: PathLike | None = None,
    gate: Literal["all", "thresholds", "regressions"] = "all",
    inconclusive: Literal["pass", "fail"] = "pass",
    suite_changes: Literal["warn", "fail"] = "warn",
    report_dir: PathLike | None = None,
    revision: str | None = None,
    device: str = "auto",
    dtype: str = "float32",
    cache: bool = True,
    cache_dir: PathLike | None = None,
    trust_remote_code: bool = False,
    model_check: bool = True,
    limits: dict[str, int] | None = None,
    edition: int | None = None,
    task: str | None = None,
    fingerprint: str | None = None,
    query_prefix: str | None = None,
    document_prefix: str | None = None,
    endpoint: str | None = None,
    system_prompt: PathLike | None = None,
) -> Report:
    """Audit a model: a hub name, a folder, or a loaded model with its `tokenizer`, which are left as they were.

    Or a callable that behaves like the transformers pipeline for its `task`: see `CallableModel`.
    With `endpoint`, it is the name of a model on that server.
    `suites` names files or folders; the default is the shipped suites. Files are written only with `report_dir`.
    `name` is what reports call a loaded model. The other arguments match the pytest options.
    A failed check is a result: look at `Report.status`. Raises `AuditError` when the audit could not be done.
    """
    keywords = {key: value for key, value in locals().items() if key in PLAN_OPTIONS}
    is_named = isinstance(model, str | os.PathLike)
    if endpoint is not None and not is_named:
        raise AuditError('with "endpoint", the model is the name that the server knows it by.')
    supplied = _as_callable(model, task, None if endpoint else keywords.pop("fingerprint"))
    keywords["tokenizer"] = tokenizer_name(model, tokenizer)
    # Weights in memory are usually changing, and would fill the cache with scores that are never read again.
    keywords["cache"] = cache and (is_named or supplied is not None or cache_dir is not None)
    plan = Plan.from_keywords(**keywords)
    session, collector = Session(plan), ResultCollector(plan)
    if is_named:
        target = session.target(os.fspath(model))
    else:
        if supplied:
            borrowed = supplied.as_model(name or supplied.default_name, plan.model_options)
        else:
            borrowed = Model.in_memory(model, tokenizer, plan.model_options, name)
        target = session.target(borrowed.info.name, lambda *_: borrowed)
    if report_dir is not None:
        slugs, baseline_path = model_names.slugs([target.name], plan.home), plan.baseline and plan.path(plan.baseline)
        collector.output = Output(plan.path(report_dir), slugs, baseline_path or None)
        collector.output.begin()
    abilities = abilities_of(target.name, plan.model_options) if is_named else borrowed.abilities
    suites_to_run, left_out = load_suites(suite_paths(suites), plan, abilities)
    audit = session.run(target, suites_to_run, left_out, collector=collector)
    if report_dir is None:
        audit.report.cases_digest = digest_of_cases(case_lines(audit.rows))
    if audit.report.status == "error":
        undefined = [f"{check.id}: {check.reason}." for check in audit.report.checks if check.gate == "error"]
        raise AuditError([*audit.report.errors, *undefined][0])
    return audit.report


def load_report(path: PathLike) -> Report:
    """Read a saved report or baseline, from its folder or its report.json."""
    return read_report(Path(path))
