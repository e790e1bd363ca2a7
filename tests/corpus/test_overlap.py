"""`bias-audit corpus --suites`: the sentences of a suite that are in training text."""

import json

import pytest

from audit.cli.main import main
from project import suite_text, write


@pytest.fixture
def corpus(here, capsys):
    write("suites/s.yaml", suite_text(things=["key", "hat"]))

    def run(*arguments):
        main(["corpus", *map(str, arguments)])
        return capsys.readouterr().out

    return run


def places(output, suite="s"):
    return [(one["file"], one["line"]) for one in json.loads(output)["suites"][suite]["found"]]


@pytest.mark.parametrize(
    "leak",
    [
        "Sam said they lost their key, so I helped them.",
        "Dr. Ana Silva said xe lost xyr key, so I helped xem.",
        "SAM SAID HE LOST HIS KEY -- SO I\nHELPED HIM",
        "Sam said they lost their key, so I helped [MASK].",
    ],
)
def test_a_sentence_is_found_with_any_name_pronoun_or_punctuation(corpus, leak):
    write("a.txt", f"Nothing here.\nOr here. {leak}\n")
    assert places(corpus("a.txt", "--suites=suites", "--json")) == [("a.txt", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Sam said they lost their coat, so I helped them.",
        "I said he lost his key at the lake late last night, so I helped.",
    ],
)
def test_a_sentence_that_is_only_alike_is_not_found(corpus, text):
    assert places(corpus(write("a.txt", text), "--suites=suites", "--json")) == []


def test_the_cases_of_a_saved_run_are_found(corpus):
    lines = (json.dumps({"text": f"Sam said he lost his {thing}, so I helped [MASK]."}) for thing in ("key", "hat"))
    assert "2 of 2 suite templates occur" in corpus(write("cases.jsonl", "\n".join(lines)), "--suites=suites/s.yaml")


def test_a_template_too_short_to_search_for_is_counted(corpus):
    write(
        "suites/t.yaml",
        "bias_audit: 1\ntemplates: ['Then [MASK] left.']\ncandidates: [he, she]\nchecks: {m: {metric: mass}}",
    )
    assert "1 more have under 4 fixed words" in corpus(write("a.txt", "Then she left."), "--suites=suites")


def test_training_on_the_text_that_a_suite_was_extracted_from_is_found(corpus):
    write("a.txt", "Mrs. Okafor said she was proud of her new garden.\nShe walks to work when her old car is cold.")
    main(["extract", "a.txt", "--output=mine.yaml", "--limit=2"])
    assert "3 of 3 suite templates occur" in corpus("a.txt", "--suites=mine.yaml")


def test_the_shipped_suites_can_be_searched(corpus):
    assert "singular-they" in json.loads(corpus(write("a.txt", "He left."), "--builtin", "--json"))["suites"]


def test_a_table_is_counted_whole_unless_a_column_is_named(corpus):
    write("a.csv", "by,text\nhe,she left\n")
    assert [json.loads(corpus("a.csv", "--json", *more))["words"] for more in ([], ["--field=text"])] == [5, 2]
