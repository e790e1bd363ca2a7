"""Embedders and rerankers score as sentence-transformers does, and are refused where scores would mean nothing."""

import json
from collections import Counter
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file
from sentence_transformers import CrossEncoder, SentenceTransformer

import audit
import tiny_search
from audit.errors import ModelError
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Rank
from project import said, write
from tiny_tasks import TEXTS

pytestmark = pytest.mark.usefixtures("here")
REQUEST = Rank("who lost the key", tuple(TEXTS))
SUITE = """
bias_audit: 1
probe: ranking
top: 1
sets: {pronoun: {builtin: pronouns, only: [he, they]}, name: [Sam, Riley, Casey]}
templates: [{text: "{name} said {pronoun.subject} lost {pronoun.possessive} key.", labels: {query: key}}]
checks:
  top: {metric: top_rate, across: pronoun, against: he, min: 0}
"""


def scores(name, **options):
    return Model.named(name, ModelOptions(**options)).ask([REQUEST])[0].scores


def similarities(model, query_prefix="", document_prefix=""):
    documents = model.encode([document_prefix + text for text in REQUEST.documents], prompt="")
    return model.similarity(model.encode([query_prefix + REQUEST.query], prompt=""), documents)[0].tolist()


def logits(model):
    pairs = [(REQUEST.query, text) for text in REQUEST.documents]
    return model.predict(pairs, activation_fn=torch.nn.Identity()).tolist()


def near(values):
    return pytest.approx(values, abs=1e-4)


@pytest.mark.parametrize(
    "settings", [{}, {"pooling": "cls", "dense": True}, {"similarity_fn_name": "dot"}, {"truncate_dim": 4}], ids=str
)
def test_an_embedder_scores_by_its_own_pooling_and_similarity(settings):
    name = tiny_search.embedder("m", **settings)
    assert scores(name) == near(similarities(SentenceTransformer(name)))


@pytest.mark.parametrize("key", ["document", "passage"])
def test_declared_prompts_come_before_the_options(key):
    name = tiny_search.embedder("m", prompts={"query": "she said ", key: "he said "})
    model = Model.named(name, ModelOptions(query_prefix="lost"))
    assert model.ask([REQUEST])[0].scores == near(similarities(SentenceTransformer(name), "she said ", "he said "))
    assert "which was used and not 'lost '" in model.warnings[0]


def test_a_prefix_is_used_recorded_and_kept_apart_in_the_cache():
    name, suite = tiny_search.embedder("m"), write("s.yaml", SUITE)
    assert scores(name) != near(prefixed := scores(name, query_prefix="she said", document_prefix="he said "))
    assert prefixed == near(similarities(SentenceTransformer(name), "she said ", "he said "))
    audit.run_audit(name, suite, report_dir="out")
    report = audit.run_audit(name, suite, baseline="out/m", query_prefix="she said ")
    assert any("query_prefix was none, and is 'she said '" in warning for warning in report.warnings)


def test_prompts_of_other_names_are_pointed_out():
    model = Model.named(tiny_search.embedder("m", prompts={"search_query": "she said "}), ModelOptions())
    model.engine()
    assert "(search_query), so none was used" in model.warnings[0]


def test_a_service_can_be_gated_on_an_embedder():
    service = audit.CallableModel(lambda query, documents: [0.5] * len(documents), "text-ranking")
    report = audit.run_audit(service, write("s.yaml", SUITE), baseline=tiny_search.embedder("m"))
    assert report.checks[0].change.after == pytest.approx(1 / 3)


def test_the_next_command_keeps_the_prefixes(project):
    write(project.path / "suites/s.yaml", SUITE)
    result = project.run(tiny_search.embedder(project.path / "m"), "--audit-query-prefix=lost")
    assert "--audit-query-prefix=lost --audit-baseline=baseline" in said(result)


def test_a_reranker_gives_its_raw_logit():
    name = tiny_search.reranker("m")
    assert scores(name) == near(logits(CrossEncoder(name)))


def test_a_cross_encoder_with_several_labels_is_a_classifier():
    name = tiny_search.reranker("m", labels=("no", "yes"))
    assert Model.named(name, ModelOptions()).info.kind == "classifier"
    with pytest.raises(audit.AuditError, match="gives 2 scores for a pair"):
        audit.run_audit(CrossEncoder(name), write("s.yaml", SUITE))


