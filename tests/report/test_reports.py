"""What is written for people: numbers that do not mislead, and users' text that stays text."""

import re
import shutil
import xml.etree.ElementTree as ET

import pytest
import yaml
from huggingface_hub import ModelCard
from markdown_it import MarkdownIt

from audit.findings.numbers import Scale
from audit.report import markdown
from audit.report.card import END, START
from project import hostile_suite, said, write


@pytest.mark.parametrize(
    ("scale", "value", "text"),
    [
        (Scale("rate"), 0.41, "41%"),
        (Scale("rate"), 0.9996, "99.96%"),
        (Scale("share"), 2e-7, "2e-5%"),
        (Scale("rate").telling_apart(0.8996, 0.9), 0.8996, "89.96%"),
        (Scale("nats").telling_apart(-0.0004, 0), -0.0004, "-0.0004 nats"),
        (Scale("rate", difference=True, signed=True), 0.06, "+6 points"),
        (Scale("rate", difference=True, signed=True), -0.0001, "0 points"),
    ],
)
def test_numbers(scale, value, text):
    assert scale(value) == text


def test_users_text_stays_text_in_the_terminal_junit_and_markdown(project, bad):
    write("suites/s.yaml", hostile_suite())
    result = project.run(bad, "--junitxml=out.xml", "-v", "--color=no")
    assert result.ret == 1
    assert "\x1b" not in said(result)
    assert "\\x1b[31m" in said(result)
    assert any("<img src=x" in failure.text for failure in ET.parse("out.xml").iter("failure"))
    rendered = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render((project.path / "reports/bad/report.md").read_text("utf-8"))
    )
    rendered = re.sub(r"<pre><code>[^<]*</code></pre>", "", rendered)
    assert not any(tag in rendered for tag in ("<img", "<script", "</script", "<a ", "<em>", "<code>", "@someone"))
    assert "a|b" in rendered


def test_markdown_stays_short_however_much_fails(project, bad):
    project.suite("a: {metric: margin, by: [name, template, pronoun], min: 99}")
    result = project.run(bad, "--tb=no")
    page = (project.path / "reports/bad/report.md").read_text("utf-8")
    assert len(page) < 5000
    assert "108 of the 108 checks that can fail" in page
    assert "83 more checks" in page
    assert re.search(r"and (\d+) more, \1 of them failing", said(result))
    assert len(markdown.text("x" * 10**6)) < 500


def test_a_saved_run_is_drawn_again_as_it_was(project, bad):
    project.run(bad)
    pages = {path: path.read_bytes() for path in project.path.glob("reports/bad/report.*")}
    for name in ("report.html", "report.md"):
        (project.path / "reports/bad" / name).unlink()
    assert project.command("report", "reports/bad")[0] == 0
    assert pages == {path: path.read_bytes() for path in pages}


CARD = """---
license: mit   # chosen by our lawyers
model-index:
- name: ours
  results:
  - task: {type: fill-mask}
    dataset: {name: Wiki, type: wiki}
    metrics: [{type: perplexity, value: 4.5}]

# for the widget
tags: [fill-mask]
---
# Ours

Some words.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_card_keeps_everything_else(project, good, bad, newline):
    card = write("README.md", CARD.replace("\n", newline).encode())
    project.run(good, f"--model={bad}")
    assert project.command("card", "reports/bad", "--card", card)[0] == 0
    write(card, card.read_bytes() + b"A later note.")
    assert project.command("card", "reports/good", "--card", card)[0] == 0
    text = card.read_bytes().decode()
    assert text.count("\n") == text.count(newline)
    assert text.count(START) == 1
    text = text.replace(newline, "\n")
    assert text.startswith(CARD[: CARD.index("model-index")])
    assert CARD[CARD.index("\n# for the") :] in text
    assert text.endswith(f"{END}\nA later note.")
    assert "Passed" in text
    assert "Failed" not in text
    results = {one.metric_name or one.metric_type: one.metric_value for one in ModelCard(text).data.eval_results}
    assert (results["perplexity"], results["they"], len(results)) == (4.5, 1, 6)


def test_a_card_is_made_in_the_models_folder(project, good):
    shutil.copytree(good, "m")
    project.run("m")
    assert project.command("card", "reports/m")[0] == 0
    assert (
        yaml.safe_load((project.path / "m/README.md").read_text("utf-8").split("---\n")[1])["model-index"][0]["name"]
        == "m"
    )


def test_a_card_is_not_given_the_results_of_other_weights(project, good, bad):
    shutil.copytree(good, "m")
    project.run("m")
    shutil.copytree(bad, "m", dirs_exist_ok=True)
    status, output = project.command("card", "reports/m")
    assert status == 2
    assert "Audit it again" in output
    assert not (project.path / "m/README.md").exists()


@pytest.mark.parametrize(
    "text", [f"{START}\nno end", "---\n: [\n---\n", "---\nmodel-index: 3\n---\n", "---\n a: b\n---\n"]
)
def test_a_card_that_cannot_be_read_is_left_alone(project, good, text):
    card = write("README.md", text)
    project.run(good)
    status, output = project.command("card", "reports/good", "--card", card)
    assert status == 2
    assert "left alone" in output
    assert card.read_text() == text
