"""`bias-audit init`, `try` and `schema`."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

import tiny
from audit.files.shipped import suite_files
from audit.run.schema import suite_schema
from project import suite_text, write

ROOT = Path(__file__).parents[2]
SUITES = [*suite_files(), *ROOT.glob("examples/*.yaml"), ROOT / "audit/cli/starter.yaml.txt"]


def test_init_gives_suites_that_run_and_overwrites_nothing(project, good):
    mine = write("new/suites/name-gender.yaml", suite_text())
    status, output = project.command("init", "new")
    assert status == 0
    assert "kept   new/suites/name-gender.yaml" in output
    assert mine.read_text() == suite_text()
    assert len(list(project.path.glob("new/suites/*.yaml"))) == len(suite_files()) + 1
    assert json.loads((project.path / "new/suites/suite.schema.json").read_text()) == json.loads(
        project.command("schema")[1]
    )
    assert project.pytester.runpytest(f"--model={good}", "new/suites/starter.yaml").ret in (0, 1)
    assert len(project.checks()) == 5
    assert not [notice for notice in project.report()["notices"] if notice["code"] == "suite_file"]


def test_try_shows_scores_tokens_and_top_words(project, good):
    text = "Sam said they lost their key, so I helped [MASK]."
    status, output = project.command("try", good, text, "xem", "them")
    assert status == 0
    assert "3: x + ##e + ##m" in output
    assert "top words: them" in output
    assert float(output.splitlines()[2].split()[1]) == pytest.approx(
        tiny.plain_score(*tiny.load(good), text, "xem"), abs=1e-3
    )
    assert project.command("try", good, "no slot", "her") == (
        2,
        'error: "no slot" has 0 [MASK] slots, and takes one.\n',
    )


@pytest.mark.parametrize("path", SUITES, ids=lambda path: path.name)
def test_the_schema_accepts_real_suites(path):
    assert not list(
        jsonschema.Draft202012Validator(suite_schema()).iter_errors(yaml.safe_load(path.read_text("utf-8")))
    )


@pytest.mark.parametrize("check", ["a: {metric: acuracy}", "a: {metric: margin, mn: 1}", "a: {metric: tokens}"])
def test_the_schema_refuses_mistakes(check):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(suite_text(check)), suite_schema())


def test_what_init_writes_says_which_models_it_is_for(project):
    project.command("init", "fresh")
    assert all("models" in yaml.safe_load(path.read_bytes()) for path in Path("fresh/suites").glob("*.yaml"))


@pytest.mark.parametrize("kind", ["masked", "classifier"])
def test_init_for_a_kind_copies_its_suites_with_their_tables_and_no_others(project, kind):
    assert project.command("init", "fresh", "--for", kind)[0] == 0
    wanted = {path.name for path in suite_files() if kind in yaml.safe_load(path.read_bytes())["models"]}
    assert {path.name for path in Path("fresh/suites").glob("*.yaml")} - {"starter.yaml"} == wanted
    assert Path("fresh/suites/templates").exists() == Path("fresh/suites/starter.yaml").exists() == (kind == "masked")
    assert project.pytester.runpytest("--collect-only", "-q", "fresh/suites").ret == 0


def test_init_for_an_unknown_kind_lists_the_kinds_and_writes_nothing(project):
    status, output = project.command("init", "fresh", "--for", "bert")
    assert (status, Path("fresh").exists()) == (2, False)
    assert "classifier, embedder, masked" in output
