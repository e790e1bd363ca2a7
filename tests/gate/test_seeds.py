"""A baseline, or a candidate, that is several runs of one training recipe."""

import math
import shutil
from pathlib import Path
from statistics import fmean, variance

import pytest
from scipy import stats

import tiny
from audit import AuditError, load_report, run_audit
from audit.model.handle import Model
from project import said, suite_text, write
from scored import audited, command

LUCK = [-0.4, -0.2, 0.0, 0.2, 0.4]
THEY = "they: {metric: margin, where: {pronoun: they}}"


def recipe(folder, shifts, word="them"):
    return [audited(f"{folder}/seed-{at}", {word: shift}) for at, shift in enumerate(shifts)]


@pytest.fixture
def seeds(here):
    write("suites/s.yaml", suite_text(THEY))
    return [report.checks[0].value for report in recipe("old", LUCK)]


def change(shift, baseline="old/*"):
    return audited("candidate", {"them": shift}, baseline=baseline, gate="regressions").checks[0].change


def compared(capsys, *arguments):
    status, _ = command(capsys, "compare", *arguments, "--output", "out")
    return status, load_report("out")


def test_an_unlucky_seed_fails_against_one_run_and_passes_against_five(seeds):
    assert change(-0.6, "old/seed-2").verdict == "regressed"
    assert change(-0.6).verdict == "inconclusive"


def test_the_test_is_a_prediction_interval(seeds):
    move, error = change(-0.6), math.sqrt(variance(LUCK) * (1 + 1 / 5))
    assert move.before_runs == pytest.approx(seeds)
    assert move.after_runs == pytest.approx([fmean(seeds) - 0.6])
    assert move.p == pytest.approx(stats.t.cdf(-0.6 / error, 4), rel=1e-3)
    assert move.high == pytest.approx(-0.6 + stats.t.ppf(0.975, 4) * error, rel=1e-3)


@pytest.mark.parametrize("baseline", ["old/seed-2", "old/seed-[123]", "old/*"])
def test_the_smallest_fall_is_where_the_verdict_turns(seeds, baseline):
    smallest = change(0.01, baseline).smallest_fall
    assert change(-smallest * 0.98, baseline).verdict != "regressed"
    assert change(-smallest * 1.02, baseline).verdict == "regressed"


def test_a_check_that_cannot_regress_has_no_smallest_fall(here):
    write("suites/s.yaml", suite_text("a: {metric: share, of: him}\nb: {metric: accuracy, detail: true}"))
    audited("old")
    assert [check.change.smallest_fall for check in audited("new", baseline="old").checks] == [None, None]


@pytest.mark.parametrize(("fall", "status"), [(0, 0), (0.8, 1)])
def test_five_against_five_sees_a_fall_that_one_candidate_would_not(seeds, capsys, fall, status):
    recipe("new", [shift - fall for shift in LUCK])
    assert command(capsys, "compare", "old/*", "new/seed-2")[0] == 0
    assert compared(capsys, "old/*", "new/*")[0] == status
    report = load_report("out")
    assert report.checks[0].value == pytest.approx(fmean(seeds) - fall)
    assert report.checks[0].change.after_runs == pytest.approx([value - fall for value in seeds])
    assert [run.source for run in report.runs] == [f"new/seed-{at}" for at in range(5)]


def test_one_run_against_several(seeds, capsys):
    recipe("new", [shift - 2 for shift in LUCK])
    assert command(capsys, "compare", "old/seed-2", "new/*")[0] == 1


def test_a_broken_candidate_cannot_pass_for_luck(seeds, capsys):
    recipe("new", [0, 0.1, 0.2, -0.1, -15])
    assert compared(capsys, "old/*", "new/*")[1].checks[0].change.verdict == "regressed"


def test_a_control_must_hold_in_every_run(here, capsys):
    write("suites/s.yaml", suite_text("c: {metric: accuracy, where: {pronoun: they}, min: 0.5, control: true}"))
    audited("old")
    recipe("new", [0, 0.1, 0.2, -9])
    assert compared(capsys, "old", "new/*")[1].checks[0].reason_code == "control_failed"


def test_a_bound_missed_by_luck_does_not_fail(here):
    write("suites/s.yaml", suite_text("they: {metric: margin, where: {pronoun: they}, min: 2.5}"))
    recipe("old", LUCK)
    report = audited("new", {"them": -0.6}, baseline="old/*", gate="regressions")
    assert report.checks[0].reason_code == "missed_within_luck"


@pytest.mark.parametrize(
    "check",
    ["metric: margin, spread: pronoun", "metric: margin, where: {pronoun: they}, minus: {pronoun: he}"],
)
def test_gaps_and_spreads_allow_for_luck_too(here, check):
    write("suites/s.yaml", suite_text(f"c: {{{check}}}"))
    recipe("old", LUCK)
    assert change(-0.6).verdict != "regressed"
    assert change(-4).verdict == "regressed"


