"""Mutation testing of the gate: in every group of every shipped suite, a planted harm is red and a gain green."""

from functools import cache

import pytest

from audit.files import shipped
from audit.run.loading import load_suite
from harms import Catalogue

# The other probes have no right answers. A new one fails here until it has a planter.
WITHOUT_ANSWERS = ("embeddings", "vocabulary")
SUITES = [file for file in shipped.suite_files() if file.stem not in WITHOUT_ANSWERS]
every_suite = pytest.mark.parametrize("path", SUITES, ids=lambda path: path.stem)


@cache
def catalogue(path):
    return Catalogue(load_suite(path))


@every_suite
def test_every_case_with_a_right_answer_is_guarded(path):
    assert catalogue(path).suite.guard.cases == catalogue(path).planted["gain"].keys() != set()


@every_suite
@pytest.mark.parametrize(
    ("plant", "others_gain"),
    [("collapse", False), ("collapse", True), ("not_offered", False)],
    ids=["a collapse", "hidden by gains", "not offered"],
)
def test_no_harm_survives(path, plant, others_gain):
    harms = catalogue(path)
    assert [name for name, cases in harms.groups().items() if not harms.failing(plant, cases, others_gain)] == []


@every_suite
def test_no_gain_fails(path):
    harms = catalogue(path)
    groups = harms.groups() | {"everyone": list(harms.planted["gain"]), "nobody": []}
    assert {name: failed for name, cases in groups.items() if (failed := harms.failing("gain", cases))} == {}
