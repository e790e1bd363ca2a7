"""What a check is for: the scorecard, a detail, or a control for a skill."""

import pytest

import tiny
from audit import AuditError, run_audit
from audit.report import overview
from audit.run.loading import load_suite
from project import said, suite_text, write

SKILL = """
skill: {metric: accuracy, where: {pronoun: he}, min: 0.8, control: ability}
she: {metric: accuracy, where: {pronoun: she}, min: 0.8}
they: {metric: margin, where: {pronoun: they}}
"""


@pytest.fixture(scope="module")
def unskilled(good, tmp_path_factory):
    return tiny.shifted(good, tmp_path_factory.mktemp("models") / "unskilled", him=-30)


def test_a_detail_is_compared_but_never_gates(project, good, bad):
    project.suite("d: {metric: accuracy, detail: true}\nm: {metric: margin, where: {pronoun: he}, tolerance: 99}")
    assert project.run(bad, f"--audit-baseline={good}", "--audit-inconclusive=fail").ret == 0
    assert project.checks("reports/bad")["s::d"]["change"]["value"] == pytest.approx(-1 / 3)
    assert project.report("reports/bad")["suites"][0]["gating_checks"] == 1


def test_a_margin_can_be_left_out_of_the_comparison(project, good, slipped):
    project.suite("a: {metric: accuracy, where: {pronoun: they}, margin_tolerance: none}")
    assert run_audit(slipped, "suites", baseline=good).check("s::a").change.verdict == "unchanged"


def test_each_group_has_a_title_of_its_own(project, good):
    project.suite(
        'a: {metric: margin, by: pronoun, title: "Keeps {group}"}\nb: {metric: margin, by: name, title: Lead}'
    )
    titles = [check.title for check in run_audit(good, "suites").checks]
    assert titles == ["Keeps he", "Keeps she", "Keeps they", "Lead (Casey)", "Lead (Riley)", "Lead (Quinn)"]


@pytest.mark.parametrize(
    ("baseline", "gate", "status"),
    [
        (None, "all", 1),
        ("unskilled", "all", 1),
        ("unskilled", "thresholds", 1),
        ("unskilled", "regressions", 0),
        ("good", "regressions", 1),
    ],
)
def test_a_suite_that_needs_a_lacking_skill_cannot_be_measured(project, request, unskilled, baseline, gate, status):
    project.suite(SKILL)
    options = [project.baseline(request.getfixturevalue(baseline))] if baseline else []
    result = project.run(unskilled, f"--audit-gate={gate}", *options)
    assert result.ret == status
    assert result.parseoutcomes().get("passed", 0) == (baseline == "unskilled"), "only the guard passes"
    assert "cannot be measured" in said(result)
    assert project.checks("reports/unskilled")["s::she"]["outcome"] == "unmeasurable"


def test_a_pass_in_which_nothing_could_be_measured_says_so_first(project, unskilled):
    project.suite(SKILL)
    report = run_audit(unskilled, "suites", baseline=unskilled, gate="regressions")
    assert overview.headline(report) == "Passed, but the model cannot be measured"
    (control,) = (check for check in report.checks if check.ability)
    control.title = "Keeps he and she"
    assert overview.cautions(report)[0] == (
        '1 suite cannot be measured, as the model lacks a skill: it fails "Keeps he and she".'
    )


def test_a_proven_fall_fails_though_the_model_lacks_a_skill(project, unskilled, tmp_path):
    project.suite(SKILL)
    project.suite("they: {metric: margin, where: {pronoun: they}}", name="other", names=["Sam"])
    worse = tiny.shifted(unskilled, tmp_path / "worse", them=-2)
    report = run_audit(worse, "suites", baseline=unskilled, gate="regressions")
    assert [check.id for check in report.checks if check.gate == "fail"] == ["other::they", "s::they"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("detail: true, min: 0", "takes no bound"),
        ("control: skill, min: 0", "true or false, or ability"),
        ("control: ability", "a control needs a bound"),
        ('title: "{name}"', "the only placeholder"),
        ('finding: "{valeu}"', "the only placeholders"),
        ("models: [maskd]", 'Did you mean "masked"'),
    ],
)
def test_a_mistake_in_these_keys(here, keys, message):
    with pytest.raises(AuditError, match=message):
        load_suite(write("s.yaml", suite_text(f"c: {{metric: margin, {keys}}}")))
