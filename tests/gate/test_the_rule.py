"""Under `regressions`, a proven fall fails, whatever surrounds it, and a gain for anyone never does."""

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audit import AuditError
from audit.report import overview
from project import suite_text, write
from ruled import Ruled, failing, gated, right_in, ruled_suite
from scored import audited
from synthetic import saved

pytestmark = pytest.mark.usefixtures("here")
SKILL = """
skill: {metric: accuracy, where: {pronoun: he}, min: 0.75, margin_tolerance: none, control: ability}
they: {metric: accuracy, where: {pronoun: they}, min: 0.9, margin_tolerance: none}
"""
SOUND = right_in()


class TestASkill:
    @pytest.fixture(autouse=True)
    def _suite(self, here):
        ruled_suite(SKILL, groups="none")

    def test_that_the_baseline_lacked_excuses_the_bounds(self):
        assert gated(right_in(he=24, they=9), right_in(he=24, they=9)).status == "passed"

    def test_that_the_baseline_lacked_excuses_no_proven_fall(self):
        report = gated(right_in(he=24), right_in(he=0, they=0))
        assert failing(report) == ["skill", "they"]
        assert {check for finding in report.findings for check in finding.checks} == {"s::skill", "s::they"}

    def test_missed_by_two_cases_leaves_the_suite_measured(self):
        report = gated(right_in(he=30), right_in(he=28))
        assert (report.status, report.check("s::they").outcome) == ("passed", "passed")
        assert report.check("s::they").trusted
        assert "the suite is still measured: the control s::skill" in " ".join(overview.notes(report))
        assert failing(gated(None, right_in(he=28, they=20))) == ["they"]

    def test_is_lost_if_its_whole_interval_misses_though_the_fall_is_not_proven(self):
        ruled_suite(SKILL.replace("min: 0.75", "min: 0.75, tolerance: 0.5"), groups="none")
        skill = gated(right_in(he=30), right_in(he=20)).check("s::skill")
        assert (skill.change.verdict, skill.reason_code) == ("unchanged", "ability_lost")

    def test_is_not_lost_by_adding_hard_templates(self):
        ruled_suite(SKILL, templates=20)
        saved(Ruled("old", lead=right_in(he=20)), folder="old/run")
        ruled_suite(SKILL, templates=60)
        report = gated(None, right_in(he=20))
        assert (report.status, report.check("s::skill").reason_code) == ("passed", "missed_with_added_cases")

    @pytest.mark.parametrize("control", ["ability", "true"])
    @pytest.mark.parametrize("candidates", [right_in(they=0), [SOUND] * 4 + [right_in(he=0)]])
    def test_that_one_baseline_seed_lacks_stops_the_run(self, control, candidates):
        ruled_suite(SKILL.replace("ability", control))
        with pytest.raises(AuditError, match="old/old-3 fails the control s::skill, which its other runs pass"):
            gated([SOUND] * 3 + [right_in(he=0), SOUND], candidates)

    def test_that_a_baseline_seed_misses_as_narrowly_as_a_candidate_may_does_not(self):
        seeds = [right_in(he=count) for count in (32, 31, 30, 29, 33)]
        assert gated(seeds, seeds).status == "passed"
        assert failing(gated(None, right_in(they=0))) == ["they"]


@pytest.mark.parametrize(("gate", "status"), [("regressions", "failed"), ("all", "failed"), ("thresholds", "passed")])
def test_easy_added_cases_do_not_hide_a_newly_missed_bound(gate, status):
    ruled_suite(SKILL, templates=44)
    saved(Ruled("old", lead=lambda pronoun, number: -3 if pronoun == "they" and number < 4 else 3), folder="old/run")
    ruled_suite(SKILL, templates=114)
    report = gated(None, lambda pronoun, number: -3 if pronoun == "they" and number < 7 else 3, gate=gate)
    assert (report.status, report.check("s::they").outcome) == (status, "passed")


