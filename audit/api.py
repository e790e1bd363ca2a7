"""Run an audit from Python, and get the record that pytest would write."""

import os
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from audit.errors import AuditError
from audit.limits import Limits
from audit.model.handle import Model
from audit.model.options import ModelOptions
from audit.record.folder import read_report
from audit.record.results import Report, RunInfo
from audit.run import output, targets
from audit.run.auditor import Auditor, policy_of
from audit.run.parts import assemble, versions
from audit.run.suites import load_suites

PathLike = str | os.PathLike[str]


def run_audit(
    model: PathLike | Any,
    suites: PathLike | Iterable[PathLike] | None = None,
    *,
    tokenizer: PathLike | Any | None = None,
    baseline: PathLike | None = None,
    gate: Literal["all", "thresholds", "regressions"] = "all",
    inconclusive: Literal["pass", "fail"] = "pass",
    report_dir: PathLike | None = None,
    revision: str | None = None,
    device: str = "auto",
    dtype: str = "float32",
    cache: bool = True,
    cache_dir: PathLike | None = None,
    trust_remote_code: bool = False,
    model_check: bool = True,
    limits: dict[str, int] | None = None,
) -> Report:
    """Audit a model: a hub name, a folder, or a loaded model with its `tokenizer`, which are left as they were.

    `suites` names files or folders; the default is the shipped suites. Files are written only with `report_dir`.
    The other arguments match the pytest options. A failed check is a result: look at `Report.status`.
    Raises `AuditError` when the audit could not be done.
    """
    started, clock = datetime.now(UTC), time.monotonic()
    named = isinstance(model, str | os.PathLike)
    options = ModelOptions(
        tokenizer=os.fspath(tokenizer) if named and tokenizer is not None else None,
        revision=revision,
        device=device,
        dtype=dtype,
        trust_remote_code=trust_remote_code,
        model_check=model_check,
        # Weights in memory are usually changing, and would fill the cache with scores that are never read again.
        cache=cache and (named or cache_dir is not None),
        cache_dir=None if cache_dir is None else Path(cache_dir),
    )
    policy = policy_of(gate, inconclusive)
    source = None if baseline is None else os.fspath(baseline)
    target = os.fspath(model) if named else Model.in_memory(model, tokenizer, options)
    name = target if isinstance(target, str) else target.info.name
    writer = None if report_dir is None else output.Output(Path(report_dir), targets.slugs([name]), source)
    if writer:
        writer.begin()
    paths = None if suites is None else [suites] if isinstance(suites, str | os.PathLike) else list(suites)
    loaded = load_suites(
        paths and [Path(path) for path in paths], Limits.parse(f"{k}={v}" for k, v in (limits or {}).items())
    )
    auditor, parts = Auditor(options, policy, source, [suite.id for suite in loaded]), []
    try:
        auditor.prepare((suite, None) for suite in loaded)
        for suite in loaded:
            parts.append(auditor.audit(target, suite))
            if parts[-1].error:
                break
    finally:
        auditor.close()
    run = RunInfo(
        started=started.isoformat(timespec="seconds"), seconds=round(time.monotonic() - clock, 1), versions=versions()
    )
    audit = assemble(parts[0].model, parts, policy, run)
    if writer:
        writer.write(name, audit)
    if audit.report.status == "error":
        undefined = [f"{check.id}: {check.reason}." for check in audit.report.checks if check.gate == "error"]
        raise AuditError([*audit.report.errors, *undefined][0])
    return audit.report


def load_report(path: PathLike) -> Report:
    """Read a saved report or baseline, from its folder or its report.json."""
    return read_report(Path(path))
