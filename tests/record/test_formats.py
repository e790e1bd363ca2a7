"""What users have stored opens whole in every later release. There is one sample of each format version."""

import json
import shutil
from pathlib import Path

import pytest

from audit import run_audit
from audit.run.loading import load_suite
from audit.run.saved_cases import read_folder

DATA = Path(__file__).parents[1] / "data"


def is_within(stored, read):
    """A later release may add keys, but loses and changes none."""
    if isinstance(stored, dict):
        return all(is_within(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(is_within, stored, read))
    return stored == read


@pytest.mark.parametrize("name", ["report-v1", "baseline-v1", "report-v1-second-release", "baseline-v1-second-release"])
def test_format_1_opens_whole(project, name):
    audit = read_folder(DATA / name)
    assert is_within(
        json.loads((DATA / name / "report.json").read_bytes()), audit.report.model_dump(mode="json", by_alias=True)
    )
    lines = (DATA / name / "cases.jsonl").read_bytes().splitlines()
    assert is_within(list(map(json.loads, lines)), [json.loads(row.to_json()) for row in audit.rows])
    assert project.command("report", shutil.copytree(DATA / name, "copy"))[0] == 0


def test_a_format_1_suite_has_the_same_cases_and_meets_its_baseline(good):
    saved = read_folder(DATA / "report-v1")
    assert [case.id for case in load_suite(DATA / "suite-v1.yaml").cases] == [row.case.id for row in saved.rows]
    report = run_audit(good, DATA / "suite-v1.yaml", baseline=DATA / "baseline-v1")
    assert not report.removed
    assert not any(check.change.new or check.change.added for check in report.checks)


@pytest.mark.parametrize("name", ["report-v1", "report-v1-second-release"])
def test_a_verdict_that_was_not_stored_agrees_with_what_was(name):
    checks = read_folder(DATA / name).report.checks
    assert [check.verdict.gate for check in checks] == [check.gate for check in checks]
    assert {check.verdict.word for check in checks} >= {"passed", "measured"}


@pytest.mark.parametrize("version", ["v1", "v1-second-release"])
def test_stored_scores_give_the_stored_values(project, version):
    project.command("compare", DATA / f"baseline-{version}", DATA / f"report-{version}", "--output", "again")
    stored, again = project.checks(DATA / f"report-{version}"), project.checks("again")
    assert [check["guard"] for key, check in again.items() if key not in stored] == [True]
    for key in ("value", "low", "high", "outcome"):
        assert [again[check][key] for check in stored] == pytest.approx([check[key] for check in stored.values()])
