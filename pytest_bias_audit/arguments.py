"""Take over `--model` only where no project owns it, and keep pytest from taking a checkpoint for a folder of tests."""

from itertools import pairwise
from pathlib import Path

import pytest

from pytest_bias_audit.flags import spellings
from pytest_bias_audit.options import OPTIONS

_CONFIGS = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_WITH_PATHS = [flag for option in OPTIONS if option.takes != "text" for flag in spellings(option)]


def is_checkpoint(path: Path) -> bool:
    try:
        configured = (path / "config.json").is_file() or (path / "adapter_config.json").is_file()
        return configured and any(file.suffix in (".safetensors", ".bin") for file in path.iterdir())
    except (OSError, ValueError):
        return False


def is_foreign_checkpoint(path: Path, config: pytest.Config) -> bool:
    """A checkpoint other than the folder that pytest was started in."""
    return is_checkpoint(path) and not config.invocation_params.dir.resolve().is_relative_to(path.resolve())


def hide_checkpoints(config: pytest.Config, args: list[str]) -> None:
    """Before it knows `--model`, pytest takes the value for a test path, and would import a conftest.py there."""
    if any(arg.startswith(("--model", "--audit-")) for arg in args):
        paths, here = config.known_args_namespace.file_or_dir, config.invocation_params.dir
        paths[:] = [path for path in paths if not is_foreign_checkpoint(here / path, config)]


def adopt_model_option(parser: pytest.Parser, args: list[str]) -> None:
    """Call after the conftests have added their options."""
    end = args.index("--") if "--" in args else len(args)
    places = [at for at, arg in enumerate(args[:end]) if arg.partition("=")[0] == "--model"]
    # Not asked of the real arguments: argparse takes an unknown option for a path if its value holds a space.
    if places and parser.parse_known_and_unknown_args(["--model=x"])[1]:
        for at in places:
            args[at] = args[at].replace("--model", "--audit-model", 1)


def require_unconfused(config: pytest.Config) -> None:
    here, args = config.invocation_params.dir, [str(arg) for arg in config.invocation_params.args]
    for arg in config.args if config.args_source == pytest.Config.ArgsSource.ARGS else ():
        if is_foreign_checkpoint(here / arg, config):
            raise pytest.UsageError(
                f"{arg} is a model, but stands where a test path belongs. Give each model its own --model, or quote "
                "the glob, as in --model='runs/checkpoint-*'."
            )
    spaced = [(flag, value) for flag, value in pairwise(args) if flag in _WITH_PATHS]
    for flag, value in spaced:
        path = (here / value).resolve()
        if not path.exists() or config.getoption("inifilename"):
            continue
        found = config.inipath and config.inipath.resolve()
        planted = found and found.is_relative_to(path) and is_foreign_checkpoint(path, config)
        if planted or _missed_settings(here, found):
            raise pytest.UsageError(
                f"pytest took {value} for a test path, and so read the wrong configuration. Write {flag}={value}."
            )


def _missed_settings(here: Path, found: Path | None) -> bool:
    """Whether audit settings lie in a configuration file above this folder that pytest did not read."""
    files = (folder / name for folder in (here, *here.parents) for name in _CONFIGS)
    for file in (file for file in files if file.is_file()):
        if found and (file.resolve() == found or found.is_relative_to(here.resolve())):
            return False
        if any(mark in file.read_bytes() for mark in (b"\naudit_", b"--audit-")):
            return True
    return False
