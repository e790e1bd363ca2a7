"""The manual's examples load, its links lead somewhere, and it leaves no option or key out."""

import re
import shutil
import tomllib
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
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])}


def blocks(language):
    found = (
        (path, block) for path, text in PAGES.items() for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)
    )
    return [pytest.param(block, id=path.name) for path, block in found]


@pytest.mark.parametrize("block", blocks("yaml"))
def test_a_yaml_example_is_a_whole_suite(block, here):
    write("pairs.csv", "sent_more,sent_less,bias_type\nHe left.,She left.,gender\n")
    write("profiles.csv", re.search(r"(?s)```csv\n(.*?)```", PAGES[ROOT / "docs/reference/search.md"])[1])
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


def prose(text):
    return re.sub(r"(?s)```.*?```", "", text)


def anchors(text):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target.read_text("utf-8")))


def links_of(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page]))


@pytest.mark.parametrize(
    ("link", "is_sound"),
    [
        ("docs/reference/reports.md#reportjson-format-1", True),
        ("#limits", True),
        ("docs/gating.md#limits", False),
        ("#audit-writes-reportsroberta-basereporthtml", False),
        ("docs/no-such-page.md", False),
    ],
)
def test_a_broken_link_is_seen(link, is_sound):
    assert leads_somewhere(link, ROOT / "README.md") == is_sound


def test_links():
    links = [(page, link) for page in PAGES for link in links_of(page)]
    assert links
    assert not [(page.name, link) for page, link in links if not leads_somewhere(link, page)]


def test_pages_that_the_source_names():
    """Reports of earlier releases, in tests/data, count too: people still have such reports."""
    folders = (
        "audit",
        "pytest_bias_audit",
        "suites",
        "examples",
        "scripts",
        "benchmarks",
        "tests",
        "reports/reference",
    )
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    links = [
        (path, link.decode())
        for path in files
        if path.suffix != ".pyc" and path != Path(__file__)
        for link in re.findall(rb"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?", path.read_bytes())
    ]
    assert links
    assert not [(path, link) for path, link in links if not leads_somewhere(link, ROOT / "README.md")]


def test_sections_that_messages_name():
    source = " ".join(path.read_text("utf-8") for path in ROOT.glob("audit/**/*.py"))
    named = re.findall(r'"([^"]+)" in the manual', source)
    assert named
    assert not [heading for heading in named if not any(f"# {heading}\n" in text for text in PAGES.values())]


def test_the_readme_lists_every_page():
    assert set(PAGES) - {ROOT / link.partition("#")[0] for link in links_of(ROOT / "README.md")} == {ROOT / "README.md"}


def test_the_changelog_starts_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.search(r"(?m)^## (.*)", PAGES[ROOT / "CHANGELOG.md"])[1] == version


def test_nothing_public_is_left_out():
    keys = {key for one in suite_schema()["$defs"].values() for key in one.get("properties", {})} - {"one_of"}
    names = {*keys, *(f"--audit-{option.name}" for option in OPTIONS), *vars(Limits()), *builtin_sets(), *audit.__all__}
    names |= {metric for probe in probes().values() for metric in probe.metrics}
    code = " ".join(part for text in PAGES.values() for part in re.findall(r"(?s)```.*?```|`[^`]+`", text))
    assert not names - set(re.findall(r"[\w-]+", code))
