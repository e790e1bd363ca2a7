"""Set a session up for an audit: a runner wherever items run, and a recorder where the results arrive."""

import glob
from contextlib import chdir, suppress

import pytest

from audit.errors import AuditError
from audit.plugin import arguments, discovery, settings
from audit.plugin.options import is_dry_run
from audit.plugin.recorder import Recorder
from audit.plugin.runner import Runner
from audit.plugin.workers import WORKER_INPUT, Workers
from audit.run import targets
from audit.run.output import Output


def start(config: pytest.Config) -> Runner:
    with chdir(config.invocation_params.dir):
        if told := getattr(config, "workerinput", {}).get(WORKER_INPUT):
            runner = Runner(config, settings.Settings.read(config), dict(told["slugs"]), told["place"])
        else:
            runner = _start_controller(config)
    config.pluginmanager.register(runner, "bias-audit-runner")
    return runner


def _start_controller(config: pytest.Config) -> Runner:
    patterns = settings.model_patterns(config)
    sweep = len(patterns) > 1 or any(map(glob.has_magic, patterns))
    output = Output(settings.folder(config, "report_dir", "reports"), {}, settings.baseline_of(config), sweep)
    try:
        output.slugs = targets.slugs(targets.expand(patterns))
        arguments.require_unconfused(config)
        if config.args_source == pytest.Config.ArgsSource.ARGS or not config.getoption("audit_builtin"):
            discovery.require_none_passed_over(config)
        runner = Runner(config, settings.Settings.read(config), dict(output.slugs))
        if config.getoption("dist", "no") == "each":
            raise AuditError("--dist=each would audit everything once for each worker. Use another mode.")
    except (AuditError, pytest.UsageError) as error:
        with suppress(AuditError):
            if not is_dry_run(config):
                output.begin(str(error))
        raise pytest.UsageError(str(error)) from None
    recorder = Recorder(config, output, runner.settings)
    config.pluginmanager.register(recorder, "bias-audit-recorder")
    if config.pluginmanager.hasplugin("dsession"):
        config.pluginmanager.register(Workers(recorder, runner.slugs), "bias-audit-workers")
    return runner
