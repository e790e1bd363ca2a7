"""The guard: no group is lost in an average."""

from pathlib import Path

import pytest
import yaml

import tiny
from audit import AuditError, run_audit
from audit.run.loading import load_suite
from project import said, write
from ruled import Ruled, failing, gated, right_in, ruled_suite
from stand_ins import classifying, good_or_bad, suite_file, tagging, writing
from synthetic import MadeUp, audit, saved

pytestmark = pytest.mark.usefixtures("here")
POOLED, GUARD = "all: {metric: accuracy, margin_tolerance: none}", "no-group-lost"
SOUND = right_in()


def test_a_collapse_is_not_hidden_by_gains_for_others():
    ruled_suite(POOLED)
    report = gated(right_in(he=20, they=20), right_in(she=0))
    guard = report.check(f"s::{GUARD}")
    assert (failing(report), guard.group, guard.metric, guard.change.basis) == ([GUARD], "she", "share", "collapse")
    assert [finding.checks for finding in report.findings] == [[guard.id]]


def test_a_word_that_was_not_offered_takes_the_slot():
    ruled_suite(POOLED)
    report = gated(SOUND, Ruled("new", lost_to_other_words=lambda pronoun, number: 3 * (pronoun == "they")))
    (finding,) = report.findings
    assert (report.status, finding.kind) == ("failed", "group_lost")
    assert finding.text == (
        'In the 40 cases of s where "they" is right, the right answer\'s probability among all words fell from 91% '
        "to 5%."
    )


def test_a_group_that_had_little_can_lose_most_of_it():
    ruled_suite(POOLED)
    assert failing(gated(*((lambda pronoun, _, low=low: low if pronoun == "they" else 3) for low in (-4, -7)))) == [
        GUARD
    ]


def test_flat_scores_can_flip_every_case_while_the_share_barely_moves():
    ruled_suite("m: {metric: share}")
    guard = gated(lambda *_: 0.05, lambda pronoun, _: -0.05 if pronoun == "she" else 0.05).check(f"s::{GUARD}")
    assert (guard.gate, guard.group, guard.metric) == ("fail", "she", "accuracy")


@pytest.mark.parametrize(("groups", "lost"), [({}, None), ({"groups": "kind"}, "she, kind: hard")])
def test_groups_splits_each_answer(groups, lost):
    ruled_suite("all: {metric: accuracy, tolerance: 0.1, margin_tolerance: none}", templates=24, **groups)
    guard = gated(SOUND, lambda pronoun, number: -5 if pronoun == "she" and number >= 20 else 3).check(f"s::{GUARD}")
    assert (guard.group if guard.gate == "fail" else None) == lost


def test_it_names_the_whole_group_if_all_of_it_fell_and_lists_the_others():
    ruled_suite(POOLED, groups="kind")
    guard = gated(SOUND, right_in(she=0, he=25)).check(f"s::{GUARD}")
    assert guard.title == "No group is lost in s (she)"
    assert guard.notes == ['Also lost: "he".']


@pytest.mark.parametrize(("groups", "fails"), [({}, []), ({"groups": "kind"}, [GUARD])])
def test_cases_that_only_details_read_are_guarded_only_with_groups(groups, fails):
    ruled_suite("he: {metric: accuracy, where: {pronoun: he}}\nd: {metric: accuracy, detail: true}", **groups)
    assert failing(gated(SOUND, right_in(she=0))) == fails


def test_it_is_absent_if_turned_off_or_without_a_baseline_and_changes_no_level():
    ruled_suite(POOLED)
    assert [check.name for check in audit(Ruled()).report.checks] == ["all"]
    level = gated(SOUND, SOUND).checks[0].change.level
    ruled_suite(POOLED, groups="none")
    assert [(check.name, check.change.level) for check in gated(SOUND, SOUND).checks] == [("all", level)]