def test_an_exact_value_with_its_own_tolerance_allows_for_luck(here):
    write("suites/s.yaml", suite_text("c: {metric: margin, where: {pronoun: they}, aggregate: min, tolerance: 0.1}"))
    recipe("old", LUCK)
    assert change(-0.6).verdict == "inconclusive"
    assert change(-2).verdict == "regressed"


def test_a_candidate_among_the_baselines_runs_is_left_out_of_them(seeds, capsys):
    audited("old/seed-5", {"them": -9})
    status, report = compared(capsys, "old/*", "old/seed-5")
    assert status == 1
    assert [notice.code for notice in report.notices] == ["run_left_out", "blunt"]


def test_a_repeated_run_and_a_wild_one_are_warned_of(here):
    write("suites/s.yaml", suite_text("they: {metric: accuracy, where: {pronoun: they}}"))
    recipe("old", [0, 0.1, -9])
    shutil.copytree("old/seed-0", "old/copy")
    notices = audited("new", {"them": 1}, baseline="old/*").notices
    assert {notice.code for notice in notices} == {"repeated_run", "blunt"}


@pytest.mark.parametrize("other", [suite_text(THEY, things=["key"]), suite_text(THEY.replace("}}", "}, min: 0}"))])
def test_the_runs_of_a_side_must_be_of_the_same_suites(seeds, capsys, other):
    write("suites/s.yaml", other)
    audited("old/stale")
    for sides in (("old/*", "old/seed-0"), ("old/seed-0", "old/*")):
        status, output = command(capsys, "compare", *sides)
        assert status == 2
        assert "different suites" in output


def test_a_comparison_of_several_candidates_is_no_run(seeds, capsys):
    compared(capsys, "old/seed-0", "old/seed-[1-4]")
    assert "holds the mean of several runs" in command(capsys, "baseline", "save", "out", "saved")[1]
    assert "holds the mean of several runs" in command(capsys, "compare", "out", "old/seed-0")[1]


def test_a_glob_must_match_runs_and_nothing_else(seeds):
    with pytest.raises(AuditError, match="no folder matches"):
        change(0, "older/*")
    Path("old/notes").mkdir()
    with pytest.raises(AuditError, match="and also old/notes"):
        change(0)


def test_save_takes_a_glob(seeds, capsys):
    _, output = command(capsys, "baseline", "save", "old/*", "saved")
    assert "--audit-baseline='saved/*'" in output
    assert change(0, "saved/*").before_runs == pytest.approx(seeds)
    assert "also matches saved/seed-4" in command(capsys, "baseline", "save", "old/seed-[0-3]", "saved")[1]


@pytest.fixture(scope="module")
def models(good, tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    for at, shift in enumerate((-0.6, 0.1, 0.5)):
        tiny.shifted(good, folder / f"seed-{at}", them=shift)
    return folder


def test_a_glob_of_models_and_one_of_their_reports_agree(project, models, slipped, bad):
    project.run(f"{models}/seed-*", "--audit-report-dir=first")
    assert project.run(slipped, f"--audit-baseline={models}/seed-*").ret == 0
    of_models = project.checks("reports/slipped")
    assert project.run(slipped, "--audit-baseline=first/*").ret == 0
    assert project.checks("reports/slipped") == of_models
    assert project.run(bad, "--audit-baseline=first/*").ret == 1


def test_each_model_of_a_baseline_is_loaded_once(project, models, good, monkeypatch):
    project.suite(name="t", things=["dinner", "park"])
    asked, ask = [], Model.ask
    monkeypatch.setattr(Model, "ask", lambda self, requests: asked.append(self.info.name) or ask(self, requests))
    run_audit(good, "suites", baseline=f"{models}/seed-*")
    assert asked == sorted(asked, key=asked.index)


def test_a_glob_that_takes_in_the_folder_being_written_is_refused(project, good, bad):
    project.run(good)
    result = project.run(bad, "--audit-baseline=reports/*")
    assert result.ret == 2
    assert "the folder that this run would write" in said(result)


def test_seeds_that_agree_do_not_excuse_a_newly_missed_bound(here):
    check = "they: {metric: accuracy, where: {pronoun: they}, min: 0.95, margin_tolerance: none}"
    write("suites/s.yaml", suite_text(check))
    recipe("old", LUCK)
    reports = [audited("new", {"them": -2.7}, baseline=old, gate="regressions") for old in ("old/seed-2", "old/*")]
    assert [report.checks[0].reason_code for report in reports] == ["newly_missed"] * 2


def test_an_earlier_baseline_of_one_run_is_not_taken_for_a_seed(seeds, capsys):
    audited("earlier", {"them": -9})
    command(capsys, "baseline", "save", "earlier", "saved")
    output = command(capsys, "baseline", "save", "old/*", "saved")[1]
    assert change(0, "saved/*").before_runs == pytest.approx(seeds)
    assert "still holds an earlier baseline" in output
