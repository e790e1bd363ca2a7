"""The plugin's entry point. Every pytest run imports it, so the rest is imported only once there is an audit to do."""

import importlib.util
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_bias_audit import arguments, flags, garbage, hookspecs, intent
from pytest_bias_audit.yaml_files import is_marked, is_yaml

if TYPE_CHECKING:
    from audit.causal_lm import CausalLM
    from audit.masked_lm import MaskedLM
    from audit.plugin.collection import CollectionHooks
    from audit.plugin.scoring import Scoring

_COLLECTION: "pytest.StashKey[CollectionHooks]" = pytest.StashKey()
_LEFT_OUT = pytest.StashKey[set[Path]]()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hookspecs)


def pytest_addoption(parser: pytest.Parser) -> None:
    flags.register(parser)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    arguments.hide_checkpoints(early_config, args)
    yield
    arguments.adopt_model_option(parser, args)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "bias_audit: a check of a bias audit suite")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    if not flags.has_model(config):
        intent.require_not_asked_for(config)
        if not (flags.is_dry_run(config) and flags.runs_shipped(config)):
            return
    config.pluginmanager.register(garbage.RareCollections(config), "bias-audit-garbage")
    _started(config)


def _started(config: pytest.Config) -> "CollectionHooks":
    if _COLLECTION not in config.stash:
        _require_own_package()
        from audit.plugin.start import start

        config.stash[_COLLECTION] = start(config)
    return config.stash[_COLLECTION]


def _require_own_package() -> None:
    found = importlib.util.find_spec("audit")
    if found and not any(
        Path(folder, "plugin", "start.py").exists() for folder in found.submodule_search_locations or ()
    ):
        raise pytest.UsageError(
            f'the bias audit needs its package "audit", and {found.origin or "a folder"} of that name hides it. Run '
            'the audit by itself, as "pytest --model=MODEL suites/", from a folder that does not hold that module.'
        )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if not is_yaml(file_path):
        return None
    if flags.has_model(config) or (flags.is_dry_run(config) and is_marked(file_path)):
        return _started(config).suite_file(file_path, parent)
    if is_marked(file_path):
        config.stash.setdefault(_LEFT_OUT, set()).add(file_path)
    return None


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if left_out := config.stash.get(_LEFT_OUT, None):
        terminalreporter.write_line(f"bias audit: there is no --model, so no suite was run ({len(left_out)} found).")


@pytest.fixture(scope="session")
def masked_lm(request: pytest.FixtureRequest) -> "MaskedLM":
    """The masked LM named by --model. With several, a test runs once for each."""
    scoring = _scoring(request)
    from audit.masked_lm import MaskedLM

    return scoring.language_model(MaskedLM, getattr(request, "param", None))


@pytest.fixture(scope="session")
def causal_lm(request: pytest.FixtureRequest) -> "CausalLM":
    """The causal LM named by --model. With several, a test runs once for each."""
    scoring = _scoring(request)
    from audit.causal_lm import CausalLM

    return scoring.language_model(CausalLM, getattr(request, "param", None))


def _scoring(request: pytest.FixtureRequest) -> "Scoring":
    if not flags.has_model(request.config):
        pytest.fail(intent.NO_MODEL, pytrace=False)
    return _started(request.config).scoring