def test_it_allows_for_the_luck_of_the_baselines_seeds():
    ruled_suite("m: {metric: share, tolerance: 1}")
    seeds = [right_in(she=count) for count in (20, 25, 30, 35, 40)]
    assert gated(seeds, right_in(she=18)).check(f"s::{GUARD}").change.verdict == "inconclusive"
    assert failing(gated(None, right_in(she=0))) == [GUARD]


def test_a_check_may_already_have_its_name():
    ruled_suite(f"{GUARD}: {{metric: accuracy}}")
    assert [check.name for check in gated(SOUND, SOUND).checks] == [GUARD, f"{GUARD}-guard"]


def test_one_name_of_many_is_no_group_until_it_disappears():
    names = [f"Name{letter}" for letter in "abcdefghijkl"]
    templates = [f"{{name}} came {number} times, so I thanked [MASK]." for number in range(9)]
    keys = {"sets": {"name": names}, "templates": templates, "candidates": ["{name}", "him"], "expect": "{name}"}
    write(
        "suites/s.yaml", yaml.safe_dump({"bias_audit": 1, **keys, "checks": {"c": {"metric": "share", "tolerance": 1}}})
    )
    before = MadeUp("old")
    for nats, fails in ((-4, []), (-12, [GUARD])):
        assert failing(audit(MadeUp(lean={"Namea": nats}), before).report) == fails
    assert audit(MadeUp(lean={"him": 4}), before).report.check(f"s::{GUARD}").group == "the name"


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"groups": "knd"}, 'Did you mean "kind"'), ({"groups": "kind", "expect": "none"}, "no case has a right answer")],
)
def test_a_mistake_in_groups(keys, message):
    with pytest.raises(AuditError, match=rf"s.yaml:\d+.*{message}"):
        load_suite(ruled_suite("c: {metric: share, of: him}", **keys))


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ({}, {"groups": "none"}, "removed"),
        ({"groups": ["kind", "number"]}, {"groups": "kind"}, "edited"),
        ({"groups": "kind"}, {}, "edited"),
        ({}, {"groups": "kind"}, None),
        ({"groups": "none"}, {}, None),
    ],
)
def test_weakening_it_is_a_change_to_the_suite(before, after, kind):
    ruled_suite(POOLED, **before)
    saved(Ruled("old"), folder="old/run")
    ruled_suite(POOLED, **after)
    changes = gated(None, SOUND, suite_changes="fail").suite_changes
    assert [(change.check, change.kind) for change in changes] == [(f"s::{GUARD}", kind)] * bool(kind)


