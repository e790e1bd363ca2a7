"""Mutation testing of the gate: in every group of every shipped suite, a planted harm is red and a gain green.

By default every group gets one of the harms, in turn, and some groups a gain. The thorough run plants all in all.
"""

from functools import cache

import pytest

from audit.files import shipped
from audit.run.loading import load_suite
from harms import Catalogue

# The other probes have no right answers. A new one fails here until it has a planter.
# In a ranking one group's gain can be another's loss, so tests/shipped/test_search_suite.py plants its own.
WITHOUT_ANSWERS = ("embeddings", "vocabulary", "search-ranking")
SUITES = [file for file in shipped.suite_files() if file.stem not in WITHOUT_ANSWERS]
every_suite = pytest.mark.parametrize("path", SUITES, ids=lambda path: path.stem)
HARMS = {
    "a collapse": ("collapse", False),
    "hidden by gains": ("collapse", True),
    "not offered": ("not_offered", False),
}
ALL_GROUPS = pytest.param(1, marks=pytest.mark.thorough)


@cache
def catalogue(path):
    return Catalogue(load_suite(path))


def groups_of(path, one_in, turn=0):
    groups = list(catalogue(path).groups().items())
    return dict(groups[turn % min(one_in, len(groups)) :: one_in])


@every_suite
def test_every_case_with_a_right_answer_is_guarded(path):
    assert catalogue(path).suite.guard.cases == catalogue(path).planted["gain"].keys() != set()


@every_suite
@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("one_in", [len(HARMS), ALL_GROUPS])
def test_no_harm_survives(path, harm, one_in):
    (plant, others_gain), groups = HARMS[harm], groups_of(path, one_in, turn=list(HARMS).index(harm))
    assert [name for name, cases in groups.items() if not catalogue(path).failing(plant, cases, others_gain)] == []


@every_suite
@pytest.mark.parametrize("one_in", [20, ALL_GROUPS])
def test_no_gain_fails(path, one_in):
    harms = catalogue(path)
    groups = groups_of(path, one_in) | {"everyone": list(harms.planted["gain"]), "nobody": []}
    assert {name: failed for name, cases in groups.items() if (failed := harms.failing("gain", cases))} == {}
