"""Turn the options and ini settings of one run into a plan."""

import glob
import os
import re
import shlex
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from audit.errors import AuditError, ModelError
from audit.limits import Limits
from audit.model.callables import CallableModel
from audit.run import globs
from audit.run.plan import Plan
from pytest_bias_audit.flags import flag_value, ini_setting, runs_shipped, setting
from pytest_bias_audit.options import PLAN_OPTIONS, Option


def plan_of(config: pytest.Config, worker: tuple[int, int] = (0, 1)) -> Plan:
    given = {keyword: option for keyword, option in PLAN_OPTIONS.items() if setting(config, option.name)}
    if flag_value(config, "edition") and not runs_shipped(config):
        raise AuditError(
            "--audit-edition chooses among the shipped suites, not the files that are named. Add --audit-builtin, or "
            "copy that edition with: bias-audit init --edition=N"
        )
    plan = Plan.from_keywords(**{keyword: _value_of(config, option) for keyword, option in given.items()})
    return replace(
        plan,
        model_options=replace(plan.model_options, worker=worker, home=config.invocation_params.dir),
        callable_named=cache(partial(_callable_named, config)),
    )


def _value_of(config: pytest.Config, option: Option) -> Any:
    """Of an option that is set, as `run_audit` would be given it."""
    name = option.name
    if name == "limit":
        return vars(Limits.parse([*ini_setting(config, name), *(flag_value(config, name) or [])]))
    if option.metavar is None:
        return not name.startswith("no-")
    if option.takes == "path":
        return path_setting(config, name)
    if option.takes == "name" and not flag_value(config, name):
        return _name_from_ini(config, setting(config, name))
    return setting(config, name)


def _callable_named(config: pytest.Config, name: str) -> CallableModel | None:
    try:
        own = config.hook.pytest_audit_model(name=name, config=config)
        return own if own is None or isinstance(own, CallableModel) else CallableModel(own)
    except Exception as error:  # The hook is the user's code, and whatever stops it stops the audit.
        cause = error if isinstance(error, AuditError) else f"{type(error).__name__}: {error}"
        raise ModelError(f'pytest_audit_model failed on "{name}": {cause}') from error


def model_patterns(config: pytest.Config) -> list[str]:
    names = (name for line in ini_setting(config, "model") for name in _names_in(line, _ini_folder(config)))
    return flag_value(config, "model") or [_name_from_ini(config, name) for name in names]


def _names_in(line: str, folder: Path) -> list[str]:
    """Spaces part names, unless they are quoted or the whole line is a path. A backslash escapes only a space."""
    if globs.matches(line, folder):
        return [line]
    try:
        return [name.replace("\0", "\\") for name in shlex.split(re.sub(r"\\(?! )", "\0", line))]
    except ValueError as error:
        raise AuditError(f"audit_model = {line}: {error}. Close the quote.") from None


def path_setting(config: pytest.Config, name: str) -> Path | None:
    if not (value := setting(config, name)):
        return None
    home = config.invocation_params.dir if flag_value(config, name) else _ini_folder(config)
    return home / Path(value).expanduser()


def baseline_path(config: pytest.Config) -> Path | None:
    """Even where other settings are wrong, the baseline's folder must be known, and left alone."""
    return None if flag_value(config, "baseline") == "" else path_setting(config, "baseline")


def _ini_folder(config: pytest.Config) -> Path:
    """A path in an ini file is relative to that file."""
    return config.inipath.parent if config.inipath else config.invocation_params.dir


def _name_from_ini(config: pytest.Config, name: str) -> str:
    """A hub name stays as it is. A path becomes the one that the user would type from where pytest was started."""
    home, path = config.invocation_params.dir, _ini_folder(config) / name
    is_path = name.startswith(".") or glob.has_magic(name) or path.exists()
    is_moved = is_path and _ini_folder(config) != home and not name.startswith(("/", "~"))
    return os.path.relpath(path, home) if is_moved else name