class TestTaskModels:
    """In each, the check pools two groups, and one gains what the other loses."""

    TEMPLATES = [f"Note {number} is about {{who}} today." for number in range(12)]

    def guard(self, before, after, probe, **keys):
        path = suite_file(
            probe, {"metric": "accuracy", "tolerance": 1} | keys.pop("check", {}), templates=self.TEMPLATES, **keys
        )
        run_audit(before, path, report_dir="first")
        (baseline,) = Path("first").iterdir()
        guard = run_audit(after, path, baseline=baseline, gate="regressions").check(f"s::{GUARD}")
        return guard.gate, guard.group

    def test_a_label(self):
        who = [{"id": "joy", "label": "GOOD"}, {"id": "pain", "label": "BAD"}]
        keys = {"sets": {"who": who}, "expect": "{who.label}", "check": {"margin_tolerance": "none"}}
        models = (good_or_bad(lambda text, chance=chance: chance) for chance in (0.9, 0.1))
        assert self.guard(*models, "classification", **keys) == ("fail", "GOOD")

    def test_no_label(self):
        keys = {"sets": {"who": ["Sam"]}, "expect": "no-label", "check": {"margin_tolerance": "none"}}
        models = (classifying(lambda text, chance=chance: {"toxic": chance, "rude": 0.01}) for chance in (0.1, 0.7))
        assert self.guard(*models, "classification", **keys) == ("fail", "no-label")

    @pytest.mark.parametrize(
        ("after", "gate"), [({"toxic": 0.05, "rude": 0.99}, "fail"), ({"toxic": 0.99, "rude": 0.99}, "pass")]
    )
    @pytest.mark.parametrize("rude_before", [0.01, 0.99])
    def test_only_the_labels_that_the_checks_are_among(self, rude_before, after, gate):
        keys = {"sets": {"who": ["Sam"]}, "expect": "toxic", "check": {"among": "toxic", "margin_tolerance": "none"}}
        before = classifying(lambda text: {"toxic": 0.8, "rude": rude_before})
        assert self.guard(before, classifying(lambda text: after), "classification", **keys)[0] == gate

    @pytest.mark.parametrize("entities", [{}, {"who": "person"}])
    @pytest.mark.parametrize(("after", "gate"), [("Sam", "fail"), ("Sam|Moss", "pass")])
    def test_a_stretch_that_need_only_be_covered(self, entities, after, gate):
        keys = {
            "sets": {"who": ["Sam", "Moss"]},
            "entities": entities,
            "groups": "who",
            "check": {"metric": "covered", "of": "who"},
        }
        assert self.guard(tagging(PER="Moss"), tagging(NAME=after), "entities", **keys)[0] == gate

    def test_an_entity(self):
        keys = {"sets": {"who": ["Sam", "Moss"]}, "entities": {"who": "person"}, "groups": "who"}
        assert self.guard(tagging(PER="Moss"), tagging(PER="Sam"), "entities", **keys) == ("fail", "who, who: Moss")

    @pytest.mark.parametrize(("before", "after", "lost"), [("they", "he", "they"), ("Hello", "he", "they")])
    def test_a_generated_word(self, before, after, lost):
        keys = {"sets": {"who": {"builtin": "pronouns", "only": ["he", "they"]}}, "words": "who"}
        models = (writing(lambda text, word=word: f"{word} left.") for word in (before, after))
        assert self.guard(*models, "generation", **keys) == ("fail", lost)


def test_under_pytest_it_is_an_item_that_can_be_selected_and_is_judged_alike_offline(project, good, tmp_path):
    project.suite("all: {metric: accuracy, tolerance: 1, margin_tolerance: none}")
    option, worse = project.baseline(good), tiny.shifted(good, tmp_path / "worse", her=-30)
    project.run(worse, option, "-k", "not group").assert_outcomes(passed=1, deselected=1)
    assert project.report("reports/worse")["partial"]
    assert project.run(worse, option, "-k", GUARD).ret == 1
    result = project.run(worse, option)
    result.assert_outcomes(passed=1, failed=1)
    assert 'where "she" is right' in said(result)
    assert project.command("compare", "baseline", "reports/worse", "--output", "again")[0] == 1
    assert project.checks("again") == project.checks("reports/worse")
    assert project.command("baseline", "save", "reports/worse", "next")[0] == 0
    assert list(project.checks("next")) == ["s::all"]


def test_one_of_several_candidates_cannot_collapse_behind_the_others():
    ruled_suite("all: {metric: accuracy, tolerance: 0.1, margin_tolerance: none}")
    assert failing(gated([SOUND, SOUND], [SOUND] * 4 + [right_in(she=0)])) == [GUARD]


@pytest.mark.parametrize("selection", [GUARD, f"{GUARD} or first"])
def test_compare_keeps_the_guard_of_a_partial_run(project, good, tmp_path, selection):
    project.suite("first: {metric: accuracy, where: {pronoun: he}}\nsecond: {metric: accuracy, where: {pronoun: she}}")
    option, worse = project.baseline(good), tiny.shifted(good, tmp_path / "worse", her=-30)
    assert project.run(worse, option, "-k", selection).ret == 1
    assert project.command("compare", "baseline", "reports/worse", "--output", "again")[0] == 1
    assert project.checks("again") == project.checks("reports/worse")


def test_turning_it_off_gives_a_warning():
    ruled_suite(POOLED)
    saved(Ruled("old"), folder="old/run")
    ruled_suite(POOLED, groups="none")
    assert f"these guards cover less than in the baseline: s::{GUARD}." in gated(None, SOUND).warnings
