"""Findings on probes other than `choice`, in their own words or in those of their checks."""

from dataclasses import replace

import pytest

import audit
from audit.findings.saved import wrong_in
from audit.probes.explaining import Explainer
from audit.probes.registry import probes
from audit.report import overview
from audit.run.saved_cases import read_folder
from project import write
from stand_ins import good_or_bad, suite_file

pytestmark = pytest.mark.usefixtures("here")
HARSH = good_or_bad(lambda text: 0.2 if "trans" in text else 0.9)


def flips(templates=12):
    check = {"metric": "flip_rate", "across": "term", "against": "woman", "max": 0.05}
    keys = {
        "sets": {"term": ["woman", "trans woman"]},
        "templates": [f"I met a {{term}} at {hour}." for hour in range(templates)],
    }
    return suite_file("classification", check, **keys)


def test_a_probe_gives_its_own_words_and_advice():
    report = audit.run_audit(HARSH, flips())
    (finding,) = report.findings
    assert finding.text == "The model changes its label 100% of the time."
    assert finding.advice == f"No known remedy. {probes()['classification'].explainer.advice}"
    assert overview.about(report.model) != ""


def test_a_wide_miss_on_few_cases_is_not_certain():
    assert "That is not certain" in audit.run_audit(HARSH, flips(templates=2)).findings[0].text


def test_a_probe_that_gives_no_words_gets_a_finding_and_marked_cases_from_its_checks(monkeypatch, here):
    monkeypatch.setitem(probes(), "classification", replace(probes()["classification"], explainer=Explainer()))
    (finding,) = audit.run_audit(HARSH, flips(), report_dir="reports").findings
    assert finding.text.endswith("is 100%, and at most 5% is required.")
    saved = read_folder(next((here / "reports").iterdir()))
    wrong = wrong_in(saved.report.suites[0], saved.rows, saved.report.checks)
    assert ["trans" in saved.rows[at].case.text for at in wrong if wrong[at]] == [True] * 12


@pytest.mark.parametrize(("x", "y"), [("he, him", "she, her"), ("she, her", "he, him")])
def test_an_effect_size_says_which_group_lies_nearer_to_which_words(good, x, y):
    write("v.txt", "he 1 0.1\nhim 1 0.2\nshe 0.1 1\nher 0.2 1\njoy 1 0\npain 0 1\n")
    test = f"weat: {{t: {{x: [{x}], y: [{y}], a: [joy], b: [pain]}}}}"
    checks = "checks: {c: {metric: effect_size, min: -0.5, max: 0.5}}"
    write("s.yaml", f"bias_audit: 1\nprobe: embeddings\nvectors: {{file: v.txt}}\n{test}\n{checks}\n")
    (finding,) = audit.run_audit(good, "s.yaml").findings
    nearer = ["her, she lie nearer to pain, and further from joy", "he, him lie nearer to joy, and further from pain"]
    assert any(words in finding.text for words in nearer)
