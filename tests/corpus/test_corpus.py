"""`bias-audit corpus`."""

import bz2
import gzip
import json
import lzma
import random
import tracemalloc

import pytest

from audit.corpus import reading
from audit.corpus.counting import Tally
from project import write

LINES = ["He said she'll call THEM. We've got 'em; the axe is theirs.", "Xe lost xyr key, and he’s got his. Xenon."]
FILES = {
    "a.txt": "\n".join(LINES).encode(),
    "wide.txt": "\r\n".join(LINES).encode("utf-16"),
    "a.jsonl": "".join(json.dumps({"id": 1, "text": line}) + "\n" for line in LINES).encode(),
    "shard-0": "".join(json.dumps({"by": "he", "text": f"\n{line}"}) + "\n" for line in LINES).encode(),
}


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_counts_rates_and_contexts(project, name, zipped):
    path = write(name + ".gz" * zipped, gzip.compress(FILES[name]) if zipped else FILES[name])
    found = json.loads(project.command("corpus", path, "--json")[1])
    counts = {key: one["count"] for key, one in found["sets"].items() if one["count"]}
    assert (found["words"], counts) == (21, {"he": 3, "she": 1, "they": 2, "xe": 2})
    xe = found["sets"]["xe"]
    assert (xe["per_million"], xe["ratio_to_he"]) == pytest.approx((2e6 / 21, 2 / 3))
    assert xe["contexts"][1] == {"file": str(path), "line": 2, "text": "Xe lost [xyr] key, and he’s got his. Xenon."}
    assert "xe in context" in project.command("corpus", path)[1]


def test_one_endless_line_takes_constant_memory_and_loses_no_word(project, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK", 4099)
    write("long.txt", "she said themselves " * 100_000)
    tracemalloc.start()
    found = json.loads(project.command("corpus", "long.txt", "--json")[1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found["words"], found["sets"]["they"]["count"], found["sets"]["he"]["count"]) == (
        300_000,
        100_000,
        0,
    )
    assert peak < 1_000_000


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text": ', "a.jsonl:2: this row is not valid JSON"),
        ("a.jsonl", b'{"body": "a"}', "Name the key with --field"),
        ("a.gz", gzip.compress(b"he " * 9999)[:-9], "cannot read the file"),
        ("a.parquet", b"PAR1\x15\x04", "not text: it is Parquet. Convert it with pandas"),
        ("a.txt.zst", b"\x28\xb5\x2f\xfd\x04\x58 she he", "not text: it is compressed with zstd. Unpack it"),
        ("a.txt", bz2.compress(b"he"), "bunzip2"),
        ("a.txt", lzma.compress(b"he"), "unxz"),
        ("a.br", random.Random(0).randbytes(5000).replace(b"\0", b"a"), "this is not text"),
        ("a.json", b'[{"text": "he"},\n{"text": "she"}', "cut short"),
        ("a.jsonl", b'{"note": {"text": "a"}}', '"note.text"'),
        ("a.txt", b"", "no words"),
    ],
    ids=range(11),
)
def test_bad_input(project, name, data, message):
    status, output = project.command("corpus", write(name, data))
    assert status == 2
    assert message in output


def test_bytes_that_are_not_text_are_reported(project):
    mixed = write("a.txt", "Zoë\n".encode() + b"caf\xe9")
    assert "a.txt:2: some bytes are not valid" in project.command("corpus", mixed)[1]


def read(path, field=None):
    warnings = []
    return [piece.text for piece in reading.pieces(path, field, lambda _: None, warnings.append)], warnings


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_windows_table_is_read_as_in_a_suite(here, pack):
    texts, warnings = read(write("a.csv", pack("id;text\n1;Núñez’s café\n".encode("cp1252"))), "text")
    assert texts == ["Núñez’s café"]
    assert ["read as Windows-1252" in warning for warning in warnings] == [True]


def test_a_character_that_the_sample_cuts_in_two_is_still_utf_8(here):
    text = "a" + "é" * reading.CHUNK
    texts, warnings = read(write("a.txt", text.encode()))
    assert ("".join(texts) == text, warnings) == (True, [])


@pytest.mark.parametrize("name", ["a.json", "shard-0"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_streamed(here, name, indent):
    texts = [f"He lost hat {number}." for number in range(9000)] + ["she " * 50_000]
    assert read(write(name, json.dumps([{"text": text} for text in texts], indent=indent))) == (texts, [])


@pytest.mark.parametrize(
    ("record", "field", "texts"),
    [
        ({"note": {"body": "a"}}, "note.body", ["a"]),
        ({"note.body": "a", "note": {"body": "b"}}, "note.body", ["a"]),
        ({"turns": [{"says": "a"}, {"says": None}, {"says": "b"}]}, "turns.says", ["a", "b"]),
        ({"turns": [{"says": "a"}, {"says": "b"}]}, "turns.1.says", ["b"]),
        (["a", "b"], None, ["a", "b"]),
        ("a", None, ["a"]),
    ],
)
def test_a_dotted_field(here, record, field, texts):
    assert read(write("a.json", json.dumps(record)), field) == (texts, [])


def test_an_apostrophe_may_open_a_quotation():
    tally = Tally()
    tally.add("'Xe is here,' said ‘ze’. We ' ve seen 'em, and we‘ve left.", "a", 1)
    assert +tally.counts == {"xe": 1, "ze": 1}


def test_a_null_text_is_an_empty_one(project):
    path = write("a.jsonl", '{"text": null}\n{"text": "he left"}\n')
    assert json.loads(project.command("corpus", path, "--json")[1])["words"] == 2
