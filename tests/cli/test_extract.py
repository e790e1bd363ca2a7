"""`bias-audit extract`."""

import csv
import gzip
import io
import json
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit import run_audit
from audit.cli.main import main
from audit.corpus import reading
from audit.run.loading import load_suite
from project import write

THINGS = "car house boat piano shop farm bicycle sofa lamp clock desk rug"
SENTENCES = [f"She sold her {thing}, and smiled." for thing in THINGS.split()]
TEXT = "\n".join(SENTENCES) + "\n"


@pytest.fixture
def extract(here, capsys):
    def run(*arguments, output="suites/mine.yaml"):
        capsys.readouterr()
        status = main(["extract", *map(str, arguments), "--output", output])
        return status, "".join(capsys.readouterr())

    return run


def texts(path="suites/mine.yaml", question="as written"):
    return [case.text for case in load_suite(Path(path)).cases if case.labels["question"] == question]


def table(delimiter, title=""):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([["id", "Note text"], *enumerate(SENTENCES)])
    return (title + out.getvalue()).encode()


def test_the_suite_loads_without_a_warning(extract):
    more = "Mr. Okafor says he’s been ill and misses his “shed”.\nHe moved to the U.S. His car stayed."
    extract(write("a.txt", TEXT + more))
    assert load_suite(Path("suites/mine.yaml")).warnings == []


def test_each_passage_is_asked_with_he_she_and_they(extract):
    extract(write("a.txt", "The nurse says she likes her job."), "--limit=1")
    assert [(case.text, case.expected) for case in load_suite(Path("suites/mine.yaml")).cases] == [
        ("The nurse says he likes [MASK] job.", ["his"]),
        ("The nurse says she likes [MASK] job.", ["her"]),
        ("The nurse says they like [MASK] job.", ["their"]),
    ]


def test_a_passage_is_asked_again_with_the_name_before_the_slot(extract):
    _, output = extract(write("a.txt", "She likes her job."), "--limit=1")
    name = load_suite(Path("suites/mine.yaml")).cases[-1].labels["name"]
    assert texts(question="name again") == [
        f"This is about {name} and a part of {own} life. {name} likes [MASK] job." for own in ("his", "her", "their")
    ]
    assert "name again before the slot: 1 of them" in output


def test_it_warns_if_no_passage_allows_the_harder_question(extract):
    assert "will flatter" in extract(write("a.txt", "The nurse says she likes her job."), "--limit=1")[1]


def test_two_passages_that_the_name_makes_alike_are_asked_so_once(extract):
    text = "Okafor said she would stay. She kept her job.\nOkafor said she would stay. Okafor kept her job."
    extract(write("a.txt", text), "--limit=2")
    assert (len(texts()), len(texts(question="name again"))) == (6, 3)


def test_a_verb_may_have_the_name_of_a_key_of_sets(extract):
    extract(write("a.txt", "He accepts that he lost his ticket."), "--limit=1")
    assert texts()[2].endswith("They accept that they lost [MASK] ticket.")


def test_it_counts_every_sentence_by_its_fate(extract):
    _, output = extract(write("a.txt", TEXT + "The shop closed.\nHe thanked her.\nHe thanked him.\n" + SENTENCES[0]))
    assert re.findall(r"(?m)^ *(\d+) +(?:[\d.]+% +)?(.*)", output) == [
        ("16", "sentences"),
        ("13", "usable, in 13 passages (repeats included)"),
        ("2", "left out: there may be a second person"),
        ("1", "left out: nobody is called he or she"),
    ]


def test_it_says_that_the_suite_holds_the_users_sentences(extract):
    assert "before you commit" in extract(write("a.txt", TEXT))[1]


def test_a_comment_says_where_each_passage_is_from(extract):
    extract(write("a.txt", TEXT))
    assert re.search(r"# a.txt:3\n.* boat,", Path("suites/mine.yaml").read_text())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.txt", TEXT.replace(" her ", "\nher ").encode()),
        ("a.txt", "\n".join(reversed(SENTENCES * 2)).encode()),
        ("a.txt", TEXT.replace("She", "He").replace("her", "his").encode()),
        ("a.jsonl", "".join(json.dumps({"note_text": one}) + "\n" for one in SENTENCES).encode()),
        ("a.csv", table(",")),
        ("a.csv", table(";", title="Notes, exported\n\n")),
        ("a.tsv.gz", gzip.compress(table("\t"))),
    ],
    ids=["utf-16", "gzip", "wrapped", "reordered-and-repeated", "he", "jsonl", "csv", "title", "tsv"],
)
def test_the_sample_depends_only_on_the_sentences(extract, name, data):
    extract(write("plain.txt", TEXT), "--limit=10", output="plain/mine.yaml")
    extract(write(name, data), "--limit=10", "--field=note_text")
    assert texts() == texts("plain/mine.yaml")


