"""The example workflow's own command, run as it stands."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from project import CHECKS, write

EXAMPLES = Path(__file__).parents[2] / "examples"
STEPS = yaml.safe_load((EXAMPLES / "github-workflow.yml").read_bytes())["jobs"]["audit"]["steps"]
COMMANDS = {step["name"]: shlex.split(step["run"]) for step in STEPS if "run" in step}
# The shipped suites are beyond a tiny model, so its own stand in for them.
AUDIT = ["suites" if word == "--audit-builtin" else word for word in COMMANDS["Audit"][1:]]


def test_the_requirements_file_comes_with_it():
    assert (EXAMPLES / COMMANDS["Install, with a CPU build of torch"][-1]).is_file()


@pytest.mark.parametrize(
    ("model", "pull_request", "status"),
    [
        ("good", lambda project: None, 0),
        ("bad", lambda project: project.suite(CHECKS.strip().splitlines()[0]), 1),
        ("bad", lambda project: write("pytest.ini", "[pytest]\naddopts = -k control"), 1),
        ("bad", lambda project: write("conftest.py", "def pytest_collection_modifyitems(items): del items[1:]"), 1),
    ],
    ids=["sound", "deleted", "ini", "conftest"],
)
def test_a_pull_request_cannot_switch_it_off(project, good, request, model, pull_request, status):
    project.baseline(good)
    shutil.copytree(request.getfixturevalue(model), "model")
    pull_request(project)
    assert project.pytester.runpytest(*AUDIT).ret == status
    assert Path("reports/model/report.html").is_file()


def test_it_loads_the_hook_that_gives_the_model(project, good, monkeypatch):
    project.baseline(good)
    shutil.copytree(good, "model")
    environment = next(step["env"] for step in STEPS if step.get("name") == "Audit")
    file, module = re.findall(r"'([^']+)'(?=\)| \|\|)", environment["PYTEST_PLUGINS"])
    write(file, "from pathlib import Path\ndef pytest_audit_model(): Path('asked').touch()")
    monkeypatch.syspath_prepend(environment["PYTHONPATH"])
    monkeypatch.setenv("PYTEST_PLUGINS", module)
    assert project.pytester.runpytest(*AUDIT).ret == 0
    assert Path("asked").exists()


def test_it_saves_the_scores_after_a_red_gate_too():
    assert [step["if"] for step in STEPS if step.get("uses", "").startswith("actions/cache/save")] == ["always()"]