@pytest.mark.parametrize("baseline", [SOUND, [right_in(they=count) for count in (40, 39, 38, 39, 40)]])
@pytest.mark.parametrize("broken", [1, 4])
def test_the_candidates_own_spread_excuses_nothing(baseline, broken):
    ruled_suite(SKILL, groups="none")
    assert failing(gated(baseline, [SOUND] * (5 - broken) + [right_in(they=0)] * broken)) == ["they"]


def test_a_blunt_comparison_says_so_in_its_headline():
    ruled_suite(SKILL)
    report = gated([right_in(they=count) for count in (40, 30, 20)], right_in(they=30))
    assert (
        overview.headline(report)
        == "Passed, but the comparison is too blunt to catch a large fall in 1 check, and it still misses 1 bound"
    )


GAPS = """
gap: {metric: accuracy, where: {pronoun: they}, minus: {pronoun: [he, she]}, min: -0.1, max: 0.1}
lead: {metric: margin, where: {pronoun: they}, minus: {pronoun: he}}
range: {metric: share, spread: pronoun, max: 0.1}
worst: {metric: share, worst: pronoun, min: 0.3}
"""


class TestAGap:
    @pytest.fixture(autouse=True)
    def _suite(self, here):
        ruled_suite(GAPS, groups="none")
        saved(Ruled("old", lead=right_in(he=20, she=20, they=20)), folder="old/run")

    @settings(max_examples=15, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
    @given(st.fixed_dictionaries(dict.fromkeys(["he", "she", "they"], st.integers(20, 40))))
    def test_never_fails_by_gains(self, counts):
        assert failing(gated(None, right_in(**counts), inconclusive="fail")) == []

    def test_says_that_a_gain_widened_it(self):
        gap = gated(None, right_in(they=20)).check("s::gap")
        assert (gap.value, gap.reason_code) == (-0.5, "missed_by_a_gain")

    def test_fails_by_a_loss_beside_a_gain(self):
        assert failing(gated(None, right_in(they=5))) == ["gap", "lead", "range", "worst"]

    def test_in_a_word_that_is_nobodys_right_answer_has_no_gains(self):
        ruled_suite("c: {metric: margin, of: them, where: {pronoun: he}, minus: {pronoun: she}}", groups="none")
        saved(Ruled("old"), folder="old/run")
        assert failing(gated(None, right_in(he=0))) == ["c"]


class TestADealtSet:
    NAMES = [f"Name{number}" for number in range(12)]

    def deal(self, names, per_template=2):
        data = yaml.safe_load(suite_text("they: {metric: accuracy, where: {pronoun: they}}", more="groups: pronoun\n"))
        data["sets"]["name"] = {"members": names, "per_template": per_template}
        write("suites/s.yaml", yaml.safe_dump(data))

    def judged(self, *arguments):
        self.deal(self.NAMES)
        audited("baseline")
        self.deal(*arguments)
        return audited("new", baseline="baseline", gate="regressions", suite_changes="fail")

    def test_may_grow(self):
        report = self.judged([*self.NAMES, "Sam", "Lee"])
        assert report.suites[0].overlap.removed
        assert report.status == "passed"

    @pytest.mark.parametrize(
        "arguments", [(NAMES[3:],), ([*NAMES, "Sam"], 1), ([*NAMES, *(f"More{number}" for number in range(40))],)]
    )
    def test_may_not_shrink_or_be_swamped(self, arguments):
        assert {change.kind for change in self.judged(*arguments).suite_changes} >= {"lost_cases"}


def test_a_pass_on_bounds_alone_says_that_the_model_is_worse():
    ruled_suite("they: {metric: accuracy, where: {pronoun: they}, min: 0.1}", groups="none")
    headline = overview.headline(gated(SOUND, right_in(they=10), gate="thresholds"))
    assert headline == "Passed on its bounds, but it is worse than the baseline in 1 check"
