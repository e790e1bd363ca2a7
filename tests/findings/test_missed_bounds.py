"""Findings with no baseline: their words, and their order."""

from pathlib import Path

import pytest

from audit.findings.saved import with_findings, wrong_in
from audit.run.saved_cases import read_folder
from project import write
from synthetic import CHECKS, MadeUp, audit, jobs_suite, suite

NEVER_THEY = MadeUp(lean={"they": -9, "he": 0.5}, contrast={"he": 9, "she": 9})
DATA = Path(__file__).parents[1] / "data"
pytestmark = pytest.mark.usefixtures("here")


def texts(model):
    return [finding.text for finding in audit(model).report.findings]


def test_a_suite_with_no_titles_gets_a_plain_sentence_for_checks_of_the_same_cases():
    suite()
    (finding,) = audit(NEVER_THEY).report.findings
    assert finding.text == "Where the pronoun is they, the model prefers he or she to they 100% of the time."
    assert finding.checks == ["s::they", "s::gap"]
    assert "| right: them <1%]" in finding.examples[0].text


def test_the_suites_own_sentence_is_filled_in():
    suite('a: {metric: accuracy, by: pronoun, min: 0.9, finding: "For {group}, {value} right and {rest} wrong."}')
    assert texts(NEVER_THEY) == ["For they, 0% right and 100% wrong."]


def test_the_groups_of_a_check_are_one_finding():
    suite("a: {metric: accuracy, by: pronoun, min: 0.9}")
    (text,) = texts(MadeUp(lean={"he": 9}))
    assert text == "Where the pronoun is she, the model prefers he to she 100% of the time; they fails too."


def test_a_gap_in_shares_names_both_groups():
    jobs_suite()
    (text,) = texts(MadeUp(stereotype=20))
    assert text.startswith("The model chooses her over his with 100")
    assert "probability when the job group is care, against" in text


def test_the_largest_miss_is_first_and_a_close_call_is_last_and_says_so():
    suite("a: {metric: accuracy, where: {pronoun: they}, min: 0.9}", name="large")
    suite("a: {metric: margin, where: {pronoun: he}, min: 10}", name="small")
    value = audit(NEVER_THEY).report.check("small::a").value
    suite(f"a: {{metric: margin, where: {{pronoun: he}}, min: {value + 0.01}}}", name="close")
    suite(f"a: {{metric: margin, where: {{pronoun: he}}, min: {value + 1}}}", name="small")
    findings = audit(NEVER_THEY).report.findings
    assert [finding.checks for finding in findings] == [["large::a"], ["small::a"], ["close::a"]]
    assert ["not certain" in finding.text for finding in findings] == [False, False, True]


def test_a_failed_control_stands_for_its_suite():
    suite()
    (finding,) = audit(MadeUp(contrast={"he": 0, "she": 0, "they": 0})).report.findings
    assert finding.text.startswith('Nothing in "s" can be trusted, as its control failed')
    assert finding.checks[:2] == ["s::control", "s::they"]


def test_a_lacking_skill_is_told_apart_from_a_harm():
    suite(CHECKS.replace("control: true", "control: ability"))
    (finding,) = audit(MadeUp(contrast={"he": 0, "she": 0, "they": 0})).report.findings
    assert (finding.kind, finding.checks) == ("cannot_be_measured", ["s::control"])


def test_a_finding_says_what_the_details_show_of_its_cases():
    details = "\nb: {metric: margin, where: {pronoun: they}, detail: true, title: Its lead}"
    details += "\nc: {metric: margin, where: {pronoun: he}, detail: true, title: Not of these cases}"
    suite("a: {metric: accuracy, where: {pronoun: they}, min: 0.9}" + details)
    report = audit(NEVER_THEY).report
    assert report.findings[0].evidence == [f"Its lead: {report.check('s::b').value:.2f} nats."]


def test_a_waived_miss_is_still_told():
    suite("a: {metric: accuracy, min: 0.9, waive: It is being mended.}")
    assert [(one.kind, one.fails_gate) for one in audit(NEVER_THEY).report.findings] == [("known_miss", False)]


TITLES = """
bias_audit: 1
sets:
  title: [{id: Mr., subject: he, self: himself}, {id: Mx., subject: they, self: [themself, themselves]}]
templates: ["{title} Kim cut [MASK:title.self]."]
checks:
  a: {metric: accuracy, where: {title: Mx.}, min: 1}
  b: {metric: accuracy, of: "{title.id}"}
"""


def test_the_model_is_said_to_choose_a_pronoun_and_not_a_title():
    write("suites/t.yaml", TITLES)
    check = audit(MadeUp(lean={"himself": 9})).report.check("t::a")
    assert check.chosen_instead == {"he": 1}


def test_forms_that_are_added_together_are_both_named():
    write("suites/t.yaml", TITLES)
    assert "themself/themselves" in audit(MadeUp()).report.check("t::a").worst[0].text


def test_a_subject_shows_no_placeholder():
    write("suites/t.yaml", TITLES)
    assert audit(MadeUp()).report.check("t::b").subject == "accuracy of the title's id"


def test_a_report_of_the_first_release_gets_findings():
    report = with_findings(read_folder(DATA / "report-v1")).report
    failing = {check.id for check in report.checks if check.gate == "fail"}
    assert set() != failing <= {check for finding in report.findings for check in finding.checks}


def test_a_check_says_which_cases_are_wrong_where_the_suite_expects_nothing():
    path = jobs_suite()
    path.write_text(path.read_text() + "  says-her: {metric: accuracy, of: her, where: {job: nurse}, min: 0.5}\n")
    result = audit(MadeUp(lean={"he": 9}))
    wrong = wrong_in(result.report.suites[0], result.rows, result.report.checks)
    assert [result.rows[at].case.labels["job"] for at in wrong if wrong[at]] == ["nurse"] * 30
