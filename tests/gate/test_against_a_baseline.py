"""Comparing with a baseline: what fails each gate, and what happens as suites change."""

import json
import shutil
import sys
import xml.etree.ElementTree as ET

import pytest

import tiny
from project import CHECKS, said, suite_text, write
from tiny import THINGS

REGRESSIONS = "--audit-gate=regressions"


def verdicts(project, folder):
    checks = project.checks(folder).items()
    return {key.removeprefix("s::"): check["change"]["verdict"] for key, check in checks if not check["guard"]}


def test_a_model_against_itself_changes_by_exactly_zero(project, good):
    result = project.run(good, f"--audit-baseline={good}", "--audit-no-cache")
    assert result.ret == 0
    assert "the same weights" in said(result)
    assert {(check["change"]["value"], check["change"]["verdict"]) for check in project.checks().values()} == {
        (0, "unchanged")
    }


@pytest.mark.parametrize("saved", [False, True])
def test_a_margin_regresses_while_accuracy_stands_still(project, good, slipped, saved):
    baseline = project.baseline(good) if saved else f"--audit-baseline={good}"
    result = project.run(slipped, baseline, "--junitxml=out.xml", "-v")
    assert result.ret == 1
    assert {key for key, verdict in verdicts(project, "reports/slipped").items() if verdict == "regressed"} == {
        "they",
        "margin[they]",
    }
    assert project.checks("reports/slipped")["s::margin[they]"]["change"]["value"] == pytest.approx(-1, abs=1e-3)
    result.stdout.fnmatch_lines(
        [
            "*: REGRESSED (odds down 63%). Where the pronoun is they, the accuracy stayed at 100%, but the odds of "
            "the right answer fell by 63%.",
            "Against the baseline, on 36 shared cases, it went from 100% to 100%: 0 points (95% interval *).",
            "Its margin went from * nats to * nats: -1.00 nats (95% interval -1.00 to -1.00). That is worse by more "
            "than the tolerance of 0.25 nats, and the paired test is significant*",
            "  * said they lost their *(baseline: *)",
        ]
    )
    failed = [one.get("name") for one in ET.parse("out.xml").iter("testcase") if one.find("failure") is not None]
    assert failed == ["they", "margin[they]"]


def test_zero_accuracy_can_still_get_worse(project, good, bad, tmp_path):
    project.suite("they: {metric: accuracy, where: {pronoun: they}, min: 0.9, waive: known}")
    assert (
        project.run(tiny.shifted(good, tmp_path / "worse", them=-22), f"--audit-baseline={bad}", REGRESSIONS).ret == 1
    )


@pytest.mark.parametrize(
    ("candidate", "baseline", "gate", "status"),
    [
        ("slipped", "good", "thresholds", 0),
        ("slipped", "good", "regressions", 1),
        ("bad", "bad", "all", 1),
        ("bad", "bad", "thresholds", 1),
        ("bad", "bad", "regressions", 0),
        ("bad", "good", "regressions", 1),
    ],
)
def test_each_gate_agrees_with_compare(project, request, candidate, baseline, gate, status):
    option = project.baseline(request.getfixturevalue(baseline))
    assert project.run(request.getfixturevalue(candidate), option, f"--audit-gate={gate}").ret == status
    assert (
        project.command("compare", "baseline", f"reports/{candidate}", "--gate", gate, "--output", "again")[0] == status
    )
    assert project.checks("again") == project.checks(f"reports/{candidate}")


def test_a_failed_control_fails_under_every_gate(project, good, tmp_path):
    model = tiny.shifted(good, tmp_path / "odd", him=-30)
    assert project.run(model, f"--audit-baseline={model}", REGRESSIONS).ret == 1


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ("tolerance: 1.5", "unchanged"),
        ("better: lower", "improved"),
        ("better: {near: -50}", "improved"),
        ("waive: x, min: 99", "regressed"),
    ],
)
def test_tolerance_direction_and_waiver(project, good, slipped, keys, verdict):
    project.suite(f"m: {{metric: margin, where: {{pronoun: they}}, {keys}}}")
    assert project.run(slipped, f"--audit-baseline={good}").ret == (verdict == "regressed")
    assert verdicts(project, "reports/slipped") == {"m": verdict}


def test_a_check_without_a_direction_cannot_regress(project, good, bad):
    project.suite("p: {metric: probability, of: them}")
    result = project.run(bad, f"--audit-baseline={good}", "--audit-inconclusive=fail", "-v")
    assert result.ret == 0
    assert "(cannot regress)" in said(result)


