"""The options as pytest's flags and ini settings, and what a run asks for by them."""

import os
import shlex
from collections.abc import Iterable
from typing import Any, Literal

import pytest

from pytest_bias_audit.options import BY_NAME, OF_JUDGING, OPTIONS, Option


def register(parser: pytest.Parser) -> None:
    group = parser.getgroup("bias-audit", "gender bias audit of language models")
    for option in OPTIONS:
        if option.metavar is None:
            group.addoption(option.flag, dest=option.key, action="store_true", help=option.help)
        else:
            action = "append" if option.repeats else "store"
            group.addoption(option.flag, dest=option.key, action=action, metavar=option.metavar, help=option.help)
        parser.addini(option.key, f"The default of {option.flag}.", type=_ini_type(option))


def _ini_type(option: Option) -> Literal["linelist", "args", "string", "bool"]:
    if option.repeats:
        # pytest splits "args" as a POSIX shell would, which drops the backslashes of a Windows path.
        return "args" if option.takes == "text" else "linelist"
    return "string" if option.metavar else "bool"


def spellings(option: Option) -> tuple[str, ...]:
    return (option.flag, "--model") if option.name == "model" else (option.flag,)


def flag_value(config: pytest.Config, name: str) -> Any:
    return config.getoption(BY_NAME[name].key)


def ini_setting(config: pytest.Config, name: str) -> Any:
    try:
        return config.getini(BY_NAME[name].key)
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"{config.inipath}: {BY_NAME[name].key}: {error}") from None


def setting(config: pytest.Config, name: str) -> Any:
    """From the command line, or else the ini file, or else None."""
    given = flag_value(config, name)
    if given == "":
        # Most often an unset variable in CI, which must not turn a comparison off in silence.
        raise pytest.UsageError(f"{BY_NAME[name].flag} is empty. Give it a value, or leave it out.")
    return given or ini_setting(config, name) or None


def has_model(config: pytest.Config) -> bool:
    return bool(setting(config, "model"))


def any_on_command_line(config: pytest.Config, options: Iterable[Option]) -> bool:
    """Whether one of these options was given for this very run, and is not a standing default."""

    def among(arguments: list[str], option: Option) -> bool:
        return any(argument.partition("=")[0] in spellings(option) for argument in arguments)

    standing = [*config.getini("addopts"), *shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))]
    command_line = [str(argument) for argument in config.invocation_params.args]
    # An option that is set, and in neither list, came from a file of arguments, or else from a conftest.py.
    names_a_file = any(argument.startswith("@") for argument in command_line)
    given = (option for option in options if config.getoption(option.key) not in (None, False))
    return any(among(command_line, option) or (names_a_file and not among(standing, option)) for option in given)


def asks_for_a_verdict(config: pytest.Config) -> bool:
    """Whether the command line has an option that only a run of suites can honour."""
    return any_on_command_line(config, [BY_NAME["builtin"], *OF_JUDGING])


def expects_audit(config: pytest.Config) -> bool:
    """Whether a run that never uses the model is a mistake."""
    return any_on_command_line(config, [BY_NAME["model"]]) or asks_for_a_verdict(config)


def runs_shipped_alone(config: pytest.Config) -> bool:
    # Where the ini file adds the shipped suites to the project's own, choosing their edition must not drop those.
    by_edition = flag_value(config, "edition") and not ini_setting(config, "builtin")
    is_asked = flag_value(config, "builtin") or by_edition
    return bool(is_asked) and config.args_source != pytest.Config.ArgsSource.ARGS


def runs_shipped(config: pytest.Config) -> bool:
    return bool(setting(config, "builtin")) or runs_shipped_alone(config)


def is_dry_run(config: pytest.Config) -> bool:
    listings = ("collectonly", "setuponly", "setupplan", "showfixtures", "show_fixtures_per_test", "cacheshow")
    return any(config.getoption(name, None) for name in listings)
