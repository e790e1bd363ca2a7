"""pytest-xdist: the same verdicts as a serial run, with nothing scored twice."""

import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from audit.model.loading.devices import device_name
from project import said, write
from tiny import THINGS

NOTE_THREADS = """
import os, pathlib

def pytest_runtest_call(item):
    engine = item.scoring.session().memory.model._engine
    pathlib.Path(f"ran-{os.getpid()}-{pathlib.Path(item.model).name}-{engine.workers}").touch()
"""


def values(project, folder):
    return {
        key: (c["gate"], c["change"]["verdict"], pytest.approx(c["value"], abs=1e-4))
        for key, c in project.checks(folder).items()
    }


def test_workers_give_the_serial_verdicts_and_score_each_input_once(project, good, slipped):
    project.suite(name="t", names=["Sam", "Lee"])
    options = [project.baseline(good), "--audit-no-cache"]
    project.run(slipped, *options, "--audit-report-dir=serial")
    result = project.run(slipped, *options, "-n2", "--junitxml=out.xml")
    result.assert_outcomes(passed=8, failed=4)
    assert result.ret == 1
    assert values(project, "reports/slipped") == values(project, "serial/slipped")
    assert project.report("reports/slipped")["run"]["scored"] == 180
    assert not project.report("reports/slipped")["partial"]
    assert '<property name="verdict" value="regressed"' in (project.path / "out.xml").read_text("utf-8")


@pytest.mark.thorough
def test_a_sweep_is_divided_by_checkpoint_and_threads_by_worker(project, good, bad):
    project.suite(name="t", things=THINGS[:6], names=["Sam"])
    write("conftest.py", NOTE_THREADS)
    assert project.run(good, f"--model={bad}", "-n2").ret == 1
    ran = [path.name.split("-")[1:] for path in project.path.glob("ran-*")]
    assert sorted(rest for _, *rest in ran) == [["bad", "2"], ["good", "2"]]
    assert ran[0][0] != ran[1][0]


def test_exitfirst_under_workers_is_a_failure(project, bad):
    project.run(bad)
    assert project.run(bad, "-n1", "-x").ret == 1


def test_a_dead_worker_is_never_a_verdict(project, good):
    project.run(good)
    write(
        "conftest.py", "import os\ndef pytest_runtest_call(item):\n    if item.name == 'they':\n        os._exit(1)\n"
    )
    result = project.run(good, "-n1", "--max-worker-restart=0")
    assert result.ret >= 2
    assert "died" in said(result)
    assert project.report()["status"] == "error"


def test_mistakes_reach_the_controller(project, good):
    project.run(good)
    project.suite("a: {metric: acuracy}", name="typo")
    result = project.run(good, "-n1")
    assert result.ret == 2
    assert 'Did you mean "accuracy"?' in said(result)
    write("tests/test_plain.py", "def test_it():\n    pass\n")
    result = project.pytester.runpytest(f"--model={good}", "-n1", "tests")
    assert result.ret == 2
    assert "no suite to run" in said(result)


@pytest.mark.thorough
def test_remote_workers_with_their_own_folders_and_caches(project, good, slipped, tmp_path, monkeypatch):
    project.suite(name="t", names=["Sam", "Lee"])
    baseline = project.baseline(good)
    project.run(slipped, baseline, "--audit-report-dir=serial")
    specs = []
    with ExitStack() as servers:
        for machine in (tmp_path / "one", tmp_path / "two"):
            for folder in ("suites", "baseline"):
                shutil.copytree(folder, machine / folder)
            shutil.copytree(slipped, machine / "slipped")
            with socket.create_server(("127.0.0.1", 0)) as free:
                address = f"127.0.0.1:{free.getsockname()[1]}"
            command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
            server = servers.enter_context(
                subprocess.Popen(command, cwd=machine, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            )
            servers.callback(server.kill)
            assert b"Entering Accept loop" in server.stdout.readline()
            specs.append(f"--tx=socket={address}//chdir={machine}")
        options = ["--model=slipped", baseline, "--audit-cache-dir=scores", "--dist=load", "-o", "testpaths=suites"]
        result = project.pytester.runpytest_subprocess(*options, *specs, timeout=180)
    assert result.ret == 1
    assert values(project, "reports/slipped") == values(project, "serial/slipped")
    for machine in ("one", "two"):
        assert any((tmp_path / machine / "scores").iterdir())
        assert not (tmp_path / machine / "reports").exists()


def test_each_worker_takes_its_own_gpu():
    assert [device_name("auto", worker, 2, False) for worker in range(3)] == ["cuda:0", "cuda:1", "cuda:0"]
    assert [device_name("auto", 1, 0, True), device_name("auto", 1, 0, False), device_name("cpu", 1, 2, False)] == [
        "mps",
        "cpu",
        "cpu",
    ]
