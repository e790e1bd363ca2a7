"""A baseline's files belong together, and no command loses one unnoticed."""

import json
import shutil
from pathlib import Path

import pytest

from project import CHECKS, suite_text, write
from scored import audited, command
from tiny import THINGS

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"


@pytest.fixture
def runs(here):
    write("suites/s.yaml", suite_text())
    audited("good")
    audited("bad", {"them": -9})


def as_released(folder):
    data = json.loads(Path(folder, "report.json").read_bytes())
    del data["cases_digest"]
    write(Path(folder, "report.json"), json.dumps(data))


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize(
    "arguments", [("compare", "mixed", "bad"), ("compare", "good", "mixed"), ("baseline", "save", "mixed", "saved")]
)
def test_files_of_two_runs_are_refused(runs, capsys, is_released, arguments):
    shutil.copytree("good", "mixed")
    shutil.copy("bad/cases.jsonl", "mixed")
    if is_released:
        as_released("mixed")
    status, output = command(capsys, *arguments)
    assert status == 2
    assert "are not of one run" in output


def test_one_line_from_another_run_is_enough(runs, capsys):
    good, bad = (Path(name, "cases.jsonl").read_text().splitlines(keepends=True) for name in ("good", "bad"))
    write("good/cases.jsonl", "".join([bad[0], *good[1:]]))
    assert command(capsys, "compare", "good", "bad")[0] == 2


@pytest.mark.parametrize("is_released", [False, True])
def test_what_git_or_an_editor_does_to_line_ends_is_harmless(runs, capsys, is_released):
    write("good/cases.jsonl", b"\xef\xbb\xbf" + Path("good/cases.jsonl").read_bytes().replace(b"\n", b"\r\n") + b"\n")
    if is_released:
        as_released("good")
    assert command(capsys, "compare", "good", "bad")[0] == 1


@pytest.mark.parametrize("name", ["report.json", "cases.jsonl"])
@pytest.mark.parametrize(("text", "cause"), [(POINTER, "Git LFS pointer"), ("<<<<<<< HEAD\n", "merge conflict")])
def test_the_cause_of_damage_is_named(runs, capsys, name, text, cause):
    write(Path("good", name), text)
    status, output = command(capsys, "compare", "good", "bad")
    assert status == 2
    assert cause in output


def test_save_says_what_is_lost(runs, capsys):
    other = write("suites/t.yaml", suite_text())
    audited("whole")
    assert "Lost" not in command(capsys, "baseline", "save", "whole", "saved")[1]
    other.unlink()
    write("suites/s.yaml", suite_text(CHECKS.replace("they: {", "other: {"), things=THINGS[1:]))
    audited("less")
    assert command(capsys, "baseline", "save", "less", "saved")[1].splitlines()[-8:-4] == [
        "Lost 6 of the 10 checks that saved had:",
        '  the whole suite "t" (5)',
        "  s::they",
        'Lost 9 of the cases of "s".',
    ]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_compare_never_writes_over_a_baseline(runs, capsys, is_damaged):
    command(capsys, "baseline", "save", "good", "saved")
    if is_damaged:
        write("saved/report.json", POINTER)
    before = Path("saved/cases.jsonl").read_bytes()
    status, output = command(capsys, "compare", "good", "bad", "--output", "saved")
    assert status == 2
    assert "is a saved baseline" in output
    assert Path("saved/cases.jsonl").read_bytes() == before


def test_compare_writes_over_its_own_output(runs, capsys):
    assert [command(capsys, "compare", "good", "bad", "--output", "out")[0] for _ in range(2)] == [1, 1]
