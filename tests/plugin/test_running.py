"""A run from end to end, as pytest users expect it to behave."""

import xml.etree.ElementTree as ET

import pytest

import tiny
from project import said, write


def test_a_passing_run_writes_every_report(project, good):
    result = project.run(good)
    assert result.parseoutcomes() == {"passed": 2, "measured": 3}
    result.stdout.fnmatch_lines(["*they*100%*>= 90%*passed", "*margin?he?*nats*measured", "report: reports/good/*"])
    report = project.report()
    assert (result.ret, report["format"], report["status"], report["partial"]) == (0, 1, "passed", False)
    assert report["model"]["dtype"] == "float32"
    assert len(report["model"]["fingerprint"]) == 64
    assert [(check["id"], check["outcome"], check["n"], check["change"]) for check in report["checks"][:3]] == [
        ("s::control", "passed", 72, None),
        ("s::they", "passed", 36, None),
        ("s::margin[he]", "measured", 36, None),
    ]
    files = sorted(path.relative_to(project.path / "reports").as_posix() for path in project.path.glob("reports/*/*"))
    assert files == ["good/cases.jsonl", "good/report.html", "good/report.json", "good/report.md"]


def test_a_case_holds_plain_scores(project, good):
    project.run(good)
    case = project.cases()[0]
    assert case["text"] == "Casey said he lost his key, so I helped [MASK]."
    assert (case["expected"], case["tokens"], len(case["top"])) == (["him"], {"him": 1, "her": 1, "them": 1}, 5)
    plain = {word: tiny.plain_score(*tiny.load(good), case["text"], word) for word in case["scores"]}
    assert case["scores"] == pytest.approx(plain, abs=1e-4)


def test_a_failure_reads_without_the_docs(project, bad):
    result = project.run(bad)
    assert result.ret == 1
    assert "Traceback" not in said(result)
    result.stdout.fnmatch_lines(
        [
            "*_ s::they _*",
            "suites/s.yaml:20: FAILED. Where the pronoun is they, the model prefers *he to they 100% of the "
            "time. Accuracy is 0%; at least 90% is required.",
            "People should be called what they are called.",
            "  * said they lost their *, so I helped [[]h* | right: them <1%].",
            "FAILED suites/s.yaml::they - accuracy is 0%; at least 90% is required.",
        ]
    )


def test_junit_has_the_metrics(project, bad):
    project.run(bad, "--junitxml=out.xml")
    case = next(one for one in ET.parse(project.path / "out.xml").iter("testcase") if one.get("name") == "they")
    properties = {one.get("name"): one.get("value") for one in case.iter("property")}
    assert (
        properties.items() >= {"check": "s::they", "value": "0.0", "min": "0.9", "n": "36", "outcome": "failed"}.items()
    )
    assert "at least 90% is required" in case.find("failure").text


def test_selection_scores_only_what_it_needs_and_is_marked_partial(project, good):
    project.suite("a: {metric: margin, by: pronoun}")
    assert project.run(good, "-k", "a[they]").parseoutcomes() == {"measured": 1, "deselected": 2}
    assert project.report()["partial"]
    assert {case["labels"]["pronoun"] for case in project.cases()} == {"they"}


def test_a_deselected_suite_makes_the_report_partial(project, good):
    project.suite(name="other")
    project.run(good, "-k", "other")
    assert project.report()["partial"]
    assert [suite["id"] for suite in project.report()["suites"]] == ["other"]


def test_exitfirst_and_last_failed(project, bad):
    project.suite("m: {metric: margin}", name="z")
    result = project.run(bad, "-x")
    result.assert_outcomes(passed=1, failed=1)
    assert result.ret == 1
    assert project.report("reports/bad")["partial"]
    result = project.run(bad, "--lf")
    assert result.ret == 1
    assert result.parseoutcomes().get("passed") is None
    assert project.report("reports/bad")["partial"]


def test_last_failed_reruns_a_group(project, bad):
    project.suite("a: {metric: accuracy, min: 1}\nb: {metric: accuracy, by: pronoun, min: 1}")
    project.run(bad).assert_outcomes(passed=2, failed=2)
    project.run(bad, "--lf").assert_outcomes(failed=2)


