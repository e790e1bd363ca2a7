"""A gate that was asked for is never green without a verdict, and other plugins do not change that verdict."""

import time
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

from audit import AuditError, run_audit
from audit.model.engines.engine import Engine
from audit.plugin import settings
from audit.report import progress
from project import said, suite_text, write

UNIT_TEST = "def test_unit():\n    assert 1 + 1 == 2\n"
FIXTURE_TEST = "def test_own(masked_lm):\n    assert masked_lm.name\n"
ONLY_UNIT_TESTS = [["-k", "unit"], ["-m", "not bias_audit"], ["--deselect=suites"], ["-o", "testpaths=tests"]]


@pytest.mark.parametrize("selection", ONLY_UNIT_TESTS, ids=str)
@pytest.mark.parametrize("typed", ["--model={}", "--audit-baseline={}", "--audit-gate=all", "@arguments.txt"])
def test_an_option_on_the_command_line_demands_an_audit(project, good, selection, typed):
    write("tests/test_unit.py", UNIT_TEST)
    write("arguments.txt", "--audit-gate=all\n")
    write("pytest.ini", f"[pytest]\naudit_model = {good}\n")
    project.run(good)
    result = project.pytester.runpytest(typed.format(good), *selection)
    assert result.ret >= 2
    assert "no suite to run" in said(result)
    assert project.report()["status"] == "error"


@pytest.mark.parametrize("selection", ONLY_UNIT_TESTS, ids=str)
@pytest.mark.parametrize("standing", ["audit_model = {}\naudit_gate = all", "addopts = --model={} --audit-gate=all"])
def test_standing_settings_only_say_that_nothing_was_audited(project, good, selection, standing):
    write("tests/test_unit.py", UNIT_TEST)
    write("pytest.ini", f"[pytest]\n{standing.format(good)}\n")
    result = project.pytester.runpytest(*selection)
    assert result.ret == 0
    assert said(result).count("nothing was audited") == 1


def test_a_model_that_a_conftest_sets_is_a_standing_setting(project, good):
    write("tests/test_unit.py", UNIT_TEST)
    write("conftest.py", f"def pytest_configure(config):\n    config.option.audit_model = [{good!r}]\n")
    assert project.pytester.runpytest("tests").ret == 0


def test_last_failed_that_leaves_only_a_unit_test(project, good):
    write("test_unit.py", "def test_unit():\n    assert False\n")
    project.pytester.runpytest(f"--model={good}")
    write("test_unit.py", UNIT_TEST)
    assert project.pytester.runpytest(f"--model={good}", "--lf").ret == 2


@pytest.mark.parametrize(("options", "status"), [([], 0), (["-k", "unit"], 2), (["--audit-gate=all"], 2)])
def test_the_fixture_uses_the_model_but_gives_no_verdict(project, good, options, status):
    write("test_both.py", UNIT_TEST + FIXTURE_TEST)
    assert project.pytester.runpytest(f"--model={good}", *options, "test_both.py").ret == status


@pytest.mark.parametrize(("model", "status"), [("good", 0), ("bad", 1)])
def test_skipping_every_check_leaves_the_verdict(project, request, model, status):
    write("conftest.py", "def pytest_collection_modifyitems(items):\n    [item.add_marker('skip') for item in items]\n")
    assert project.run(request.getfixturevalue(model)).ret == status


@pytest.mark.parametrize("key", ["bias-audit", "Bias_Audit", "biasaudit", "bias_audti", "bias audit"])
def test_a_misspelt_marker_is_an_error_in_any_folder(project, good, key):
    write("audits/sound.yaml", suite_text())
    write("audits/typo.yaml", suite_text().replace("bias_audit", key))
    result = project.pytester.runpytest(f"--model={good}", "audits")
    assert result.ret == 2
    assert f'typo.yaml:1:1: this file does not say "bias_audit: 1", but has the key "{key}"' in said(result)
    with pytest.raises(AuditError, match=key):
        run_audit(good, "audits")


def test_other_yaml_that_mentions_the_audit_is_left_alone(project, good):
    write("workflow.yml", "bias-audit:\n  script: run the checks, and print each metric\nbias_limit: 3\n")
    assert project.pytester.runpytest(f"--model={good}").ret == 0


def test_a_linked_folder_gives_the_same_suites_by_both_routes(project, good):
    write("elsewhere/far.yaml", suite_text())
    Path("suites/linked").symlink_to(project.path / "elsewhere")
    project.run(good)
    assert {suite["id"] for suite in project.report()["suites"]} == {"far", "s"}
    Path("elsewhere/loop").symlink_to(project.path / "suites")
    assert {suite.id for suite in run_audit(good, "suites").suites} == {"far", "s"}


@pytest.mark.parametrize(
    ("line", "names"),
    [
        (r"runs\best", [r"runs\best"]),
        (r'C:\a\b "my runs\c"', [r"C:\a\b", r"my runs\c"]),
        (r"a my\ runs", ["a", "my runs"]),
        ("real folder", ["real folder"]),
    ],
)
def test_models_in_an_ini_file(pytester, line, names):
    Path("real folder").mkdir()
    write("pytest.ini", f"[pytest]\naudit_model = {line}\n")
    assert settings.model_patterns(pytester.parseconfig()) == names


def test_scoring_is_on_the_clock_of_the_first_check(project, good):
    write(
        "conftest.py",
        """
        import pytest

        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_setup(item):
            before = item.judged is not None
            yield
            print(f"{item.name}: scored before setup {before}, after {item.judged is not None}")
        """,
    )
    assert "control: scored before setup False, after True" in said(project.run(good, "-s"))


def test_a_timeout_while_scoring_is_not_a_verdict(project, good, monkeypatch):
    monkeypatch.setattr(Engine, "answer", lambda *_: time.sleep(30))
    result = project.run(good, "--timeout=0.3")
    assert result.ret == 2
    assert "Timeout" in project.report()["errors"][0]


def test_a_bug_while_scoring_is_not_a_verdict(project, good, monkeypatch):
    monkeypatch.setattr("audit.run.session.judge", lambda *_: 1 / 0)
    assert project.run(good).ret == 2


def test_reruns_do_not_hide_a_missing_model(project):
    assert project.run("./nowhere", "--reruns=1", "--junitxml=out.xml").ret == 2
    assert ["does not exist" in error.text for error in ET.parse("out.xml").iter("error")] == [True]


def test_stepwise_stops_at_a_failure_as_exitfirst_does(project, bad):
    project.suite("m: {metric: margin}", name="z")
    assert project.run(bad, "--sw").ret == 1
    assert project.report("reports/bad")["status"] == "failed"


def test_junit_can_keep_to_the_strict_schema(project, bad):
    project.run(bad, "--junitxml=out.xml", "--audit-no-junit-properties")
    assert {child.tag for case in ET.parse("out.xml").iter("testcase") for child in case} == {"failure"}


def test_one_measure_of_progress_covers_the_whole_run(project, good, bad, monkeypatch):
    monkeypatch.setattr(progress, "LINE_EVERY", 0)
    project.suite(name="t", names=["Sam", "Lee"])
    result = project.run(bad, f"--audit-baseline={good}")
    shares = [int(line.split()[2].rstrip("%,")) for line in result.outlines if line.startswith("bias audit: ")]
    assert shares == sorted(shares)
    assert shares[0] <= 30
    assert shares[-1] >= 80
