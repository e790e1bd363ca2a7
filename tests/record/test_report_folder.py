"""A folder has one role, whichever command asks."""

from pathlib import Path

import pytest

import synthetic
from audit import AuditError
from audit.record.folder import report_json
from audit.record.report_folder import ReportFolder
from audit.record.results import ModelInfo, Report
from audit.run.output import Output
from project import write


@pytest.fixture
def folders(project):
    synthetic.suite("m: {metric: margin}", things=["key", "hat"], names=["Sam"])
    for name in ("report", "unreadable"):
        synthetic.saved(synthetic.MadeUp(), folder=name, drawn=True)
    for name in ("baseline", "damaged"):
        project.command("baseline", "save", "report", name)
    project.command("compare", "baseline", "report", "--output", "comparison")
    Output(Path(), {"model": "unfinished"}, None).begin()
    for name in ("unreadable/report.json", "damaged/report.json", "foreign/notes.txt", "empty/.gitkeep"):
        write(name, "{")


def files_in(name):
    return {file.name: file.read_bytes() for file in Path(name).iterdir()}


@pytest.mark.usefixtures("folders")
def test_only_an_audits_own_report_is_set_aside():
    for role in ("empty", "foreign", "unfinished", "unreadable", "report", "comparison", "baseline"):
        assert ReportFolder(Path(role)).role == role
    for name in ("foreign", "comparison", "baseline", "damaged"):
        before = files_in(name)
        with pytest.raises(AuditError, match="left alone"):
            ReportFolder(Path(name)).set_aside()
        assert files_in(name) == before
    for name in ("report", "unreadable"):
        before = files_in(name)
        ReportFolder(Path(name)).set_aside()
        assert (files_in(name), files_in(f"{name}.previous")) == ({}, before)


def test_a_users_file_is_not_taken_for_one_that_was_set_aside(here):
    notes = write("report/report.md.previous", "My notes on the last run.")
    ours = write("report/report.json.previous", report_json(Report(status="error", model=ModelInfo(name="model"))))
    ReportFolder(Path("report")).drop_previous()
    assert (notes.exists(), ours.exists()) == (True, False)