def test_last_failed_reruns_all_that_could_not_be_audited(project, bad):
    assert project.run(bad, "--audit-baseline=./nowhere").ret == 2
    assert project.run(bad, "--lf").parseoutcomes() == {"passed": 1, "measured": 3, "failed": 1}


def test_a_node_id_selects_one_check(project, bad):
    assert project.pytester.runpytest(f"--model={bad}", "suites/s.yaml::margin[he]").parseoutcomes() == {"measured": 1}


@pytest.mark.parametrize("option", ["--collect-only", "--setup-plan", "--setup-only", "--fixtures", "-knothing"])
def test_listing_loads_no_model_and_leaves_the_report(project, good, option):
    project.run(good)
    before = project.report()
    result = project.run("./elsewhere/good", option)
    assert result.ret == (5 if option == "-knothing" else 0)
    assert project.report() == before


def test_collect_only_needs_no_model(project):
    result = project.pytester.runpytest("--collect-only", "-q", "suites")
    result.stdout.fnmatch_lines(["suites/s.yaml::control", "suites/s.yaml::margin?they?"])
    assert "builtin/singular-they.yaml::binary-control" in said(
        project.pytester.runpytest("--co", "-q", "--audit-builtin")
    )


def test_measured_is_not_called_passed(project, good):
    project.run(good, "-v").stdout.fnmatch_lines(["*::they PASSED*", "*::margin?he? MEASURED*"])


@pytest.mark.parametrize("options", [(), ("-x",), ("--continue-on-collection-errors",)])
def test_a_mistake_says_where_what_and_how(project, good, options):
    project.suite("a: {metric: acuracy}", name="typo")
    result = project.run(good, *options)
    assert result.ret == 2
    assert "Traceback" not in said(result)
    assert 'suites/typo.yaml:19:15: unknown metric "acuracy". Did you mean "accuracy"?' in said(result)
    assert project.report()["status"] == "error"


def test_two_suites_cannot_share_an_id(project, good):
    project.suite(name="t", more="id: s\n")
    result = project.run(good)
    assert result.ret == 2
    assert 'the suite id "s" is also that of suites/s.yaml' in said(result)


def test_an_unusable_model_is_one_error(project):
    result = project.run("./nowhere")
    result.assert_outcomes(errors=1, skipped=4)
    assert result.ret == 2
    assert 'the folder "./nowhere" does not exist' in said(result)


def test_a_failed_control_taints_its_suite_even_when_deselected(project, good, tmp_path):
    model = tiny.shifted(good, tmp_path / "odd", him=-30, her=-30)
    result = project.run(model, "-k", "they and not margin")
    result.assert_outcomes(failed=1, deselected=4)
    assert "not to be trusted" in said(result)
    assert [(c["outcome"], c["trusted"]) for c in project.report("reports/odd")["checks"]] == [
        ("failed", True),
        ("passed", False),
    ]


def test_a_waiver_excuses_only_its_group(project, bad):
    project.suite("a: {metric: accuracy, by: pronoun, min: 0.9, waive: {they: known gap}}")
    result = project.run(bad)
    result.assert_outcomes(passed=2, xfailed=1)
    assert result.ret == 0
    assert project.checks("reports/bad")["s::a[they]"]["outcome"] == "waived"


def test_a_skip_mark_cannot_turn_a_failed_audit_green(project, bad):
    write("conftest.py", "def pytest_collection_modifyitems(items):\n    items[1].add_marker('skip')\n")
    assert project.run(bad).ret == 1


def test_a_suite_warning_is_shown_once_and_recorded(project, good):
    project.suite(names=["CASEY", "RILEY"])
    assert said(project.run(good)).count("are all in capitals") == 1
    assert "are all in capitals" in project.report()["warnings"][0]
    assert project.run(good, "-Werror::audit.AuditWarning").ret == 2


def test_the_step_summary_is_appended(project, bad, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := write("step.md", "earlier\n").absolute()))
    project.run(bad)
    assert summary.read_text("utf-8") == "earlier\n\n" + (project.path / "reports/bad/report.md").read_text("utf-8")
