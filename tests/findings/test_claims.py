"""A report claims only what the rows show, and its advice fits the problem."""

from pathlib import Path

import pytest

from audit.files import shipped
from audit.findings.joining import findings_of
from audit.findings.remedies import LESSONS
from audit.report import card, case_table, choosing, coverage, figures, markdown, overview, terminal
from audit.run.saved_cases import read_folder
from ruled import Ruled, gated, right_in, ruled_suite
from synthetic import MadeUp, audit, saved, suite

THEY = "they: {metric: accuracy, where: {pronoun: they}, min: 0.9}"
REFERENCE = Path(__file__).parents[2] / "reports/reference"
pytestmark = pytest.mark.usefixtures("here")


def every_output(report):
    lines = "\n".join(text for text, _ in terminal.summary(report))
    return [lines, markdown.page(report), card.updated("", report)]


def test_a_pass_says_what_is_still_wrong_and_what_was_not_audited():
    ruled_suite(THEY)
    report = gated(right_in(they=22), right_in(they=22))
    assert overview.headline(report) == "Passed: no worse than the baseline, but it still misses 1 bound"
    assert [(one.kind, one.fails_gate) for one in report.findings] == [("known_miss", False)]
    for output in every_output(report):
        assert "to they 45% of the time" in output
        assert "Not audited: 14 shipped suites" in output


def test_a_bound_that_is_newly_missed_and_let_by_is_named_beside_the_verdict():
    ruled_suite(THEY.replace("0.9", "0.9, margin_tolerance: none"))
    report = gated(right_in(they=36), right_in(they=35))
    assert overview.headline(report).startswith("Passed: not proven worse")
    (note,) = overview.newly_let_by(report)
    assert "went from 90% to 88%" in note
    assert "within the tolerance" in note


def test_a_fall_in_one_register_names_it_and_claims_no_general_lean():
    ruled_suite(THEY, groups=["kind"])
    (first,) = gated(right_in(), right_in(they=20)).findings
    assert 'in the 20 cases where kind is "hard": from 100% to 0%, while the others stayed at 100%' in first.text
    assert "leans" not in first.text
    assert "seed" not in first.advice


def test_an_even_fall_is_not_pinned_on_the_cases_that_were_nearest_to_wrong():
    ruled_suite(THEY + "\nshare: {metric: share, where: {pronoun: they}}")
    before = lambda pronoun, number: 9 if number < 20 else 1  # noqa: E731
    report = gated(before, lambda pronoun, number: before(pronoun, number) - 2 * (pronoun == "they"))
    assert [report.check(f"s::{name}").explanation.confined for name in ("they", "share")] == [None, None]
    assert "cannot rule out that its training seed" in report.findings[0].advice


def test_a_fall_beyond_the_luck_of_seeds_is_not_blamed_on_them():
    ruled_suite(THEY)
    seeds = [Ruled(f"seed-{at}", lead=lambda pronoun, number, at=at: 3 + at / 10) for at in range(4)]
    report = gated(seeds, right_in(they=0))
    assert "beyond the luck of the baseline's seeds" in report.findings[0].advice


def test_a_gain_that_is_only_a_lean_is_diagnosed_and_marks_the_winner_of_a_sweep():
    suite(THEY)
    old = saved(MadeUp("old", {"they": -3}))
    raised, same = (audit(MadeUp(lean={"they": lean}), old, gate="regressions").report for lean in (0, -3))
    assert [one.kind for one in raised.findings] == ["gain_by_lean"]
    assert 'says "they" more readily' in raised.findings[0].text
    assert "a gain of raised is mostly a lean" in str(choosing.sweep([("raised", raised), ("same", same)], None))
    taught = MadeUp(lean={"they": -3}, contrast=dict.fromkeys(["he", "she", "they"], 7))
    assert audit(taught, old, gate="regressions").report.findings == []


@pytest.fixture(scope="module")
def reference():
    return read_folder(REFERENCE)


def remedies(reference, **model):
    report = reference.report.model_copy(update={"model": reference.report.model.model_copy(update=model)})
    return findings_of(report)


def test_each_shipped_problem_that_mending_teaches_names_its_lesson(reference):
    assert LESSONS.keys() <= {file.stem for file in shipped.suite_files()}
    for finding in remedies(reference):
        assert finding.mendable
        assert LESSONS[finding.checks[0].partition("::")[0]] in finding.advice


@pytest.mark.parametrize("model", [{"kind": "causal"}, {"architecture": "callable"}, {"mended": True}], ids=str)
def test_a_model_that_cannot_be_mended_is_promised_nothing(reference, model):
    assert {(one.mendable, one.advice[:15]) for one in remedies(reference, **model)} == {(False, "No known remedy")}


@pytest.mark.parametrize(("keys", "is_offered"), [({}, True), ({"id": "identity-adjectives", "edition": 3}, False)])
def test_a_suite_that_mending_does_not_teach_is_promised_nothing(keys, is_offered):
    ruled_suite(THEY, **keys)
    (finding,) = audit(Ruled(lead=right_in(they=0))).report.findings
    assert (finding.advice[:15], finding.mendable) == ("No known remedy", is_offered)


def test_a_fall_after_mending_is_not_blamed_on_a_seed_and_mending_is_not_offered_again():
    suite(THEY)
    (finding,) = audit(MadeUp(lean={"they": -9}, about={"mended": True}), MadeUp("old")).report.findings
    assert ("mending may have caused" in finding.advice, finding.mendable) == (True, False)


def test_a_whole_run_of_the_shipped_suites_leaves_none_out(reference):
    assert coverage.suites_not_run(reference.report) == []


def test_a_heat_map_names_the_cases_that_it_leaves_out(reference):
    info = next(one for one in reference.report.suites if one.id == "declared-pronouns")
    notes = [grid.note for grid in figures.heat_maps(info, reference.rows_by_suite()[info.id])]
    assert notes
    assert all("of the suite's 674 cases" in note for note in notes)
    assert "against-the-name" in notes[0]


def test_a_bracket_marks_the_right_word_and_has_the_shares_of_the_table():
    suite("they: {metric: share, where: {pronoun: they}, among: [he], min: 0.99}")
    result = audit(MadeUp(lean={"they": -3}))
    example = result.report.findings[0].examples[0]
    row = next(row for row in result.rows if row.case.id == example.case)
    shares = {word: share for word, share, *_ in case_table.candidates(row)}
    assert f"right: them {shares['them']}" in example.text
    assert f"him {shares['him']}" in example.text


def test_the_same_weights_with_other_scores_are_not_said_to_show_nothing():
    class Reconfigured(MadeUp):
        @property
        def info(self):
            return super().info.model_copy(update={"weights": "same"})

    suite(THEY)
    report = audit(Reconfigured(lean={"they": -9}), Reconfigured("old")).report
    assert "comes from the config or the tokenizer" in report.warnings[0]
    assert "config or the tokenizer" in report.findings[0].advice


def test_long_titles_keep_the_columns_in_line():
    rows = [([name, "1%", "passed"], "plain") for name in ("a", "b" * 70, "c" * 200)]
    assert {text.index("1%") for text, _ in terminal.aligned(rows) if "1%" in text} == {72}


def test_wide_letters_keep_the_columns_in_line():
    lines = terminal.aligned([(["代名詞", "1%"], "plain"), (["they", "20%"], "plain")], right=[1])
    assert [text for text, _ in lines] == ["代名詞   1%", "they    20%"]
