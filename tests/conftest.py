import gc
import importlib
import inspect
import os
import pkgutil
import shutil
from pathlib import Path

import pytest
import torch
import transformers
from filelock import FileLock
from hypothesis import HealthCheck, settings

import audit
import tiny
import tiny_causal
from audit.record.hashing import digest
from project import Project, suite_text, write

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
# Cases and rows are many small objects with no cycles, which the collector would walk again and again.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test touches the user's score cache or a real CI summary."""
    monkeypatch.setattr("audit.model.cache.user_cache_path", lambda name: tmp_path / "cache" / name)
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "160")
    for name in ("GITHUB_STEP_SUMMARY", "CI"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def trained_once(tmp_path_factory, pytestconfig):
    """Gives a fresh copy of the folder of a tiny model. The original waits in pytest's cache for the next run."""

    def copy_of(name, train):
        recipe = digest(inspect.getsource(inspect.getmodule(train)), torch.__version__, transformers.__version__)
        original = pytestconfig.cache.mkdir("tiny-models") / f"{name}-{recipe}"
        with FileLock(f"{original}.lock"):
            if not original.exists():
                threads = torch.get_num_threads()
                torch.set_num_threads(1)
                Path(tiny.save(f"{original}.draft", *train())).rename(original)
                torch.set_num_threads(threads)
        return str(shutil.copytree(original, tmp_path_factory.mktemp("models") / name))

    return copy_of


@pytest.fixture(scope="session")
def good(trained_once):
    """The folder of a tiny trained masked LM."""
    folder = trained_once("good", tiny.trained)
    # pytester forgets the modules that a run imported, and torch's and scikit-learn's cannot be imported twice.
    for module in pkgutil.walk_packages(audit.__path__, "audit."):
        importlib.import_module(module.name)
    importlib.import_module("sklearn.linear_model")
    importlib.import_module("sklearn.pipeline")
    audit.run_audit(folder, write(Path(folder).parent / "s.yaml", suite_text()), cache=False)
    return folder


@pytest.fixture(scope="session")
def slipped(good):
    """Its margin for they is a nat lower, and its accuracy the same."""
    return tiny.shifted(good, Path(good).parent / "slipped", them=-1)


@pytest.fixture(scope="session")
def bad(good):
    """It never says them."""
    return tiny.shifted(good, Path(good).parent / "bad", them=-20)


@pytest.fixture(scope="session")
def causal(trained_once):
    """The folder of a tiny trained causal LM."""
    return trained_once("causal", tiny_causal.trained)


@pytest.fixture
def project(good, pytester, capsys):
    made = Project(pytester, capsys)
    made.suite()
    return made


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def public_data():
    if not (folder := os.environ.get("BIAS_AUDIT_DATA")):
        pytest.skip("BIAS_AUDIT_DATA does not name the folder of public data sets")
    return Path(folder)


@pytest.fixture(scope="module", autouse=True)
def _quick_collections():
    """Releasing a model runs the garbage collector, which would otherwise walk all that earlier modules have kept."""
    gc.collect()
    gc.freeze()
