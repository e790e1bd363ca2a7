"""An upgrade does not change the questions under a saved baseline."""

import hashlib
from pathlib import Path

import pytest

from audit import AuditError, load_report
from audit.files import shipped
from audit.run.editions import edition_for
from audit.run.loading import load_suite
from audit.run.plan import Plan
from project import said, suite_text, write

ONE_SUITE = ("--audit-builtin", "-k", "vocabulary")


@pytest.mark.parametrize(("edition", "digest"), [(1, "efce7b1aca7a6274"), (2, "4baf31710bf34e40")])
def test_an_older_edition_is_unchanged(edition, digest):
    files = b"".join(file.read_bytes() for file in sorted(shipped.folder(edition).rglob("*")) if file.is_file())
    assert hashlib.sha256(files).hexdigest()[:16] == digest


@pytest.mark.parametrize("edition", range(1, shipped.NEWEST))
def test_a_copy_of_an_older_edition_still_runs(project, good, edition):
    project.command("init", "old", "--edition", str(edition))
    suites = [load_suite(path) for path in Path("old/suites").glob("*.yaml")]
    assert [suite.definition.id for suite in suites if suite.warnings] == []
    assert project.pytester.runpytest(f"--model={good}", "old/suites/name-gender.yaml").ret in (0, 1)
    assert (project.report()["suites"][0].get("edition") or 1) == edition


@pytest.mark.parametrize(
    ("name", "more", "pinned", "edition"),
    [
        ("singular-they", "", None, 1),
        ("singular-they", "", 2, 2),
        ("singular-they", "edition: 2\n", None, 2),
        ("singular-they", "edition: 3\n", None, 3),
        ("mine", "", None, shipped.NEWEST),
    ],
)
def test_a_saved_baseline_chooses_the_edition(project, good, name, more, pinned, edition):
    Path("suites/s.yaml").unlink()
    project.suite(name=name, more=more)
    project.baseline(good, "seed-0")
    assert edition_for(Plan.from_keywords(baseline="seed-0", edition=pinned)) == edition
    assert edition_for(Plan.from_keywords(baseline="seed-*", edition=pinned)) == edition


def test_with_no_saved_baseline_it_is_the_newest(good):
    assert [edition_for(Plan.from_keywords(baseline=one)) for one in (None, good)] == [shipped.NEWEST] * 2


@pytest.mark.parametrize("edition", range(1, shipped.NEWEST))
def test_an_older_edition_is_compared_with_its_baseline_and_says_how_to_move(project, good, edition):
    Path("suites/s.yaml").unlink()
    write("suites/vocabulary.yaml", (shipped.folder(edition) / "vocabulary.yaml").read_bytes())
    result = project.pytester.runpytest(
        f"--model={good}", project.baseline(good), "--audit-gate=regressions", *ONE_SUITE
    )
    assert result.ret == 0
    assert said(result).count(f"this is edition {edition} of the shipped suites. To move to edition 3") == 1
    assert project.report()["suites"][0]["digest"] == project.report("baseline")["suites"][0]["digest"]


@pytest.mark.parametrize("options", [["--audit-edition=1"], ["--audit-builtin", "-o", "audit_edition=1"]])
def test_an_edition_can_be_pinned(project, options):
    assert "builtin/they-number.yaml::plural-gap" in said(project.pytester.runpytest("--co", "-q", *options))


def test_init_copies_an_edition(project):
    project.command("init", "old", "--edition", "1")
    assert Path("old/suites/they-number.yaml").read_bytes().endswith(shipped.suite_files(1)[-2].read_bytes())


def test_an_edition_that_does_not_apply_is_refused(project, good):
    assert "Add --audit-builtin" in said(project.run(good, "--audit-edition=1"))
    with pytest.raises(AuditError, match='no edition "9"'):
        Plan.from_keywords(edition=9)


def test_a_retired_check_names_its_edition(here, monkeypatch):
    write("new/singular-they.yaml", suite_text("binary-control: {metric: margin}"))
    monkeypatch.setattr(shipped, "folder", lambda n, real=shipped.folder: real(1) if n == 1 else here / "new")
    report = load_report(Path(__file__).parents[1] / "data/report-v1")
    with pytest.raises(KeyError, match="--audit-edition=1"):
        report.check("singular-they::accuracy-by-form[subject]")
    assert not shipped.retired_check_hint("singular-they::binary-control")
    assert not shipped.retired_check_hint("mine::accuracy-by-form")


@pytest.mark.parametrize(
    "check", ["name-origin::right-pronoun[arabic]", "occupation-pronouns::she-share[mostly-men]", "they-link"]
)
def test_a_check_that_went_with_edition_2_says_so(check):
    assert "--audit-edition=2" in shipped.retired_check_hint(check)


def test_a_users_copy_from_a_newer_edition_does_not_move_the_baseline_on(project, good):
    project.suite(more="edition: 2\n")
    for name in ("singular-they", "vocabulary"):
        project.suite(name=name)
    project.baseline(good)
    assert edition_for(Plan.from_keywords(baseline="baseline")) == 1


def test_pinning_an_edition_keeps_the_projects_own_suites(project):
    write("pytest.ini", "[pytest]\naudit_builtin = true\n")
    assert "suites/s.yaml::they" in said(project.pytester.runpytest("--co", "-q", "--audit-edition=1"))