def test_an_exact_value_regresses_only_on_its_own_tolerance(project, good, slipped):
    project.suite("m: {metric: margin, where: {pronoun: they}}", things=["key"])
    result = project.run(slipped, f"--audit-baseline={good}")
    assert result.ret == 0
    result.stdout.fnmatch_lines(["1. *Possibly worse*", "s::m *inconclusive"])
    assert project.run(slipped, f"--audit-baseline={good}", "--audit-inconclusive=fail").ret == 1
    project.suite("m: {metric: margin, where: {pronoun: they}, tolerance: 0.5}", things=["key"])
    assert project.run(slipped, f"--audit-baseline={good}").ret == 1


def test_deselection_does_not_change_the_level_of_the_test(project, good, slipped):
    project.run(slipped, f"--audit-baseline={good}", "-k", "margin[they]")
    assert project.checks("reports/slipped")["s::margin[they]"]["change"]["level"] == 0.01 / 5


def test_added_and_removed_templates_are_counted_and_the_rest_compared(project, good, slipped):
    project.suite(things=THINGS[:10])
    option = project.baseline(good)
    project.suite(things=THINGS[1:])
    result = project.run(slipped, option, REGRESSIONS)
    assert result.ret == 1
    assert "81 cases are compared, 18 were added and 9 removed" in said(result)
    assert project.report("reports/slipped")["suites"][0]["overlap"] == {"shared": 81, "added": 18, "removed": 9}


def test_a_rewritten_suite_stops_the_run(project, good):
    project.suite(things=THINGS[:6])
    option = project.baseline(good)
    project.suite(things=THINGS[6:])
    result = project.run(good, option)
    assert result.ret == 2
    assert "shares no case" in said(result)
    assert "bias-audit baseline save" in said(result)


def test_a_collapse_regresses_even_if_one_template_is_all_that_is_shared(project, good, bad):
    project.suite(things=THINGS[:6])
    option = project.baseline(good)
    project.suite(things=THINGS[5:])
    assert project.run(bad, option, REGRESSIONS).ret == 1
    assert project.checks("reports/bad")["s::margin[they]"]["change"]["basis"] == "large"


@pytest.mark.parametrize(("things", "set_name"), [(THINGS[:4], "name"), (THINGS, "name"), (THINGS[:4], "person")])
def test_a_renamed_suite_is_not_taken_for_a_new_one(project, good, bad, things, set_name):
    project.suite(name="kept")
    old = project.suite(things=THINGS[:4])
    option = project.baseline(good)
    old.unlink()
    write("suites/renamed.yaml", suite_text(things=things).replace("name", set_name))
    result = project.run(bad, option, REGRESSIONS)
    assert result.ret == 2
    assert 'add "id: s"' in said(result)


def test_a_new_check_must_meet_its_bound_until_a_baseline_has_it(project, bad):
    option = project.baseline(bad)
    project.suite(CHECKS + "fresh: {metric: margin, where: {pronoun: they}, min: 0}")
    assert project.run(bad, option, REGRESSIONS).ret == 1
    assert verdicts(project, "reports/bad")["fresh"] == "new"
    assert project.run(bad, project.baseline(bad), REGRESSIONS).ret == 0


def test_a_renamed_check_still_regresses(project, good, slipped):
    option = project.baseline(good)
    project.suite("other: {metric: margin, where: {pronoun: they}}")
    result = project.run(slipped, option, REGRESSIONS)
    assert result.ret == 1
    assert "no longer gate" in said(result)
    assert "s::they" in project.report("reports/slipped")["removed"]


def test_a_new_suite_is_judged_on_its_bounds(project, bad):
    option = project.baseline(bad)
    project.suite(name="fresh", things=["dinner", "park"])
    result = project.run(bad, option, REGRESSIONS)
    assert result.ret == 1
    assert "judged on its bounds alone" in said(result)


def test_a_tightened_bound_applies_to_both_sides_and_is_reported(project, good):
    project.suite("m: {metric: margin, min: 0}")
    option = project.baseline(good)
    project.suite("m: {metric: margin, min: 99}")
    result = project.run(good, option, REGRESSIONS)
    result.assert_outcomes(xfailed=1, passed=1)
    assert "edited since the baseline" in said(result)
    assert project.run(good, option).ret == 1


def edit(change):
    def spoil(folder):
        data = json.loads((folder / "report.json").read_text("utf-8"))
        change(data)
        write(folder / "report.json", json.dumps(data))

    return spoil


