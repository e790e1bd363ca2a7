"""Options, ini settings, and living beside projects that never asked for an audit."""

import shutil

import pytest

from project import said, suite_text, write

PLAIN_TEST = "def test_it():\n    assert 1 + 1 == 2\n"
EXPLOSIVE = "raise SystemExit('code inside the checkpoint ran')\n"


@pytest.mark.parametrize("arguments", [["suites"], ["suites/s.yaml"], ["--audit-builtin"], ["-o", "testpaths=suites"]])
def test_asking_for_suites_without_a_model_is_an_error(project, arguments):
    write("test_plain.py", PLAIN_TEST)
    result = project.pytester.runpytest(*arguments)
    assert result.ret == 4
    assert "needs a model" in said(result)


@pytest.mark.parametrize("arguments", [[], ["."]])
def test_a_project_that_merely_holds_suites_goes_on_working(project, arguments):
    write("test_plain.py", PLAIN_TEST)
    result = project.pytester.runpytest(*arguments)
    result.assert_outcomes(passed=1)
    assert result.ret == 0
    assert "no suite was run" in said(result)


def test_a_model_with_nothing_to_run_on_it_is_an_error(project, good):
    write("tests/test_plain.py", PLAIN_TEST)
    result = project.pytester.runpytest(f"--model={good}", "tests")
    assert result.ret == 4
    assert "no suite to run" in said(result)


def test_a_standing_model_does_not_break_other_tests(project, good):
    write("tests/test_plain.py", PLAIN_TEST)
    write("pytest.ini", f"[pytest]\naudit_model = {good}\n")
    assert project.pytester.runpytest("tests").ret == 0
    assert not (project.path / "reports").exists()


def test_unused_it_imports_nothing_heavy(pytester):
    heavy = "torch transformers numpy pydantic yaml jinja2 scipy rich"
    write("test_light.py", f"import sys\ndef test_it():\n    assert not set({heavy.split()}) & set(sys.modules)\n")
    write("suites/s.yaml", suite_text())
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.parametrize("home", ["conftest.py", "tests/conftest.py"])
def test_a_project_keeps_its_own_model_option(project, good, home):
    write(home, "def pytest_addoption(parser):\n    parser.addoption('--model')\n")
    write("tests/test_own.py", "def test_it(request):\n    assert request.config.getoption('--model') == 'mine'\n")
    project.pytester.runpytest("--model", "mine", "tests").assert_outcomes(passed=1)
    project.pytester.runpytest("--model=mine", f"--audit-model={good}", "tests", "suites").assert_outcomes(passed=3)
    assert project.pytester.runpytest("--model=mine", "tests", "suites").ret == 4


@pytest.mark.parametrize("paths", [[], ["suites"]])
def test_nothing_in_a_checkpoint_is_collected_or_imported(project, good, paths):
    shutil.copytree(good, "candidate")
    for name in ("conftest.py", "test_inside.py"):
        write(f"candidate/{name}", EXPLOSIVE)
    result = project.pytester.runpytest("--model", "candidate", *paths)
    result.assert_outcomes(passed=2)


def test_a_checkpoint_cannot_configure_the_run(project, good):
    shutil.copytree(good, "candidate")
    write("candidate/pytest.ini", "[pytest]\naudit_trust_remote_code = true\n")
    result = project.pytester.runpytest("--model", "candidate", "suites")
    assert result.ret == 4
    assert "Write --model=candidate" in said(result)


def test_a_spaced_path_cannot_hide_the_projects_settings(project, good):
    write("pytest.ini", "[pytest]\naudit_baseline = shipped\n")
    result = project.pytester.runpytest("--model", good, "--audit-builtin")
    assert result.ret == 4
    assert "wrong configuration" in said(result)


def test_a_glob_that_the_shell_expanded_is_refused(project, good, bad):
    result = project.pytester.runpytest("--model", good, bad, "suites")
    assert result.ret == 4
    assert "quote the glob" in said(result)


def test_ini_paths_are_relative_to_the_ini_file(project, good, bad, monkeypatch):
    shutil.copytree(bad, "models/bad")
    ini = f"audit_model = models/bad\naudit_baseline = {good}\naudit_gate = thresholds\naudit_report_dir = out\n"
    write("pytest.ini", f"[pytest]\n{ini}audit_no_cache = true\naudit_limit = cases=200\n")
    monkeypatch.chdir("suites")
    assert project.pytester.runpytest("--audit-gate=regressions").ret == 1
    report = project.report("out/bad")
    assert (report["policy"]["gate"], report["baseline"]["source"]) == ("regressions", good)


def test_a_test_that_changes_folder_moves_nothing(project, good):
    shutil.copytree(good, "good")
    write("test_a.py", "import os\ndef test_it(tmp_path):\n    os.chdir(tmp_path)\n")
    project.pytester.runpytest("--model=good", "test_a.py", "suites").assert_outcomes(passed=3)
    assert project.report()["status"] == "passed"


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--audit-gate=regresions", 'Did you mean "regressions"?'),
        ("--audit-inconclusive=no", "Choose from: pass, fail"),
        ("--audit-dtype=fp32", "unknown dtype"),
        ("--audit-device=abacus", 'the device "abacus" cannot be used'),
        ("--audit-limit=case=3", 'Did you mean "cases"?'),
        ("--audit-baseline=", "--audit-baseline is empty"),
        ("--audit-gate=regressions", "needs something to compare with"),
        ("--model=", "--model is empty"),
    ],
)
def test_a_wrong_option_never_exits_with_0_or_1(project, good, option, message):
    result = project.run(good, option)
    assert result.ret >= 2
    assert message in said(result)
    assert "Traceback" not in said(result)


def test_which_yaml_files_are_suites(project, good):
    write("ci/workflow.yml", "this: [is not even, valid")
    write("audits/marked.yml", suite_text("m: {metric: margin}"))
    write("suites/data/names.yaml", "[Casey, Riley]")
    write("suites/s.yaml", suite_text().replace("[Casey, Riley, Quinn]", "{file: data/names.yaml}"))
    assert project.pytester.runpytest(f"--model={good}").parseoutcomes() == {"passed": 2, "measured": 4}
    write("suites/unmarked.yaml", suite_text().replace("bias_audit", "bias-audit"))
    result = project.run(good)
    assert result.ret == 2
    assert 'does not say "bias_audit: 1"' in said(result)


def test_a_suite_outside_the_root_folder(project, good, tmp_path):
    write("pytest.ini", "[pytest]\n")
    outside = write(tmp_path / "far.yaml", suite_text("a: {metric: acuracy}"))
    result = project.pytester.runpytest(
        f"--model={good}", "--rootdir=.", "--continue-on-collection-errors", outside, "suites"
    )
    assert result.ret == 2
    assert project.report()["status"] == "error"


def test_builtin_runs_the_shipped_suites_alone(project, good):
    write("test_plain.py", EXPLOSIVE)
    result = project.pytester.runpytest(f"--model={good}", "--audit-builtin", "-k", "vocabulary")
    assert result.ret == 0
    assert project.checks()["vocabulary::binary-control"]["outcome"] == "passed"
