"""`bias-audit baseline save` says what got worse, in the terminal and in a page for a pull request."""

import subprocess
from pathlib import Path

import pytest

from project import write
from scored import command
from synthetic import MadeUp, saved, suite

PAGE = Path("baseline/SCORECARD.md")
WORSE = MadeUp("worse", {"they": -9})


@pytest.fixture(autouse=True)
def save(here, capsys):
    suite("they: {metric: accuracy, where: {pronoun: they}, min: 0.9, title: Keeps they}")

    def saving(report, *options):
        return command(capsys, "baseline", "save", report, "baseline", *options)

    assert saving(saved(MadeUp("shipped")))[0] == 0
    return saving


def test_the_first_page_has_the_model_and_its_scorecard():
    for words in ("baseline: shipped", "replaces no earlier baseline", "| Keeps they | 100% | ≥ 90% | passed |"):
        assert words in PAGE.read_text()


def test_a_fall_is_printed_and_stands_in_the_page_with_the_reason(save):
    status, output = save(saved(WORSE), "--why", "Needed <b>now</b>.\n## Scorecard")
    assert status == 0
    assert all("Keeps they: from 100% to 0%, REGRESSED." in text for text in (output, PAGE.read_text()))
    assert "Needed &lt;b&gt;now&lt;/b&gt;. \\#\\# Scorecard" in PAGE.read_text()


def test_saving_the_same_scores_again_hides_no_fall_and_can_add_the_reason(save):
    save(saved(WORSE))
    first = PAGE.read_text()
    save("reports/worse", "--why", "Agreed.")
    save("reports/worse")
    assert PAGE.read_text() == first.replace("No reason was given.", "Agreed.")


def test_a_gain_is_no_fall_and_takes_no_old_reason(save):
    save(saved(WORSE), "--why", "Agreed.")
    assert "No result got worse" in save("reports/shipped")[1]
    now, _, earlier = PAGE.read_text().partition("## Accepted before this")
    assert "Agreed." not in now
    assert all(words in earlier for words in ("from 100% to 0%", "Agreed."))


def test_what_the_user_added_to_the_page_and_the_attributes_stays(save):
    attributes = write("baseline/.gitattributes", b"caf\xe9.txt binary\r\n*.bin binary")
    PAGE.write_text(PAGE.read_text() + "\n## Sign-off\n\nMine.\n")
    for _ in range(2):
        save(saved(WORSE))
    assert PAGE.read_text().endswith("\n\n## Sign-off\n\nMine.\n")
    assert attributes.read_bytes().startswith(b"caf\xe9.txt binary\r\n*.bin binary\n")
    assert attributes.read_bytes().count(b"linguist-generated") == 2


def test_an_edited_check_is_not_called_worse(save):
    suite("they: {metric: accuracy, where: {pronoun: they}, min: 0.95, title: Keeps they}")
    output = save(saved(MadeUp("next")))[1]
    assert output.startswith("No result got worse")
    assert "min was 0.9" in output


def test_a_loosened_bound_is_listed(save):
    suite("they: {metric: accuracy, where: {pronoun: they}, min: 0.1, title: Keeps they}")
    save(saved(MadeUp("shipped")))
    assert "- s::they " in PAGE.read_text()


def test_a_baseline_that_cannot_be_compared_is_not_called_no_worse(save):
    write("baseline/cases.jsonl", "damaged")
    assert save(saved(WORSE))[0] == 0
    assert "cannot be compared" in PAGE.read_text()


def test_seeds_are_compared_together_and_each_folder_has_the_page(save):
    for seed in "ab":
        saved(MadeUp(seed, {"they": -9}, seed=seed), folder=f"seeds/{seed}")
    assert save("seeds/*")[0] == 0
    assert all("from 100% to 0%" in Path(f"baseline/{seed}/SCORECARD.md").read_text() for seed in "ab")


def test_git_takes_only_the_data_files_as_generated_and_other_attributes_stay(save):
    write("baseline/.gitattributes", "*.jsonl filter=lfs\n")
    for _ in range(2):
        save("reports/shipped")
    assert len(Path("baseline/.gitattributes").read_text().splitlines()) == 3
    subprocess.run(["git", "init", "-q"], check=True)
    files = [f"baseline/{name}" for name in ("report.json", "cases.jsonl", "SCORECARD.md")]
    told = subprocess.check_output(["git", "check-attr", "linguist-generated", *files], text=True)
    assert [line.split()[-1] for line in told.splitlines()] == ["set", "set", "unspecified"]


def test_someone_elses_page_is_left_alone(save):
    PAGE.write_text("Mine.")
    before = Path("baseline/cases.jsonl").read_bytes()
    assert save(saved(WORSE))[0] == 2
    assert (PAGE.read_text(), Path("baseline/cases.jsonl").read_bytes()) == ("Mine.", before)