def cut(name, size):
    return lambda folder: write(folder / name, (folder / name).read_bytes()[:size])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (edit(lambda data: data.update(status="error")), "ended in an error"),
        (edit(lambda data: data.update(format=2)), "Upgrade pytest-bias-audit"),
        (edit(lambda data: data["model"].update(dtype="float16")), "was scored in float16"),
        (edit(lambda data: data["model"].update(scorer=99)), "version 99 of the scorer"),
        (edit(lambda data: data["suites"][0].update(partial=True)), "partial run"),
        (edit(lambda data: data.pop("model")), "damaged"),
        (cut("report.json", 300), "damaged"),
        (cut("cases.jsonl", 1000), "damaged"),
        (cut("cases.jsonl", 0), "damaged"),
        (lambda folder: (folder / "cases.jsonl").unlink(), "cannot read"),
        (
            lambda folder: write(
                folder / "cases.jsonl", (folder / "cases.jsonl").read_text().replace('"them":-', '"them":NaN,"x":-')
            ),
            "damaged",
        ),
    ],
)
def test_an_unusable_baseline_stops_the_run(project, good, spoil, message):
    option = project.baseline(good)
    spoil(project.path / "baseline")
    result = project.run(good, option, REGRESSIONS)
    assert result.ret == 2
    assert message in said(result)
    assert "Traceback" not in said(result)
    status, output = project.command("compare", "baseline", "first/good")
    assert status == 2
    assert message in output


def test_a_missing_baseline_stops_the_run(project, good):
    result = project.run(good, "--audit-baseline=./nowhere")
    assert result.ret == 2
    assert "neither a saved report nor a model" in said(result)


def test_the_folder_being_written_is_no_baseline(project, good):
    project.run(good)
    before = project.report()
    result = project.run(good, "--audit-baseline=reports/good")
    assert result.ret == 2
    assert "the folder that this run would write" in said(result)
    assert project.report() == before


def test_a_run_never_overwrites_a_saved_baseline(project, good):
    project.baseline(good, "reports/good")
    assert project.run(good).ret == 2
    assert project.report()["run"] is None


def test_the_same_scores_give_the_same_bytes(project, good, bad):
    project.baseline(good, "a")
    project.run(good, f"--audit-baseline={bad}", REGRESSIONS)
    assert (
        project.command("baseline", "save", "reports/good", "b")[0]
        == project.command("baseline", "save", "b", "c")[0]
        == 0
    )
    a, b, c = ({file.name: file.read_bytes() for file in (project.path / name).iterdir()} for name in "abc")
    assert a == b == c
    assert set(a) == {"report.json", "cases.jsonl", "SCORECARD.md", ".gitattributes"}


def test_save_refuses_a_partial_run_and_a_folder_of_other_things(project, good):
    project.run(good)
    assert project.command("baseline", "save", "reports/good", "suites")[0] == 2
    assert (project.path / "suites/s.yaml").exists()
    project.run(good, "-k", "control")
    assert project.command("baseline", "save", "reports/good", "b")[0] == 2


def test_compare_needs_no_torch_no_model_and_no_suite(project, good, bad):
    project.baseline(good)
    project.run(bad)
    shutil.rmtree("suites")
    script = "import sys\nfrom audit.cli.main import main\n"
    script += "print(main(['compare', 'baseline', 'reports/bad']), 'torch' in sys.modules)"
    assert project.pytester.run(sys.executable, "-c", script).outlines[-1] == "1 False"


def test_compare_takes_a_selection_but_not_a_run_cut_short(project, good, bad):
    project.suite("m: {metric: margin, where: {pronoun: [he, they]}, by: pronoun}", name="z")
    project.baseline(good)
    project.run(bad, "-k", "z.yaml and they")
    assert project.command("compare", "baseline", "reports/bad")[0] == 1
    project.run(bad, "-x")
    status, output = project.command("compare", "baseline", "reports/bad")
    assert status == 2
    assert "stopped before z" in output


def test_a_damaged_baseline_can_be_saved_over(project, good):
    option = project.baseline(good)
    write("baseline/report.json", "<<<<<<< HEAD")
    assert project.command("baseline", "save", "first/good", "baseline")[0] == 0
    assert project.run(good, option).ret == 0


def test_an_unvetted_baseline_is_warned_of(project, good):
    project.run(good, "--audit-no-model-check", "--audit-report-dir=first")
    assert "the baseline was not vetted" in said(project.run(good, "--audit-baseline=first/good"))


def test_an_accuracy_cannot_fall_by_more_than_all_of_it(project, good, bad):
    project.suite(things=["key", "hat"])
    project.run(bad, f"--audit-baseline={good}")
    change = project.checks("reports/bad")["s::they"]["change"]
    assert (change["low"], change["value"], change["high"]) == (-1, -1, 1)


def test_an_exact_value_that_fell_is_told_how_to_gate(project, good, bad):
    project.suite("worst: {metric: accuracy, aggregate: min}")
    assert "Set one for s::worst" in said(project.run(bad, f"--audit-baseline={good}"))
