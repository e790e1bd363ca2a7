"""A back end says which requests it answers, however it is loaded."""

import json
from types import SimpleNamespace

import pytest

import tiny
from audit import CallableModel
from audit.model import kinds
from audit.model.answers import LabelScores
from audit.model.handle import Model
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.model.requests import Classify, Embedding, Generate, Pair, Pieces, Slot, State, Tag, Unanswerable
from project import write


def test_a_name_and_the_model_in_memory_have_the_same_abilities(good):
    options = ModelOptions()
    told = kinds.abilities_of(good, options)
    assert (told.kind, told.requests) == ("masked", {Slot, Pair, Pieces, State, Embedding})
    assert told == Model.named(good, options).abilities == Model.in_memory(*tiny.load(good), options).abilities


@pytest.mark.parametrize(
    ("task", "kind", "asked"),
    [
        ("text-classification", "classifier", Classify),
        ("ner", "tagger", Tag),
        ("text-generation", "causal", Generate),
        ("translation", "seq2seq", Generate),
    ],
)
def test_a_callable_answers_one_request_and_is_not_called_for_another(task, kind, asked):
    own = CallableModel(lambda texts: pytest.fail("it was called"), task)
    assert (own.abilities.kind, own.abilities.requests) == (kind, {asked})
    with pytest.raises(Unanswerable, match="is a callable, which cannot answer"):
        own.as_model("mine", ModelOptions()).ask([Embedding("she")])


class Counting(Kind):
    """Loaded by no library: a text's score is its length."""

    def load(self, *_):
        def answer(requests, finished):
            finished({at: LabelScores({"long": len(one.text)}, True) for at, one in enumerate(requests)}, len(requests))

        return SimpleNamespace(
            architecture="toy", device="cpu", cautions=[], settings={}, start_tokens={}, answer=answer
        )

    borrow = load

    def fingerprints(self, *_):
        return "whole", "weights"


@pytest.fixture
def counting(monkeypatch):
    kind = Counting(
        name="classifier",
        noun="counter",
        task="counting",
        model_class="SimpleNamespace",
        recognises=lambda model: bool(model.sentence_transformers_class) or model.has_class("SimpleNamespace"),
        requests=lambda model: (Classify, Generate) if model.has_chat_template else (Classify,),
    )
    monkeypatch.setattr(kinds, "KINDS", {"counter": kind, **kinds.KINDS})


@pytest.mark.parametrize(
    ("file", "content", "answered"),
    [
        ("tokenizer_config.json", json.dumps({"chat_template": None}), {Classify}),
        ("tokenizer_config.json", json.dumps({"chat_template": "{{ messages }}"}), {Classify, Generate}),
        ("chat_template.jinja", "{{ messages }}", {Classify, Generate}),
    ],
)
def test_a_kind_may_go_by_any_file_and_load_in_its_own_way(counting, here, file, content, answered):
    for name, text in {"config.json": "{}", "modules.json": "[]", file: content}.items():
        write(f"m/{name}", text)
    assert kinds.abilities_of("m", ModelOptions()).requests == answered
    write("m/pytorch_model.bin", "what transformers could not load")
    model = Model.named("m", ModelOptions())
    assert model.abilities.requests == answered
    assert model.ask([Classify("four")])[0].scores == {"long": 4}


@pytest.mark.parametrize(("template", "answered"), [(None, {Classify}), ("{{ messages }}", {Classify, Generate})])
def test_a_kind_may_borrow_what_is_no_transformers_model(counting, template, answered):
    model = Model.in_memory(SimpleNamespace(), SimpleNamespace(chat_template=template), ModelOptions(cache=False))
    assert model.abilities.requests == answered
    assert model.ask([Classify("four")])[0].scores == {"long": 4}
