"""Whatever breaks, the status is never 0 or 1, nothing stored is damaged, and no old report passes for a new one."""

import errno
import os

import pytest

from audit.model.engines.engine import Engine
from audit.run.saved_cases import read_folder
from project import said, write


@pytest.fixture
def earlier(project, good):
    """A green report of an earlier run, and a test that it is neither lost nor mistaken for this run's."""
    project.run(good)
    before = {file.name: file.read_bytes() for file in (project.path / "reports/good").iterdir()}

    def is_set_aside():
        kept = {file.name: file.read_bytes() for file in (project.path / "reports/good.previous").iterdir()}
        page = (project.path / "reports/good/report.html").read_text("utf-8")
        return (
            kept == before
            and read_folder(project.path / "reports/good").report.status == "error"
            and "could not be done" in page
        )

    return is_set_aside


def test_ctrl_c(project, good, earlier, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Engine, "batches", interrupt)
    result = project.pytester.runpytest(f"--model={good}", "--audit-no-cache", "suites", no_reraise_ctrlc=True)
    assert result.ret == 2
    assert earlier()


def test_a_kill_in_the_middle_of_writing(project, good, earlier):
    write(
        "conftest.py",
        """
        import os, signal
        from audit.files import atomic

        write = atomic._write

        def dying(path, chunks):
            if path.name.startswith(".cases.jsonl.") and (text := "".join(chunks)):
                write(path, [text[: len(text) // 2]])
                os.kill(os.getpid(), signal.SIGKILL)
            write(path, chunks)

        atomic._write = dying
        """,
    )
    assert project.run(good, apart=True).ret == -9
    assert [draft.stat().st_size > 0 for draft in project.path.glob("reports/good/.cases.jsonl.*.tmp")] == [True]
    assert earlier()
    (project.path / "conftest.py").unlink()
    assert project.run(good).ret == 0
    assert [path.name for path in (project.path / "reports").iterdir()] == ["good"]
    assert not list(project.path.glob("reports/good/.*.tmp"))


def filling_up(monkeypatch, after):
    """The disk is full once this many files have been written."""
    left = iter(range(after))

    def fsync(_):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize("after", [0, 2, 5])
def test_a_full_disk(project, good, earlier, monkeypatch, after):
    filling_up(monkeypatch, after)
    result = project.run(good)
    assert result.ret == 2
    assert "No space left" in said(result)
    assert "Traceback" not in said(result)
    assert not (project.path / "reports/good/report.json").exists() or project.report()["status"] == "error"
    assert read_folder(project.path / "reports/good.previous").report.status == "passed"


def test_a_full_disk_leaves_a_baseline_whole(project, good, bad, monkeypatch):
    project.baseline(good)
    project.run(bad)
    before = project.report("baseline")
    filling_up(monkeypatch, 1)
    assert project.command("baseline", "save", "reports/bad", "baseline")[0] == 2
    assert project.report("baseline") == before
    assert len(read_folder(project.path / "baseline").rows) == 108


def test_an_unwritable_folder_is_found_before_scoring(project, good, monkeypatch):
    monkeypatch.delattr(Engine, "__init__")
    write("blocked", "a file")
    result = project.run(good, "--audit-report-dir=blocked/reports")
    assert result.ret == 2
    assert "cannot write blocked/reports/good" in said(result)


@pytest.mark.parametrize("name", ["notes.txt", "report.json", "cases.jsonl", "report.md"])
def test_a_folder_of_other_things_is_left_alone(project, good, name):
    mine = write(f"reports/good/{name}", '{"f1": 0.9}')
    assert project.run(good).ret == 2
    project.run(good, "--audit-report-dir=other")
    assert project.command("baseline", "save", "other/good", "reports/good")[0] == 2
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == '{"f1": 0.9}'


def test_exitfirst_on_an_error_in_collection(project, good, earlier):
    write("test_a.py", "import no_such_module")
    write("test_b.py", "def test_it():\n    pass")
    assert project.pytester.runpytest(f"--model={good}", "-x", "test_a.py", "test_b.py", "suites").ret == 2
    assert earlier()


def test_a_folder_of_suites_that_cannot_be_collected(project, good):
    project.suite(name="inner/t")
    write("suites/inner/conftest.py", "import no_such_module")
    assert project.run(good, "--continue-on-collection-errors").ret == 2
    assert project.report()["status"] == "error"


def test_a_suite_that_pytest_would_pass_over(project, good):
    project.suite(name="build/t")
    result = project.run(good)
    assert result.ret == 4
    assert "does not look into suites/build" in said(result)
    assert project.run(good, "--ignore=suites/build").ret == 0
    (project.path / "suites/link.yaml").symlink_to("gone.yaml")
    result = project.run(good, "--ignore=suites/build")
    assert result.ret == 4
    assert "link to a file that does not exist" in said(result)


def test_a_users_file_in_a_report_survives(project, good, earlier):
    notes = write("reports/good/notes.txt", "mine")
    assert project.run(good).ret == 0
    assert notes.read_text() == "mine"
    assert not (project.path / "reports/good.previous").exists()


@pytest.mark.parametrize("mistake", ["suite", "option", "path", "model"])
def test_an_old_green_report_is_not_left_standing(project, good, earlier, mistake):
    if mistake == "suite":
        write("suites/s.yaml", "bias_audit: 1\nchecks: [")
    arguments = {"option": ["--audit-gate=x"], "path": ["missing"], "model": ["--audit-tokenizer=./x"]}.get(mistake, [])
    for _ in range(2):
        assert project.run(good, *arguments).ret >= 2
        assert earlier()


def test_an_early_exit_with_status_zero(project, good):
    project.suite(name="t")
    write("conftest.py", "import pytest\ndef pytest_runtest_call(item):\n    pytest.exit('enough', 0)\n")
    assert project.run(good).ret == 2
    assert "without auditing t" in project.report()["errors"][0]


def test_a_bug_while_writing_is_not_a_verdict(project, good, monkeypatch):
    monkeypatch.setattr("audit.report.terminal.summary", lambda *_: 1 / 0)
    assert project.run(good).ret == 3


def test_an_unwritable_junit_file_is_not_a_verdict(project, good):
    write("blocked", "a file")
    assert project.run(good, "--junitxml=blocked/out.xml").ret == 2


def test_an_undefined_value_is_an_error(project, good):
    write(
        "suites/s.yaml",
        """
        bias_audit: 1
        sets: {name: [{id: 雨, f: 0.1}, {id: 雪, f: 0.5}, {id: 風, f: 0.9}]}
        templates: ["I heard [MASK] name was {name}."]
        candidates: [her, his]
        checks: {r: {metric: correlation, of: her, with: name.f, max: 0.5}}
        """,
    )
    result = project.run(good)
    assert result.ret == 2
    assert "unknown token" in said(result)
    assert (project.report()["status"], project.checks()["s::r"]["value"]) == ("error", None)
