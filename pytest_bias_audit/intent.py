"""Whether a run asks for suites, and where it looks for them."""

from pathlib import Path

import pytest

from pytest_bias_audit.flags import any_on_command_line, is_dry_run
from pytest_bias_audit.options import OPTIONS
from pytest_bias_audit.yaml_files import FOLDER, is_marked, is_yaml, yaml_under

NO_MODEL = (
    "the bias audit needs a model. Add --model=NAME_OR_FOLDER, or --audit-model=NAME_OR_FOLDER where the project has "
    "a --model of its own."
)


def named_paths(config: pytest.Config) -> list[Path]:
    return [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]


def _asks_for_suites(path: Path) -> bool:
    """A path that leads to suites alone asks for them; a project or a folder of tests merely holds them."""
    if not path.is_dir():
        return is_yaml(path) and is_marked(path)
    has_tests = path.name != FOLDER and any(any(path.rglob(pattern)) for pattern in ("test_*.py", "*_test.py"))
    return not has_tests and any(map(is_marked, yaml_under(path)))


def require_not_asked_for(config: pytest.Config) -> None:
    """Call when there is no model. To skip the audit would exit with 0."""
    if is_dry_run(config):
        return
    chosen = config.args_source != pytest.Config.ArgsSource.INVOCATION_DIR
    if any_on_command_line(config, OPTIONS) or (chosen and any(map(_asks_for_suites, named_paths(config)))):
        raise pytest.UsageError(NO_MODEL)