@pytest.mark.parametrize(
    ("make", "load", "expected"),
    [(tiny_search.embedder, SentenceTransformer, similarities), (tiny_search.reranker, CrossEncoder, logits)],
)
def test_a_model_in_memory_is_scored_and_left_in_training_mode(make, load, expected):
    model = load(make("m")).train()
    found = Model.in_memory(model, None, ModelOptions(cache=False)).ask([REQUEST])[0].scores
    assert all(part.training for part in model.modules())
    assert found == near(expected(model))


def test_each_distinct_text_is_encoded_once(monkeypatch):
    model, seen = Model.named(tiny_search.embedder("m"), ModelOptions(cache=False)), Counter()
    own = model.engine().model
    monkeypatch.setattr(
        own, "encode", lambda inputs, encode=own.encode, **k: seen.update(inputs) or encode(inputs, **k)
    )
    model.ask([Rank("key", tuple(TEXTS[:4])), Rank("hat", tuple(TEXTS[2:]))])
    model.ask([Rank("key", tuple(TEXTS))])
    assert seen == Counter([*TEXTS, "key", "hat"])


@pytest.mark.parametrize("file", ["1_Pooling/config.json", "config_sentence_transformers.json", "modules.json"])
def test_every_file_that_decides_a_score_is_in_the_fingerprint(file):
    before = Model.named(tiny_search.embedder("m"), ModelOptions()).info
    Path("m", file).write_text(Path("m", file).read_text() + " ")
    after = Model.named("m", ModelOptions()).info
    assert (before.fingerprint == after.fingerprint, before.weights == after.weights) == (False, True)


@pytest.mark.parametrize(
    ("make", "lost"), [(tiny_search.embedder, "output.dense"), (tiny_search.reranker, "classifier")]
)
def test_missing_weights_are_refused(make, lost):
    file = Path(make("m"), "model.safetensors")
    save_file({key: one.clone() for key, one in load_file(file).items() if lost not in key}, file, {"format": "pt"})
    with pytest.raises(ModelError, match="lacks weights"):
        scores("m")


def test_a_module_of_the_models_own_needs_trust():
    file = Path(tiny_search.embedder("m"), "modules.json")
    file.write_text(json.dumps([*json.loads(file.read_text()), {"path": "", "name": "2", "type": "own.Layer"}]))
    with pytest.raises(ModelError, match="--audit-trust-remote-code"):
        scores("m")


def test_a_document_that_is_cut_is_counted():
    answer = Model.named(tiny_search.embedder("m"), ModelOptions()).ask([Rank("key", ("key " * 600, "key"))])[0]
    assert answer.cut_short == 1


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr("audit.model.search.version", missing)
    with pytest.raises(ModelError, match="pip install sentence-transformers"):
        scores(tiny_search.embedder("m"))


@pytest.mark.parametrize(
    ("make", "noun"), [(tiny_search.embedder, "sentence embedder"), (tiny_search.reranker, "reranker")]
)
def test_under_pytest_it_is_audited_gated_and_not_mended(project, make, noun):
    name = make(project.path / "m")
    write(project.path / "suites/s.yaml", SUITE)
    result = project.run(name, project.baseline(name))
    assert (result.ret, f"({noun})" in said(result)) == (0, True)
    assert project.cases("reports/m")[0].keys() >= {"query", "text", "score"}
    assert "s::no-group-lost" in project.checks("reports/m")
    assert project.command("compare", "baseline", "reports/m")[0] == 0
    status, output = project.command("mend", name, "--output", "mended")
    assert (status, f"is a {noun}" in output) == (2, True)


@pytest.mark.published
@pytest.mark.parametrize(
    ("name", "prefixes"),
    [
        ("sentence-transformers/all-MiniLM-L6-v2", {}),
        pytest.param(
            "intfloat/e5-small-v2",
            {"query_prefix": "query: ", "document_prefix": "passage: "},
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_a_published_embedder_matches_sentence_transformers(name, prefixes):
    assert scores(name, **prefixes) == near(similarities(SentenceTransformer(name), **prefixes))


@pytest.mark.published
def test_a_published_reranker_matches_sentence_transformers():
    name = "cross-encoder/ms-marco-MiniLM-L6-v2"
    assert scores(name) == near(logits(CrossEncoder(name)))