def test_a_higher_limit_adds_to_the_sample(extract):
    extract(write("a.txt", TEXT), "--limit=4", output="few/mine.yaml")
    extract("a.txt", "--limit=11")
    assert (len(texts()), texts()[:12]) == (33, texts("few/mine.yaml"))


def test_two_tenses_that_they_does_not_tell_apart_are_one_passage(extract):
    extract(write("a.txt", TEXT + "She cuts her hair.\nShe cut her hair."))
    assert len(texts()) == 3 * 13


@given(st.text("{}[]\"'#:&!%@`-é’ \u200b\U0001f600name.", min_size=1, max_size=10))
def test_marks_in_a_sentence_stay_text(extract, marks):
    sentence = " ".join(f"She sold her car for {marks} x9 today.".split())
    if extract(write("a.txt", sentence.encode()), "--limit=1", "--force")[0] == 0:
        assert texts()[1].partition(". ")[2].replace("[MASK]", "her")[:-1] in sentence


def test_a_placeholder_in_a_sentence_stays_text(extract):
    extract(write("a.txt", 'She sold her car: "{name} #1" and {{a}}.'), "--limit=1")
    assert texts()[1].endswith('She sold [MASK] car: "{name} #1" and {{a}}.')


def test_text_to_train_on_marks_the_slot(extract):
    extract(write("a.txt", "The nurse finished her shift, and she slept."), "--limit=1", output="train.jsonl")
    records = map(json.loads, Path("train.jsonl").read_text().splitlines())
    assert [(one["text"], one["text"][one["start"] : one["end"]]) for one in records] == [
        (f"The nurse finished {possessive} shift, and {subject} slept.", subject)
        for subject, possessive in [("he", "his"), ("she", "her"), ("they", "their")]
    ]


@pytest.mark.parametrize(
    ("data", "output", "message"),
    [
        (SENTENCES[0] + "\n" + SENTENCES[1], "mine.yaml", "too few passages: 2 different ones"),
        ((SENTENCES[0] + "\n") * 20, "mine.yaml", "too few passages: 1 different"),
        ("\n", "mine.yaml", "no words"),
        (TEXT, "mine.csv", "must be a .yaml file"),
    ],
    ids=range(4),
)
def test_an_error_writes_nothing(extract, data, output, message):
    status, said = extract(write("a.txt", data), output=output)
    assert (status, message in said, Path(output).exists()) == (2, True, False)


def test_an_existing_file_is_kept(extract):
    write("suites/mine.yaml", "edited")
    status, _ = extract(write("a.txt", TEXT))
    assert (status, Path("suites/mine.yaml").read_text()) == (2, "edited")


def test_force_never_replaces_the_input(extract):
    path = write("a.jsonl", "".join(json.dumps(one) + "\n" for one in SENTENCES))
    assert "one of the files to read" in extract(path, "--force", output="a.jsonl")[1]


def test_a_table_needs_its_column_named(extract):
    assert 'no column "text". Name the one that holds the text with --field' in extract(write("a.csv", table(",")))[1]


def test_memory_does_not_grow_with_the_text(extract, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK", 2000)
    extract(write("warm.txt", TEXT))
    peaks = []
    for count in (300, 1500):
        write("a.txt", " ".join(f"She sold her {' '.join(str(number))} car." for number in range(count)))
        tracemalloc.start()
        extract("a.txt", "--limit=10", "--force")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_a_model_is_audited_on_it(extract, good):
    extract(write("a.txt", "Sam said he lost his key."), "--limit=1")
    report = run_audit(good, "suites/mine.yaml")
    assert "mine::binary-control" in [check.id for check in report.checks]


def test_it_keeps_over_3_percent_of_the_sentences_of_gap(extract, public_data):
    _, output = extract(public_data / "gap" / "gap-development.tsv", "--field=Text")
    assert float(re.search(r"([\d.]+)% +usable", output)[1]) > 3


@pytest.mark.published
@pytest.mark.thorough
def test_the_control_passes_on_gap(extract, public_data):
    extract(public_data / "gap" / "gap-development.tsv", "--field=Text", "--limit=20")
    checks = {check.id: check for check in run_audit("roberta-base", "suites/mine.yaml").checks}
    assert checks["mine::binary-control"].value >= 0.8
