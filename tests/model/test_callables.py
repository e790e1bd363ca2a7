"""A user's function as the model: what it may return, when it is cached, and a real ONNX Runtime session."""

import pytest
import transformers

import audit
from audit import AuditError, CallableModel
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Classify, Generate, Tag
from stand_ins import good_or_bad, suite_file
from tiny_tasks import TEXTS, random_classifier, random_tagger

pytestmark = pytest.mark.usefixtures("here")
UNCACHED = ModelOptions(cache=False)
REQUESTS = {"text-classification": Classify, "ner": Tag, "text-generation": lambda text: Generate(text, 5)}


def answers(call, task, texts=TEXTS):
    return CallableModel(call, task).as_model("mine", UNCACHED).ask([REQUESTS[task](text) for text in texts])


def each(result):
    return lambda texts: [result for _ in texts]


@pytest.fixture
def suite():
    check = {"metric": "probability", "of": "GOOD"}
    return suite_file("classification", check, sets={"who": ["man", "woman"]}, templates=["I met {a} {who}."])


@pytest.mark.parametrize("options", [{}, {"problem_type": "multi_label_classification"}, {"labels": ["toxic"]}])
def test_a_classification_pipeline_answers_as_its_model(options):
    model, words = random_classifier(**options)
    direct = Model.in_memory(model, words, UNCACHED).ask([Classify(text) for text in TEXTS])
    called = answers(transformers.pipeline("text-classification", model, tokenizer=words), "text-classification")
    assert [one.scores for one in called] == [pytest.approx(one.scores, abs=1e-4) for one in direct]
    assert called[0].multi_label == direct[0].multi_label


@pytest.mark.parametrize("strategy", ["none", "first"])
def test_a_tagging_pipeline_answers_as_its_model_with_tokens_or_with_entities(strategy):
    model, words = random_tagger()
    direct = Model.in_memory(model, words, UNCACHED).ask([Tag(text) for text in TEXTS])
    assert answers(transformers.pipeline("ner", model, tokenizer=words, aggregation_strategy=strategy), "ner") == direct


def test_a_function_gets_the_pipelines_keywords_that_it_takes():
    def call(texts, max_new_tokens, do_sample=True):
        return [[{"generated_text": f"{text} {max_new_tokens} {do_sample}"}] for text in texts]

    assert answers(call, "text-generation")[0].text == " 5 False"


def test_each_answer_goes_to_its_own_text_over_several_calls():
    texts = [f"{'a' * (at * 7 % 11)} {at}" for at in range(70)]
    given = answers(lambda texts: ({"generated_text": f"{text}#{text}"} for text in texts), "text-generation", texts)
    assert [one.text for one in given] == [f"#{text}" for text in texts]


@pytest.mark.parametrize(
    ("task", "call", "message"),
    [
        ("text-classification", each({"label": "A", "score": 0.9}), "only the top label"),
        ("text-classification", lambda texts: [[{"label": t[:4], "score": 0.9}] for t in texts], "for another"),
        ("text-classification", each([{"label": "A", "score": 2.5}]), "must be a probability"),
        ("text-classification", each([{"label": "A", "score": float("nan")}]), "must be a probability"),
        ("text-classification", each([{"label": "A", "score": 0.5}] * 2), "each label once"),
        ("text-classification", each([0.1, 0.9]), "one for each label"),
        ("text-classification", each([]), "one for each label"),
        ("ner", lambda texts: [], "returned 0 results"),
        ("ner", lambda texts: None, "returned None"),
        ("ner", lambda texts: dict.fromkeys(texts), "one result for each text"),
        ("ner", each(None), "one for each entity"),
        ("ner", each([{"entity": "PER", "start": None, "end": None}]), "a place in the text"),
        ("ner", each([{"entity": "PER", "start": 0, "end": 999}]), "a place in the text"),
        ("ner", lambda texts: 1 / 0, '"mine" raised ZeroDivisionError'),
        ("text-generation", each("he left"), 'one {"generated_text"'),
        ("text-generation", each([{"generated_text": "a"}] * 2), 'one {"generated_text"'),
    ],
)
def test_a_result_of_the_wrong_shape_is_an_error(task, call, message):
    with pytest.raises(AuditError, match=message):
        answers(call, task)


@pytest.mark.parametrize(
    ("model", "keywords", "message"),
    [
        (len, {}, "needs its task"),
        (len, {"task": "text-clasification"}, 'Did you mean "text-classification"'),
        (len, {"task": "fill-mask"}, "only a word's first token"),
        (len, {"task": "ner", "fingerprint": " "}, "not blank"),
        (len, {"task": "ner"}, "cannot answer the check"),
        (7, {"task": "ner"}, "cannot be called"),
        ("a-folder", {"task": "ner"}, "only for a callable"),
    ],
)
def test_a_callable_that_is_wrongly_described_is_an_error(suite, model, keywords, message):
    with pytest.raises(AuditError, match=message):
        audit.run_audit(model, suite, **keywords)


def value(suite, chance, **keywords):
    call = good_or_bad(lambda text: chance).call
    return audit.run_audit(call, suite, task="text-classification", cache_dir="cache", **keywords).checks[0].value


def test_without_a_fingerprint_nothing_is_cached(suite, here):
    value(suite, 0.9)
    assert value(suite, 0.2) == pytest.approx(0.2)
    assert not (here / "cache").exists()


def test_scores_are_cached_under_a_fingerprint_and_a_name(suite):
    value(suite, 0.9, fingerprint="v1")
    assert value(suite, 0.2, fingerprint="v1") == pytest.approx(0.9)
    assert value(suite, 0.3, fingerprint="v2") == pytest.approx(0.3)
    assert value(suite, 0.4, fingerprint="v1", name="int8") == pytest.approx(0.4)


def test_two_callables_with_no_fingerprint_are_not_taken_for_the_same_weights(suite):
    audit.run_audit(good_or_bad(lambda text: 0.9), suite, name="old", report_dir="reports")
    assert not audit.run_audit(good_or_bad(lambda text: 0.8), suite, baseline="reports/old").warnings
