"""Every command that a report prints runs as it is printed."""

import html
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import tiny
from audit import run_audit
from audit.mend import procedure
from audit.record.folder import read_report
from audit.record.results import RunInfo
from audit.report import commands

REFERENCE = Path(__file__).parents[2] / "reports/reference"


def printed(result, folder):
    """In the terminal, the Markdown and the page, in their order."""
    text = result.stdout.str() + "\n" + Path(folder, "report.md").read_text("utf-8")
    blocks = re.findall(r"<code>(<span>.*?)</code>", Path(folder, "report.html").read_text("utf-8"))
    in_page = [html.unescape(re.sub("</?span>", "", block)) for block in blocks]
    return list(dict.fromkeys([*re.findall(r"(?m)^ +((?:bias-audit|pytest) .*)$", text), *in_page]))


def status_of(project, command):
    program, *arguments = shlex.split(command)
    return project.pytester.runpytest(*arguments).ret if program == "pytest" else project.command(*arguments)[0]


def statuses(project, lines):
    return [(" ".join(line.split()[:2]).partition("=")[0], status_of(project, line)) for line in lines]


def test_a_first_runs_commands_mend_save_gate_and_repeat(project, bad, monkeypatch):
    monkeypatch.setattr(procedure, "SETTINGS", replace(procedure.SETTINGS, steps=3, lessons_to_check=30))
    shutil.copytree(bad, "my model")
    lines = printed(project.run("./my model"), next(Path("reports").iterdir()))
    mend, audit, *others = statuses(project, lines)
    assert mend == ("bias-audit mend", 0)
    assert audit[1] in (0, 1)
    assert others == [("bias-audit baseline", 0), ("pytest '--model", 0), ("pytest '--model", 1)]
    assert not any(finding.mendable for finding in read_report(Path("reports/mended")).findings)


@pytest.mark.parametrize(
    ("baseline", "gate", "expected"),
    [
        ("good", "regressions", [("bias-audit baseline", 0), ("pytest --model", 0)]),
        ("bad", "regressions", [("bias-audit report", 0), ("pytest --model", 0)]),
        ("bad", "all", [("bias-audit compare", 0), ("pytest --model", 1)]),
    ],
    ids=["red", "green", "missed before"],
)
def test_a_gates_commands_run(project, bad, request, baseline, gate, expected):
    """Mending is slow, so its two commands are held to the form in which the first run's test runs them."""
    result = project.run(bad, project.baseline(request.getfixturevalue(baseline)), f"--audit-gate={gate}")
    lines = printed(result, "reports/bad")
    assert statuses(project, [line for line in lines if "mended" not in line]) == expected
    assert [line for line in lines if "mended" in line] == [
        f"bias-audit mend {bad} --output mended",
        "pytest --model=./mended --audit-baseline=baseline --audit-gate=regressions suites/s.yaml",
    ] * (gate == "regressions")


def test_the_repeat_command_pins_the_revision_and_drops_the_cache():
    report = read_report(REFERENCE)
    command = "pytest --model roberta-base --model=gpt2 --audit-cache-dir=/home/me/scores --audit-builtin"
    report.run = RunInfo(started="", seconds=0, command=command)
    assert len(report.model.revision) == 40
    expected = f"pytest --model=roberta-base --audit-revision={report.model.revision} --audit-builtin"
    assert commands.repeat(report) == expected


def test_a_model_in_memory_is_not_taken_for_the_one_that_it_was_loaded_from(project, bad):
    model, tokenizer = tiny.load(bad)
    report = run_audit(model, "suites", tokenizer=tokenizer, name="roberta-base")
    assert "roberta-base" not in str([commands.mending(report), commands.next_step(report, "folder")])
