"""Set a session up for an audit: scoring wherever items run, and a recorder where the results arrive."""

import glob
from contextlib import suppress

import pytest

from audit.errors import AuditError
from audit.plugin import settings
from audit.plugin.collection import RECORDER, CollectionHooks
from audit.plugin.messages import Sender
from audit.plugin.passed_over import require_none_passed_over
from audit.plugin.progress import RunProgress
from audit.plugin.recorder import Recorder
from audit.plugin.scoring import Scoring
from audit.plugin.workers import WORKER_INPUT, Workers
from audit.run import model_names
from audit.run.output import Output
from audit.run.plan import Plan
from pytest_bias_audit import arguments
from pytest_bias_audit.flags import is_dry_run, runs_shipped_alone


def start(config: pytest.Config) -> CollectionHooks:
    if assignment := getattr(config, "workerinput", {}).get(WORKER_INPUT):
        plan, slugs = settings.plan_of(config, assignment["place"]), dict(assignment["slugs"])
    else:
        plan, slugs = _start_controller(config)
    scoring = Scoring(plan, slugs, RunProgress(config), is_worker=bool(assignment))
    collection = CollectionHooks(config, scoring)
    config.pluginmanager.register(collection, "bias-audit-collection")
    config.pluginmanager.register(Sender(scoring), "bias-audit-sender")
    return collection


def _start_controller(config: pytest.Config) -> tuple[Plan, dict[str, str]]:
    try:
        patterns, home = settings.model_patterns(config), config.invocation_params.dir
    except AuditError as error:
        raise pytest.UsageError(str(error)) from None
    sweep = len(patterns) > 1 or any(map(glob.has_magic, patterns))
    root = settings.path_setting(config, "report-dir") or home / "reports"
    output = Output(root, {}, settings.baseline_path(config), sweep)
    try:
        output.slugs = slugs = model_names.slugs(model_names.expand(patterns, home), home)
        arguments.require_unconfused(config)
        if not runs_shipped_alone(config):
            require_none_passed_over(config)
        plan = settings.plan_of(config)
        if config.getoption("dist", "no") == "each":
            raise AuditError("--dist=each would audit everything once for each worker. Use another mode.")
    except (AuditError, pytest.UsageError) as error:
        with suppress(AuditError):
            if not is_dry_run(config):
                output.begin(str(error))
        raise pytest.UsageError(str(error)) from None
    recorder = Recorder(config, output, plan)
    config.pluginmanager.register(recorder, RECORDER)
    if config.pluginmanager.hasplugin("dsession"):
        config.pluginmanager.register(Workers(recorder), "bias-audit-workers")
    return plan, slugs
