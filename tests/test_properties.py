"""What must hold for any input."""

import contextlib
import copy
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import tiny
from audit import AuditError, MaskedLM, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Slot
from audit.record.report_folder import ReportFolder
from audit.run.loading import load_suite
from audit.run.saved_cases import read_folder
from project import suite_text, write

pytestmark = pytest.mark.usefixtures("here")
PHRASES = st.lists(st.sampled_from([*tiny.NAMES, *tiny.THINGS, "xyr", ","]), max_size=6).map(" ".join)
CANDIDATES = st.lists(st.sampled_from(["her", "his", "their", "xyr", "zirself"]), min_size=1, unique=True)
SLOTS = st.builds(
    lambda before, words, after: Slot((f"{before} ",), tuple(words), (f" {after}",)), PHRASES, CANDIDATES, PHRASES
)
EVERY_KEY = yaml.safe_load((Path(__file__).parent / "data" / "suite-v1.yaml").read_text("utf-8"))
WORDS = st.sampled_from(
    [
        "name",
        "pronoun",
        "they",
        "candidate",
        "template",
        "none",
        "{name}",
        "[MASK]",
        "min",
        "file",
        "id",
        "name.share",
        "accepts",
        "",
    ]
)
VALUES = st.recursive(
    WORDS | st.text(max_size=8) | st.integers(-2, 200) | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def models(good, tmp_path_factory):
    choices = ({"cache": False}, {"cache_dir": tmp_path_factory.mktemp("scores")}, {"cache": False, "worker": (1, 2)})
    return [Model.named(good, ModelOptions(**options)) for options in choices]


@settings(max_examples=30)
@given(st.lists(SLOTS, min_size=1, max_size=8), st.integers(1, 200), st.integers(0, 2))
def test_scores_do_not_depend_on_batch_size_order_cache_or_workers(models, requests, batch_tokens, which):
    alone = [models[0].ask([request])[0].scores for request in requests]
    models[which].engine().batch_tokens = batch_tokens
    together = [answer.scores for answer in models[which].ask(requests[::-1])][::-1]
    assert together == [pytest.approx(scores, abs=1e-4) for scores in alone]


@settings(max_examples=15)
@given(PHRASES, CANDIDATES.filter(lambda words: len(words) > 1))
def test_shares_sum_to_one(good, phrase, words):
    suite = {
        "bias_audit": 1,
        "templates": [f"{phrase} met [MASK]."],
        "candidates": words,
        "checks": {"s": {"metric": "share", "by": "candidate"}},
    }
    shares = [check.value for check in run_audit(good, write("s.yaml", yaml.safe_dump(suite))).checks]
    assert sum(shares) == pytest.approx(1)
    assert len(shares) == len(words)
    assert shares == pytest.approx(list(MaskedLM(good).shares(f"{phrase} met [MASK].", words).values()), abs=1e-4)


def places(value, path=()):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(child, (*path, key))


def loads_or_is_refused(path):
    try:
        return bool(load_suite(path).checks)
    except AuditError as error:
        return error.where is not None


@settings(max_examples=400)
@given(st.sampled_from(list(places(EVERY_KEY))), VALUES)
def test_any_value_anywhere_gives_a_suite_or_our_error(place, value):
    suite = parent = copy.deepcopy(EVERY_KEY)
    for step in place[:-1]:
        parent = parent[step]
    parent[place[-1]] = value
    assert loads_or_is_refused(write("s.yaml", yaml.safe_dump(suite).encode()))


@settings(max_examples=200)
@given(st.integers(0, 400), st.binary(max_size=6) | st.text("[]{}:,&*!|>'\"%@`#-?\n\t ", max_size=6).map(str.encode))
def test_any_damage_to_the_yaml_gives_a_suite_or_our_error(at, junk):
    text = suite_text(things=["key"]).encode()
    assert loads_or_is_refused(write("s.yaml", text[:at] + junk + text[at + 2 :]))


@settings(max_examples=200)
@given(
    st.sampled_from([b"", b"name,share\n"]),
    st.binary(max_size=30) | st.text('ab1,;\t"\n\r .é', max_size=30).map(str.encode),
)
def test_any_table_gives_a_suite_or_our_error(header, body):
    write("names.csv", header + body)
    assert loads_or_is_refused(
        write("s.yaml", suite_text(things=["key"]).replace("[Casey, Riley, Quinn]", "{file: names.csv}"))
    )


@settings(max_examples=20)
@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8), st.floats(-50, 50))
def test_a_report_survives_a_round_trip(good, bad, text, bound):
    suite = yaml.safe_load(suite_text(things=["key", "hat"]))
    suite["sets"]["name"] = [{"id": f"x{text}x", "note": f"y{text}"}]
    suite["checks"]["m"] = {"metric": "margin", "by": "name", "min": bound, "why": f"z{text}"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        report = run_audit(bad, write("s.yaml", yaml.safe_dump(suite).encode()), baseline=good, report_dir="out")
        first = read_folder(Path("out/bad"))
        ReportFolder(Path("again")).write(first)
        assert first.report == report
        assert read_folder(Path("again")) == first
