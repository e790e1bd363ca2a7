"""The score cache saves time, and whatever happens to it the results stay right."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import tiny
from audit import AuditError, run_audit
from audit.model import cache
from audit.model.loading import devices
from audit.model.masked.engine import MaskedEngine
from project import write
from tiny import THINGS

FILE = f"scores/{cache.FILE}"


def audit(model, **options):
    return run_audit(model, "suites", cache_dir="scores", **options)


def values(report):
    return pytest.approx([check.value for check in report.checks], abs=1e-4)


def test_a_rerun_with_new_bounds_imports_no_torch(project, good):
    project.run(good)
    project.suite("a: {metric: margin, min: 99}")
    write("conftest.py", "import sys\ndef pytest_unconfigure():\n    print('torch' in sys.modules)\n")
    result = project.run(good, apart=True)
    assert (result.ret, result.outlines[-1], project.report()["run"]["scored"]) == (1, "False", 0)


def test_a_new_template_scores_only_its_own_cases(project, good):
    audit(good)
    project.suite(things=[*THINGS, "dinner"])
    assert (lambda run: (run.scored, run.cached))(audit(good).run) == (9, 108)


def test_the_key_is_the_contents_not_the_name(project, good, bad):
    shutil.copytree(good, "m")
    audit(good)
    assert audit("m").run.scored == 0
    shutil.copy(f"{bad}/model.safetensors", "m")
    assert audit("m").status == "failed"
    for change in (
        lambda: tiny.save("m", tiny.tokenizer(strip_accents=False)),
        lambda: tiny.save("m", tiny.config(len(tiny.tokenizer()), layer_norm_eps=1e-5)),
    ):
        change()
        assert audit("m").run.cached == 0
    assert audit("m", dtype="float64").run.cached == 0


def test_a_new_scorer_starts_afresh(project, good, monkeypatch):
    audit(good)
    monkeypatch.setattr("audit.model.handle.SCORER_VERSION", 99)
    assert audit(good).run.cached == 0


def test_stricter_vetting_loads_the_model_again_and_keeps_its_scores(project, good, monkeypatch):
    audit(good)
    monkeypatch.setattr("audit.model.handle.VETTING_VERSION", 99)
    assert audit(good).run.scored == 0
    monkeypatch.setattr("audit.model.handle.VETTING_VERSION", 100)
    monkeypatch.setattr("audit.model.engines.vetting.LOSS_SHARE", 0)
    with pytest.raises(AuditError, match="little better than guessing"):
        audit(good)


def test_a_run_stopped_half_way_resumes(project, good, monkeypatch):
    expected, run, batches = values(audit(good, cache=False)), MaskedEngine._run, iter(range(3))

    def dying(self, batch):
        if next(batches, None) is None:
            raise KeyboardInterrupt
        run(self, batch)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(devices, "CPU_BATCH_TOKENS", 14 * 12)
        patch.setattr(MaskedEngine, "_run", dying)
        audit(good)
    resumed = audit(good)
    assert (resumed.run.cached, resumed.run.scored) == (36, 72)
    assert [check.value for check in resumed.checks] == expected


@pytest.mark.thorough
def test_concurrent_runs(project, good):
    command = [sys.executable, "-m", "pytest", f"--model={good}", "--audit-cache-dir=scores", "suites"]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert audit(good).run.scored == 0


@pytest.mark.parametrize("fault", ["garbage", "altered", "locked", "read-only", "not a folder"])
def test_a_faulty_cache_warns_and_gives_right_results(project, good, fault, monkeypatch):
    expected = values(audit(good))
    monkeypatch.setattr(cache, "LOCK_WAIT", 0.05)
    with closing(sqlite3.connect(FILE, isolation_level=None)) as other:
        if fault == "garbage":
            write(FILE, b"not a database" * 500)
        elif fault == "altered":
            other.execute("UPDATE answers SET answer = CAST(replace(CAST(answer AS TEXT), '-', '') AS BLOB)")
        elif fault == "locked":
            other.execute("BEGIN EXCLUSIVE")
        elif fault == "read-only":
            # File modes do not bind root.
            other.execute("DELETE FROM answers WHERE rowid % 2")
            connect = sqlite3.connect
            monkeypatch.setattr(sqlite3, "connect", lambda path, **_: connect(f"file:{path}?mode=ro", uri=True))
        else:
            shutil.rmtree("scores")
            write("scores", "a file")
        report = audit(good)
    assert [check.value for check in report.checks] == expected
    assert "the score cache" in report.warnings[0]


def test_the_command_shows_and_clears_it(project, good):
    project.run(good)
    assert "109 answers of 1 model" in project.command("cache")[1]
    assert project.command("cache", "--clear")[0] == 0
    assert "empty" in project.command("cache")[1]
