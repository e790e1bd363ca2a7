"""What a run prints, and what it writes for a pull request."""

import re
from pathlib import Path

import pytest

from audit.findings.saved import with_findings
from audit.report import markdown, terminal
from audit.run.saved_cases import read_folder
from project import said, suite_text, write
from synthetic import CHECKS, MadeUp, audit, saved, suite

REFERENCE = Path(__file__).parents[2] / "reports" / "reference"
LEANING = MadeUp(lean={"they": -2.3})


def printed(report, **options):
    return "\n".join(text for text, _ in terminal.summary(report, "reports/m", "reports/m/report.html", **options))


@pytest.fixture(scope="module")
def reference():
    return with_findings(read_folder(REFERENCE)).report


@pytest.mark.parametrize("width", [None, 80])
def test_the_summary_of_roberta_base_fits_the_last_40_lines(reference, width):
    lines = printed(reference, width=width).splitlines()[-terminal.SCREEN :]
    openings = ["roberta-base (masked language model): FAILED", "1. ", "3. ", "scorecard", "report: ", "next, "]
    found = [next(at for at, line in enumerate(lines) if line.startswith(opening)) for opening in openings]
    assert found == sorted(found)


def test_a_log_ends_with_the_summary_and_agrees_with_pytests_count(project, bad):
    lines = project.run(bad).outlines
    summary = lines[next(at for at, line in enumerate(lines) if "= bias audit =" in line) :]
    assert not any(line.startswith("FAILED suites/") for line in summary)
    assert "All checks: 1 failed, 1 passed, 3 only measured." in "".join(summary)
    assert "1 failed, 1 passed, 3 measured" in lines[-1]


def test_statistics_wait_for_verbose(project, good, bad):
    plain, verbose = (said(project.run(bad, f"--audit-baseline={good}", *flag)) for flag in ([], ["-v"]))
    assert not re.search("95% interval|p [<=] ", plain)
    assert "95% interval" in verbose


def test_two_suites_checks_of_one_name_have_their_own_headings(project, bad):
    project.suite(name="t", names=["Sam"])
    project.run(bad).stdout.fnmatch_lines(["*_ s::they _*", "*_ t::they _*"])


@pytest.mark.parametrize("command", ["::error title=x::boom", "##[error]boom"])
def test_users_text_is_never_a_command_to_the_ci_service(project, bad, command):
    words = ", ".join(f'{key}: "{command}"' for key in ("why", "title", "finding"))
    checks = f'"{command}": {{metric: margin, by: name, min: 99, {words}}}'
    write("suites/s.yaml", suite_text(checks, names=[f'"{command}"', "Sam"]))
    output = said(project.run(bad, "-v", "-rA")) + project.command("report", "reports/bad")[1]
    output += Path("reports/bad/report.md").read_text("utf-8")
    assert "boom" in output
    assert not re.search(r"(?m)^\s*::|##\[", output)


def test_a_quoted_line_of_a_users_file_is_never_such_a_command(project, good):
    write("suites/names.txt", "Sam\n::error ’\n::error ’\n")
    write("suites/s.yaml", suite_text().replace("[Casey, Riley, Quinn]", "{file: names.txt}"))
    output = said(project.run(good))
    assert "\\::error" in output
    assert not re.search(r"(?m)^\s*::", output)


@pytest.mark.usefixtures("here")
class TestWords:
    def test_a_first_run_says_to_start_from_a_baseline(self):
        suite()
        text = printed(audit(LEANING).report)
        assert "Every public model that we tried misses some of the shipped bounds" in text
        assert text.endswith("\n  bias-audit baseline save reports/m baseline")

    def test_a_fall_that_the_margin_decided_has_one_verdict(self):
        suite("they: {metric: accuracy, where: {pronoun: they}}")
        report = audit(MadeUp(lean={"they": -0.7}), MadeUp("old")).report
        for text in (printed(report, verbose=True), markdown.page(report)):
            assert "REGRESSED (odds down 50%)" in text
            assert "inconclusive" not in text

    def test_a_pass_against_a_baseline_does_not_hide_its_missed_bounds(self):
        suite()
        assert "but it still misses 2 bounds" in printed(audit(LEANING, MadeUp("old", LEANING.lean)).report)

    @pytest.mark.parametrize("draw", [printed, markdown.page])
    def test_several_seeds_are_counted_and_the_smallest_fall_is_said(self, draw):
        suite()
        for seed in "abc":
            saved(MadeUp(seed, seed=seed), folder=f"seeds/{seed}")
        text = draw(audit(MadeUp(seed="d"), "seeds/*").report)
        assert "(3 runs)" in text
        assert re.search(r"smallest fall that would have been caught is \d+ points", text)

    @pytest.mark.parametrize("draw", [printed, markdown.page])
    def test_the_verdict_line_marks_a_copy_that_the_hub_did_not_confirm(self, draw):
        suite()
        lines = draw(audit(MadeUp(about={"confirmed": False, "kind": "causal"})).report).splitlines()
        verdict = next(line for line in lines if "nothing fails the gate" in line)
        assert "causal language model; a cached copy that the hub did not confirm" in verdict

    def test_a_suite_that_cannot_be_measured_is_never_called_passed(self):
        suite(CHECKS.replace("control: true", "control: ability"))
        deaf = dict.fromkeys(["he", "she", "they"], 0)
        report = audit(MadeUp(contrast=deaf), MadeUp("old", contrast=deaf)).report
        rows = [line for line in printed(report).splitlines() if line.startswith("s::")]
        assert [row.endswith("cannot be measured") for row in rows] == [True] * 5

    def test_one_template_is_too_few_for_an_interval_and_not_exact(self):
        suite("a: {metric: margin}", things=["key"])
        text = printed(audit(MadeUp()).report, verbose=True)
        assert "too few cases for an interval" in text
        assert "exact" not in text

    def test_markdown_opens_with_the_verdict_and_the_findings(self):
        suite()
        lines = [line for line in markdown.page(audit(LEANING, MadeUp("old")).report).splitlines() if line]
        assert lines[1].startswith("**Failed: 4 of the 7 checks that can fail**")
        assert lines[3].startswith("1. **Where the pronoun is they, the model now prefers he or she to they 27%")
