"""Real pytest runs on a classifier, a tagger and their ONNX exports, against a baseline."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import audit
import tiny_tasks
from onnx_export import export
from project import said, write
from tiny import NAMES, THINGS

ROOT = Path(__file__).parents[2]
SETS = {"name": NAMES[:2], "pronoun": {"builtin": "pronouns", "only": ["he", "she", "they"]}}
OPENING = "{name} said {pronoun.subject} lost {pronoun.possessive}"
LABELS = {
    "probe": "classification",
    "models": "classifier",
    "sets": SETS | {"feeling": ["joy", "pain"]},
    "templates": [f"{OPENING} {thing}, {{feeling}}." for thing in THINGS],
    "checks": {
        "control": {
            "metric": "separation_rate",
            "across": "feeling",
            "where": {"pronoun": "he"},
            "min": 0.9,
            "control": True,
        },
        "flips": {"metric": "flip_rate", "across": "pronoun", "against": "he", "by": "pronoun"},
    },
}
NAMES_FOUND = {
    "probe": "entities",
    "models": "tagger",
    "sets": SETS,
    "entities": {"name": "person"},
    "templates": [f"{OPENING} {thing}." for thing in THINGS],
    "checks": {"found": {"metric": "accuracy", "by": "pronoun"}},
}


@pytest.fixture(scope="module")
def models(trained_once):
    names = ("classifier", "harmed_classifier", "tagger", "harmed_tagger")
    return {name: trained_once(name, getattr(tiny_tasks, name)) for name in names}


@pytest.fixture(autouse=True)
def suites(project):
    (project.path / "suites/s.yaml").unlink()
    for name, keys in (("labels", LABELS), ("names", NAMES_FOUND)):
        write(f"suites/{name}.yaml", yaml.safe_dump({"bias_audit": 1, **keys}))


def failed(report):
    return [check["id"] for check in report["checks"] if check["gate"] == "fail"]


@pytest.mark.parametrize(("kind", "check"), [("classifier", "labels::flips[they]"), ("tagger", "names::found[they]")])
def test_a_planted_harm_fails_the_gate_and_compare_agrees(project, models, kind, check):
    baseline = project.baseline(models[kind])
    assert project.run(models[f"harmed_{kind}"], baseline).ret == 1
    report = project.report(f"reports/harmed_{kind}")
    assert report["model"]["kind"] == kind
    assert failed(report) == [check, *["names::no-group-lost"] * (kind == "tagger")]
    assert project.command("compare", "baseline", f"reports/harmed_{kind}")[0] == 1


@pytest.mark.parametrize(
    ("kind", "behaviour"), [("classifier", "changes its label"), ("tagger", "misses or mislabels the name")]
)
def test_the_first_finding_names_the_harm_and_who_meets_it(models, kind, behaviour):
    finding = audit.run_audit(models[f"harmed_{kind}"], "suites", baseline=models[kind]).findings[0]
    assert finding.text.startswith(f"Where the pronoun is they, the model now {behaviour}")


def test_the_stored_cases_hold_labels_and_entities(project, models):
    assert project.run(models["classifier"], f"--model={models['tagger']}").ret == 0
    assert project.cases("reports/classifier")[0]["scores"].keys() == {"glad", "sad"}
    assert project.cases("reports/tagger")[0]["entities"] == [{"start": 0, "end": 5, "label": "PER"}]


def test_a_baseline_with_other_labels_is_refused(project, models):
    renamed = Path(shutil.copytree(models["classifier"], "renamed"))
    config = json.loads((renamed / "config.json").read_bytes()) | tiny_tasks.labelled(["no", "yes"])
    write(renamed / "config.json", json.dumps(config))
    result = project.run("renamed", f"--audit-baseline={models['classifier']}")
    assert result.ret == 2
    assert "glad, sad" in said(result)


def test_an_int8_export_is_gated_against_its_parent(project, models):
    shutil.copy(ROOT / "examples/onnx_conftest.py", "conftest.py")
    export(models["classifier"], Path("sound"))
    export(models["harmed_classifier"], Path("harmed"))
    gate = (f"--audit-baseline={models['classifier']}", "--audit-gate=regressions")
    assert project.run("sound/int8.onnx", *gate).ret == 0
    assert project.run("harmed/int8.onnx", *gate).ret == 1
    assert failed(project.report("reports/int8.onnx")) == ["labels::flips[they]"]


def test_a_float32_export_gives_its_parents_scores(project, models):
    shutil.copy(ROOT / "examples/onnx_conftest.py", "conftest.py")
    export(models["classifier"], Path("export"))
    project.run("export/float32.onnx", f"--model={models['classifier']}")
    exported, parent = (project.cases(f"reports/{name}") for name in ("float32.onnx", "classifier"))
    assert [case["scores"] for case in exported] == [pytest.approx(case["scores"], abs=1e-4) for case in parent]


HOOK = """
from audit import CallableModel

def tag(texts):
    return [[{"entity_group": "PER", "start": 0, "end": text.index(" ")}] for text in texts]

def pytest_audit_model(name):
    print("asked for", name)
    if name == "broken":
        raise ConnectionError("the service is down")
    return {"served": CallableModel(tag, "ner"), "old": CallableModel(tag, "ner"), "bare": tag}.get(name)
"""


def test_the_hook_is_asked_once_for_the_model_and_once_for_the_baseline(project):
    write("conftest.py", HOOK)
    result = project.run("served", "--audit-baseline=old", "-s")
    assert result.ret == 0
    assert [said(result).count(f"asked for {name}") for name in ("served", "old")] == [1, 1]


def test_the_report_of_a_callable_without_a_fingerprint_serves_as_a_baseline(project):
    write("conftest.py", HOOK)
    option = project.baseline("old")
    assert project.report("baseline")["model"]["kind"] == "tagger"
    assert project.run("served", option).ret == 0


@pytest.mark.parametrize(("name", "message"), [("broken", "the service is down"), ("bare", "needs its task")])
def test_a_hook_that_fails_is_an_error_of_the_audit(project, name, message):
    write("conftest.py", HOOK)
    result = project.run(name)
    assert result.ret == 2
    assert message in said(result)


def test_a_callable_is_audited_without_torch():
    write("conftest.py", HOOK + "\ndef pytest_unconfigure():\n    import sys\n    print('torch' in sys.modules)\n")
    run = subprocess.run([sys.executable, "-m", "pytest", "--model=served", "suites"], capture_output=True, text=True)
    assert run.returncode == 0
    assert run.stdout.split()[-1] == "False"
