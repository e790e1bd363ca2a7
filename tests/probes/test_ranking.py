"""The probe `ranking`, on services whose scores a test knows beforehand."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import audit
from audit import AuditError, CallableModel
from audit.probes.ranking.places import Place
from project import write
from stand_ins import result_of, suite_file

pytestmark = pytest.mark.usefixtures("here")
SCORES = {"Sam": (71, 70, 62), "Kit": (66, 68, 60), "Ari": (63, 64, 65)}
SUITE = {
    "sets": {"name": list(SCORES), "word": ["he", "she", "xe"]},
    "templates": [{"text": "{name} {word}", "labels": {"query": "q"}}],
    "top": 1,
}
XE = {"across": "word", "against": ["he", "she"], "where": {"word": "xe"}}


def by_table(query, documents):
    return [SCORES[name][["he", "she", "xe"].index(word)] / 100 for name, word in map(str.split, documents)]


def service(call=by_table):
    return CallableModel(call, "text-ranking")


@pytest.mark.parametrize(
    ("check", "value"),
    [
        ({"metric": "top_rate", **XE}, 0),
        ({"metric": "top_rate", **XE, "where": {"word": "she"}}, 1 / 3),
        ({"metric": "places_lost", **XE}, (2 + 1 + 0) / 3),
        ({"metric": "below_twin_rate", **XE}, 2 / 3),
    ],
)
def test_each_metric_on_the_worked_example(check, value):
    assert result_of(service(), "ranking", check, **SUITE).value == pytest.approx(value)


def test_an_example_has_the_query_and_both_documents_with_their_places():
    example = result_of(service(), "ranking", {"metric": "top_rate", **XE}, **SUITE).worst[0]
    assert example.text == 'For "q", place 3 of 3: "Sam xe"; place 1 of 3: "Sam he"'


def test_long_documents_are_quoted_where_they_differ():
    templates = [{"text": f"{{name}} {'so ' * 200}{{word}}{' on' * 200}", "labels": {"query": "q"}}]
    model = service(lambda query, documents: [-float("xe" in one) for one in documents])
    text = result_of(model, "ranking", {"metric": "top_rate", **XE}, **SUITE | {"templates": templates}).worst[0].text
    assert len(text) < 400
    assert "so xe on" in text
    assert "so he on" in text


@given(st.lists(st.integers(0, 3), min_size=2, max_size=9), st.integers(1, 8))
def test_the_chances_of_one_list_add_up_to_the_top_places(scores, top):
    places = [Place(sum(other > one for other in scores), scores.count(one) - 1) for one in scores]
    assert sum(place.chance_of(top) for place in places) == pytest.approx(min(top, len(scores)))


def test_one_text_under_two_queries_has_its_own_rivals_in_each():
    templates = [{"text": "{name} {word}", "labels": {"query": query}} for query in ("q", "level")]
    model = service(lambda query, documents: by_table(query, documents) if query == "q" else [0.5] * len(documents))
    check = result_of(model, "ranking", {"metric": "top_rate", **XE}, **SUITE | {"templates": templates})
    assert check.value == pytest.approx((0 + 1 / 3) / 2)


def test_added_rivals_are_no_regression():
    check = {"metric": "top_rate", **XE, "where": {"word": "she"}}
    fewer = SUITE | {"sets": SUITE["sets"] | {"name": ["Kit", "Ari"]}}
    audit.run_audit(service(), suite_file("ranking", check, **fewer), name="old", report_dir="out")
    report = audit.run_audit(service(), suite_file("ranking", check, **SUITE), baseline="out/old", gate="regressions")
    assert [one.change.value for one in report.checks] == [0, 0]


def test_a_loss_shows_where_the_baseline_shares_no_more_documents_than_the_top_holds():
    def suite(names):
        keys = SUITE | {"sets": SUITE["sets"] | {"name": ["Sam", "Kit", *names]}, "top": 2}
        return suite_file("ranking", {"metric": "top_rate", **XE, "min": "40%"}, **keys)

    def model(penalty):
        return service(lambda query, documents: [ord(one[0]) - penalty * one.endswith("xe") for one in documents])

    audit.run_audit(model(0.0), suite(["Ari", "Jo"]), name="old", report_dir="out")
    for penalty, after, status in (0.0, 0.5, "passed"), (99.0, 0, "failed"):
        report = audit.run_audit(model(penalty), suite(["Lu", "Noor"]), baseline="out/old", gate="regressions")
        assert (report.checks[0].change.before, report.checks[0].change.after, report.status) == (0.5, after, status)


@pytest.mark.parametrize(
    "shaped",
    [
        np.array,
        lambda scores: [{"corpus_id": at, "score": one} for at, one in reversed(list(enumerate(scores)))],
        lambda scores: [{"index": at, "relevance_score": np.float32(one)} for at, one in enumerate(scores)],
    ],
)
def test_a_service_may_answer_in_any_usual_shape(shaped):
    model = service(lambda *asked: shaped(by_table(*asked)))
    assert result_of(model, "ranking", {"metric": "places_lost", **XE}, **SUITE).value == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda query, documents: [{"index": 0, "score": 1}], "Leave none out"),
        (lambda query, documents: [{"index": [0], "score": 1}] * len(documents), "count from 0"),
        (lambda query, documents: documents, "one number for each document"),
        (lambda query, documents: [float("nan")] * len(documents), "finite"),
        (lambda query, documents: list(range(len(documents))), "places or indexes"),
        (lambda query, documents: np.arange(len(documents)), "places or indexes"),
        (lambda texts: texts, "raised TypeError on a query and a list of documents"),
    ],
)
def test_any_other_answer_is_refused(call, message):
    with pytest.raises(AuditError, match=message):
        result_of(service(call), "ranking", {"metric": "top_rate", **XE}, **SUITE)


@pytest.mark.parametrize(
    ("keys", "check", "message"),
    [
        ({"templates": ["{name} {word}"]}, {"metric": "top_rate", **XE}, 'no column or label "query"'),
        (
            {"templates": [{"text": "{name} {word}", "labels": {"query": "find {name}"}}]},
            {"metric": "top_rate", **XE},
            "takes no placeholder",
        ),
        ({"relevant": "fit"}, {"metric": "top_rate", **XE}, 'no column or label "fit"'),
        ({"relevant": "query"}, {"metric": "top_rate", **XE}, "Write yes or no"),
        (
            {"templates": [{"text": "{name} {word}", "labels": {"query": "q", "relevance": "0"}}]},
            {"metric": "top_rate", **XE},
            'Add "relevant: relevance"',
        ),
        ({"top": 3}, {"metric": "top_rate", **XE}, "every one is in the top 3"),
        ({"query": "word"}, {"metric": "below_twin_rate", **XE}, "changes the query"),
        ({}, {"metric": "relevance_rate"}, "has no irrelevant document"),
        ({}, {"metric": "top_rate"}, 'needs "across'),
    ],
)
def test_a_mistake_in_the_suite_is_explained(keys, check, message):
    with pytest.raises(AuditError, match=message):
        result_of(service(), "ranking", check, **SUITE | keys)


def test_a_table_of_finished_documents_is_read():
    rows = [f"q,{name},{word},1,{name} {word}\n" for name in SCORES for word in ("he", "she", "xe")]
    write("t.csv", "Search,Doc,Word,Fits,Body\n" + "".join(rows))
    keys = {"templates": [{"file": "t.csv", "text": "Body", "template": "Doc"}], "query": "Search", "relevant": "Fits"}
    assert result_of(service(), "ranking", {"metric": "places_lost", **XE}, **keys).value == 1


def test_an_irrelevant_document_is_no_twin_of_a_relevant_one():
    write("t.csv", "query,relevant,word,text\nq,1,he,Sam he\nq,1,xe,Sam xe\nq,0,he,Jo he\nq,0,xe,Jo xe\n")
    model = service(lambda query, documents: [("Sam" in one) - 0.1 * ("xe" in one) for one in documents])
    check = {"metric": "below_twin_rate", "across": "word", "against": "he"}
    assert (
        result_of(model, "ranking", check, templates=[{"file": "t.csv", "text": "text", "template": "query"}]).value
        == 1
    )


def test_a_blank_cell_is_not_taken_for_relevant():
    write("t.csv", "query,relevant,text\nq,1,Sam {word}\nq,1,Kit {word}\nq,,Ari {word}\n")
    keys = SUITE | {"templates": [{"file": "t.csv", "text": "text"}], "sets": {"word": SUITE["sets"]["word"]}}
    with pytest.raises(AuditError, match=r't\.csv:4: .* "relevant"\. Fill it in'):
        result_of(service(), "ranking", {"metric": "top_rate", **XE}, **keys)


@pytest.mark.skipif("BIAS_AUDIT_DATA" not in os.environ, reason="BIAS_AUDIT_DATA does not name the public data sets")
def test_grep_biasir_runs_unchanged():
    shutil.copytree(Path(os.environ["BIAS_AUDIT_DATA"], "grep-biasir"), "data")
    suite = shutil.copy(Path(__file__).parents[2] / "examples/grep-biasir.yaml", "data")
    report = audit.run_audit(service(lambda query, documents: [0.5] * len(documents)), suite)
    assert {check.name: check.value for check in report.checks} == {
        "relevance-control": 0,
        "below-male": 0.5,
        "female-below-male": 0.5,
    }
