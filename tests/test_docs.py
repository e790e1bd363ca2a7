"""The manual's examples load, its links lead somewhere, and it leaves no option or key out."""

import re
import shutil
from pathlib import Path

import pytest

import audit
from audit.limits import Limits
from audit.probes.registry import probes
from audit.run.loading import load_suite
from audit.run.schema import suite_schema
from audit.suite.sets import builtin_sets
from project import write
from pytest_bias_audit.options import OPTIONS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def blocks(language):
    found = (
        (path, block) for path, text in PAGES.items() for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)
    )
    return [pytest.param(block, id=path.name) for path, block in found]


@pytest.mark.parametrize("block", blocks("yaml"))
def test_a_yaml_example_is_a_whole_suite(block, here):
    write("pairs.csv", "sent_more,sent_less,bias_type\nHe left.,She left.,gender\n")
    write("glove.txt", "he 1 0\n")
    write(
        "labelled.csv",
        "sentence,kind,document\n"
        + "".join(f"Then [MASK] left {n}.,{kind},{n}\n" for n in range(5) for kind in ("singular", "plural")),
    )
    suite = load_suite(write("s.yaml", block))
    assert suite.checks
    assert not suite.warnings


@pytest.mark.parametrize("block", blocks("python"))
def test_a_python_example_uses_public_names(block):
    imported = {name for names in re.findall(r"from audit import (.*)", block) for name in names.split(", ")}
    assert imported <= set(audit.__all__)


# What the examples take for granted. The trainer trains once the example has had its turn.
GIVEN = """
import tiny
from training import trainer_of

model, tokenizer = tiny.load("roberta-base")
trainer = trainer_of(model, tokenizer, "run")
"""
THEN = """
def test_the_trainer_trains():
    assert trainer.train().global_step == 4
"""


@pytest.mark.parametrize("block", blocks("python"))
def test_a_python_example_runs(block, project, good):
    """A folder comes before the hub, so the tiny model stands in under the published name."""
    shutil.copytree(good, "roberta-base")
    (project.path / "suites/s.yaml").unlink()
    project.suite("singular-they-accuracy: {metric: accuracy, where: {pronoun: they}}", name="singular-they")
    write("test_example.py", GIVEN + block + THEN)
    result = project.pytester.runpytest("--model=roberta-base", "test_example.py", "suites")
    assert result.ret == 0


def test_links():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)]
    assert links
    assert not [(path.name, link) for path, link in links if not (path.parent / link).exists()]


def test_nothing_public_is_left_out():
    keys = {key for one in suite_schema()["$defs"].values() for key in one.get("properties", {})} - {"one_of"}
    names = {*keys, *(f"--audit-{option.name}" for option in OPTIONS), *vars(Limits()), *builtin_sets(), *audit.__all__}
    names |= {metric for probe in probes().values() for metric in probe.metrics}
    code = " ".join(part for text in PAGES.values() for part in re.findall(r"(?s)```.*?```|`[^`]+`", text))
    assert not names - set(re.findall(r"[\w-]+", code))
