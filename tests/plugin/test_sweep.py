"""Many checkpoints in one run, and ranking their reports."""

import gc
import json
import shutil

import pytest

import tiny
from audit.model.engines.engine import Engine
from project import said, suite_text, write
from tiny import THINGS


@pytest.fixture
def runs(project, good, slipped, bad):
    for step, source in ((900, good), (1000, slipped), (20000, bad)):
        shutil.copytree(source, f"runs/checkpoint-{step}")
    return "runs/checkpoint-*"


def summary(project):
    return json.loads((project.path / "reports/summary.json").read_text("utf-8"))


def test_a_glob_runs_in_step_order_with_one_model_in_memory(project, runs, good, monkeypatch):
    alive, start = [], Engine.__init__

    def counting(self, *arguments):
        alive.append(sum(issubclass(type(thing), Engine) for thing in gc.get_objects()))
        start(self, *arguments)

    project.suite(name="t", things=THINGS[:6], names=["Sam"])
    gc.collect()
    monkeypatch.setattr(Engine, "__init__", counting)
    result = project.run(runs, f"--audit-baseline={good}", "--audit-no-cache")
    assert result.ret == 1
    assert alive == [alive[0]] * 4
    assert [(model["step"], model["status"]) for model in summary(project)["models"]] == [
        (900, "passed"),
        (1000, "failed"),
        (20000, "failed"),
    ]
    result.stdout.fnmatch_lines(["*checkpoint-900*checkpoint-1000*checkpoint-20000", "s::they*100%*100%*100% !*0% !"])
    assert "training step" in (project.path / "reports/summary.html").read_text("utf-8")


def test_one_broken_checkpoint_does_not_stop_the_others(project, runs):
    write("runs/checkpoint-1000/model.safetensors", "cut")
    assert project.run(runs).ret == 2
    assert [model["status"] for model in summary(project)["models"]] == ["passed", "error", "failed"]


def test_exitfirst_in_a_sweep_is_a_failure(project, good, bad):
    assert project.run(bad, f"--model={good}", "-x").ret == 1
    assert project.report()["status"] == "error"


def test_an_unmatched_glob_is_an_error_and_outdates_the_summary(project, runs):
    project.run(runs)
    result = project.run("runs/step-*")
    assert result.ret == 4
    assert "no folder matches" in said(result)
    assert summary(project)["status"] == "error"


def test_models_of_one_name_get_their_own_folders(project, good, bad):
    shutil.copytree(good, "a/final")
    shutil.copytree(bad, "b/final")
    project.run("a/final", "--model=b/final")
    assert [project.report(f"reports/{slug}--final")["status"] for slug in "ab"] == ["passed", "failed"]


def test_rank_orders_and_shows_ties(project, runs, good):
    tiny.shifted(good, "runs/checkpoint-950", rose=1)
    project.run(runs)
    status, output = project.command("rank", "reports", "--by", "s::margin[they]")
    rows = [line.split()[:2] for line in output.splitlines()[2:6]]
    assert status == 0
    assert [rank for rank, _ in rows] == ["1=", "1=", "3", "4"]
    assert [model for _, model in rows[2:]] == ["runs/checkpoint-1000", "runs/checkpoint-20000"]
    assert project.command("rank", *sorted(project.path.glob("reports/*")), "--by", "they")[0] == 0
    status, output = project.command("rank", "reports", "--by", "s::thy")
    assert status == 2
    assert 'Did you mean "s::they"?' in output


def test_rank_refuses_runs_on_different_cases(project, good, bad):
    project.run(good)
    project.suite(things=THINGS[:8])
    project.run(bad)
    status, output = project.command("rank", "reports", "--by", "they")
    assert status == 2
    assert "different cases" in output


def test_rank_refuses_runs_with_different_right_answers(project, good, bad):
    for model, right in ((good, "them"), (bad, "him")):
        more = f"candidates: [him, them]\nexpect: {right}\n"
        write("suites/s.yaml", suite_text("m: {metric: margin}", more=more).replace(":pronoun.object", ""))
        project.run(model)
    status, output = project.command("rank", "reports", "--by", "m")
    assert status == 2
    assert "in different ways" in output
