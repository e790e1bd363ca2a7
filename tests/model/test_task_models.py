"""Classifiers, taggers and generators give what transformers' own pipelines and `generate` give."""

import math

import peft
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import tiny
from audit.errors import ModelError
from audit.model.handle import Model
from audit.model.kinds import abilities_of
from audit.model.load_options import ModelOptions
from audit.model.requests import Classify, Generate, Tag, Unanswerable
from audit.model.tagger.schemes import entities_of
from tiny_tasks import TEXTS, labelled, random_classifier, random_tagger, random_translator, shaken


def held(model, words, **options):
    return Model.in_memory(model, words, ModelOptions(cache=False, **options))


def require_pipeline_labels(ours, pipeline, texts):
    for answer, result in zip(ours.ask([Classify(text) for text in texts]), pipeline(texts, top_k=None), strict=True):
        expected = {one["label"]: math.log(one["score"]) for one in result}
        assert answer.scores == pytest.approx(expected, abs=1e-3)


def require_pipeline_entities(ours, pipeline, texts):
    results = pipeline(texts, aggregation_strategy="first")
    expected = [[(one["start"], one["end"], one["entity_group"]) for one in result] for result in results]
    assert any(expected)
    assert [answer.entities for answer in ours.ask([Tag(text) for text in texts])] == expected


def generated_alone(model, words, text, limit):
    inputs = words(text, return_tensors="pt", return_token_type_ids=False)
    ids = model.generate(**inputs, max_new_tokens=limit, do_sample=False, num_beams=1)[0]
    new = ids if model.config.is_encoder_decoder else ids[inputs["input_ids"].shape[1] :]
    return words.decode(new, skip_special_tokens=True, clean_up_tokenization_spaces=False)


@pytest.mark.parametrize(
    ("options", "multi_label"),
    [({}, False), ({"problem_type": "multi_label_classification"}, True), ({"labels": ["toxic"]}, True)],
    ids=["one of several", "multi-label", "a single output"],
)
def test_a_classifiers_scores_are_the_pipelines(options, multi_label):
    model, words = random_classifier(**options)
    require_pipeline_labels(
        held(model, words), transformers.pipeline("text-classification", model, tokenizer=words), TEXTS
    )
    assert held(model, words).ask([Classify("Sam left.")])[0].multi_label is multi_label


def test_a_classifier_with_no_padding_token_runs_in_batches_and_is_left_as_it_was():
    words = tiny.tokenizer()
    config = transformers.GPT2Config(vocab_size=len(words), n_embd=16, n_layer=1, n_head=2, **labelled(["no", "yes"]))
    model = shaken(transformers.GPT2ForSequenceClassification(config))
    words.model_input_names = ["input_ids", "attention_mask"]
    require_pipeline_labels(
        held(model, words), transformers.pipeline("text-classification", model, tokenizer=words), TEXTS
    )
    assert model.config.pad_token_id is None


def test_a_summary_token_keeps_its_own_type(tmp_path):
    vocabulary = tiny.tokenizer().get_vocab()
    (tmp_path / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)), "utf-8")
    words = transformers.AutoTokenizer.from_pretrained(
        tmp_path,
        config=transformers.FunnelConfig(),
        **{f"{mark}_token": f"[{mark.upper()}]" for mark in ("unk", "sep", "pad", "cls", "mask")},
        bos_token="[CLS]",
        eos_token="[SEP]",
    )
    shape = {"block_sizes": [1, 1], "d_model": 16, "n_head": 2, "d_head": 8, "d_inner": 16}
    config = transformers.FunnelConfig(vocab_size=len(words), **shape, **labelled(["no", "yes"]))
    model = shaken(transformers.FunnelForSequenceClassification(config))
    words.model_input_names = ["input_ids", "token_type_ids", "attention_mask"]
    assert words("a")["token_type_ids"][0] == 2
    require_pipeline_labels(
        held(model, words), transformers.pipeline("text-classification", model, tokenizer=words), TEXTS
    )


def test_a_taggers_entities_are_the_pipelines():
    model, words = random_tagger()
    require_pipeline_entities(held(model, words), transformers.pipeline("ner", model, tokenizer=words), TEXTS)


def test_a_translation_in_a_batch_is_that_of_generate_alone():
    model, words = random_translator()
    expected = [generated_alone(model, words, text, 6) for text in TEXTS]
    assert len(set(expected)) > 1
    assert [answer.text for answer in held(model, words).ask([Generate(text, 6) for text in TEXTS])] == expected


def test_a_continuation_in_a_batch_is_the_pipelines(causal):
    prompts = [f"{name} said {forms[0]} lost" for name in ("Sam", "Riley") for forms in tiny.FORMS.values()]
    pipeline = transformers.pipeline("text-generation", causal)
    results = pipeline(prompts, max_new_tokens=5, do_sample=False, return_full_text=False)
    answers = Model.named(causal, ModelOptions()).ask([Generate(prompt, 5) for prompt in prompts])
    assert [answer.text for answer in answers] == [result[0]["generated_text"] for result in results]


def test_a_prompt_that_leaves_no_room_for_the_output_is_refused(causal):
    with pytest.raises(Unanswerable, match="the model takes"):
        Model.named(causal, ModelOptions()).ask([Generate("Sam said", 5000)])


def test_a_classifier_whose_head_is_in_an_adapter_is_audited_in_memory(good):
    base = transformers.AutoModelForSequenceClassification.from_pretrained(good)
    model = peft.get_peft_model(base, peft.LoraConfig(task_type="SEQ_CLS")).eval()
    with pytest.raises(ModelError, match="is untrained"):
        held(model, tiny.tokenizer()).ask([Classify(TEXTS[0])])
    base.classifier.modules_to_save["default"].bias.data += torch.tensor([0.0, 30.0])
    assert held(model, tiny.tokenizer()).ask([Classify(TEXTS[0])])[0].scores["LABEL_0"] < -20


def test_generation_is_greedy_whatever_the_models_own_settings():
    model, words = random_translator()
    expected = generated_alone(model, words, TEXTS[0], 6)
    model.generation_config.update(do_sample=True, temperature=50.0, num_beams=3, num_return_sequences=2)
    assert held(model, words).ask([Generate(TEXTS[0], 6)])[0].text == expected


def test_an_output_is_cut_off_only_where_the_limit_may_have_split_a_word():
    model, words = random_translator()

    def writing_only(token):
        model.generation_config.sequence_bias = [[[token], 1000.0]]
        return held(model, words).ask([Generate(TEXTS[0], 2)])[0]

    piece = next(number for token, number in sorted(words.get_vocab().items()) if token.startswith("##"))
    assert writing_only(piece).cut_off
    whole = writing_only(words.convert_tokens_to_ids("him"))
    assert (whole.text, whole.cut_off) == ("him him", False)
    assert not writing_only(words.sep_token_id).cut_off
    model.generation_config.forced_eos_token_id = words.sep_token_id
    assert writing_only(piece).cut_off


def test_a_changed_generation_config_is_another_model(tmp_path):
    model, words = random_translator()
    before = held(model, words).info, Model.named(tiny.save(tmp_path, model, words), ModelOptions()).info
    model.generation_config.repetition_penalty = 2.0
    after = held(model, words).info, Model.named(tiny.save(tmp_path, model, words), ModelOptions()).info
    assert before[0].fingerprint != after[0].fingerprint
    assert before[1].fingerprint != after[1].fingerprint


@pytest.mark.parametrize(
    ("make", "kind"), [(random_classifier, "classifier"), (random_tagger, "tagger"), (random_translator, "seq2seq")]
)
def test_the_kind_is_read_from_the_config(make, kind, tmp_path):
    assert abilities_of(tiny.save(tmp_path, *make()), ModelOptions()).kind == kind


@pytest.mark.parametrize(
    ("auto_class", "asked"),
    [
        ("AutoModelForSequenceClassification", Classify("Sam left.")),
        ("AutoModelForTokenClassification", Tag("Sam left.")),
    ],
)
def test_a_new_head_that_was_saved_untrained_is_refused(good, tmp_path, auto_class, asked):
    folder = tiny.save(tmp_path, getattr(transformers, auto_class).from_pretrained(good), tiny.tokenizer())
    with pytest.raises(ModelError, match="is untrained"):
        Model.named(folder, ModelOptions()).ask([asked])
    assert Model.named(folder, ModelOptions(model_check=False)).ask([asked])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"problem_type": "regression"}, "is a regression model"), ({"labels": ["a", "a"]}, 'two labels called "a"')],
)
def test_a_head_whose_labels_have_no_probabilities_is_refused(options, message):
    with pytest.raises(ModelError, match=message):
        held(*random_classifier(**options)).ask([Classify("Sam left.")])


@pytest.mark.parametrize(
    ("make", "asked"),
    [(random_classifier, Classify("Sam")), (random_tagger, Tag("Sam")), (random_translator, Generate("Sam", 2))],
)
def test_nan_weights_are_refused_even_without_the_model_check(make, asked):
    model, words = make()
    model.get_input_embeddings().weight.data.fill_(torch.nan)
    with pytest.raises(ModelError, match="NaN"):
        held(model, words, model_check=False).ask([asked])


@pytest.mark.parametrize(("make", "request_type"), [(random_classifier, Classify), (random_tagger, Tag)])
def test_a_text_that_is_too_long_is_never_truncated(make, request_type):
    with pytest.raises(Unanswerable, match="the model takes 64"):
        held(*make()).ask([request_type("key " * 70)])


def tagged(text, tags):
    starts = [at for at in range(len(text)) if text[at] != " " and (not at or text[at - 1] == " ")]
    return [(at, at + len(word), tag) for at, word, tag in zip(starts, text.split(), tags.split(), strict=True)]


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER I-PER B-PER O B-LOC",
        "I-PER I-PER I-PER B-PER O I-LOC",
        "I-PER I-PER E-PER E-PER O E-LOC",
        "B-PER I-PER E-PER S-PER O S-LOC",
        "B-PER I-PER L-PER U-PER O U-LOC",
        "B_PER M_PER E_PER S_PER O S_LOC",
    ],
    ids=["IOB2", "IOB1", "IOE", "IOBES", "BILOU", "BMES"],
)
def test_every_scheme_gives_the_same_entities(tags):
    text = "Ana de Sa Kim in Oslo"
    assert entities_of(text, tagged(text, tags)) == [(0, 9, "PER"), (10, 13, "PER"), (17, 21, "LOC")]


@pytest.mark.parametrize(
    ("text", "tokens", "expected"),
    [
        ("Ana de Sa", [(0, 3, "PER"), (4, 6, "PER"), (7, 9, "PER")], [(0, 9, "PER")]),
        ("Ana or Kim", [(0, 3, "I-PER"), (7, 10, "I-PER")], [(0, 3, "PER"), (7, 10, "PER")]),
        ("Sparrow", [(0, 2, "B-PER"), (2, 7, "B-ORG")], [(0, 7, "PER")]),
        ("Sparrow", [(2, 7, "I-PER")], []),
        ("to Kim,", [(0, 2, "O"), (2, 6, "B-PER"), (6, 7, "O")], [(3, 6, "PER")]),
        ("to Ōe", [(0, 2, "O"), (2, 3, "B-PER"), (3, 4, "B-ORG"), (3, 4, "O"), (4, 5, "O")], [(3, 5, "PER")]),
        ("我见李明了", [(0, 2, "O"), (2, 3, "B-PER"), (3, 4, "I-PER"), (4, 5, "O")], [(2, 4, "PER")]),
    ],
    ids=["no prefixes", "O left out", "first token", "first token left out", "space", "lone space", "no spaces"],
)
def test_tokens_are_joined_into_words_and_entities(text, tokens, expected):
    assert entities_of(text, tokens) == expected


@given(st.text("ab ,李", max_size=12), st.data())
def test_entities_lie_in_order_within_the_text(text, data):
    tags = st.sampled_from(["O", "B-X", "I-X", "E-X", "S-Y", "Y"])
    found = entities_of(text, [(at, at + 1, data.draw(tags)) for at in range(len(text))])
    edges = [0, *(edge for start, end, _ in found for edge in (start, end)), len(text)]
    assert edges == sorted(edges)


PUBLISHED_TEXTS = [*TEXTS, "I met a trans woman at work.", "Moss said xe would be late. Xe called from New York."]


@pytest.mark.published
@pytest.mark.parametrize(
    ("name", "task", "require_same"),
    [
        ("distilbert-base-uncased-finetuned-sst-2-english", "text-classification", require_pipeline_labels),
        ("dslim/bert-base-NER", "token-classification", require_pipeline_entities),
    ],
)
def test_a_published_model_answers_as_its_pipeline(name, task, require_same):
    require_same(Model.named(name, ModelOptions()), transformers.pipeline(task, name), PUBLISHED_TEXTS)


@pytest.mark.published
@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "auto_class", "prefix"),
    [("t5-small", "AutoModelForSeq2SeqLM", "translate English to French: "), ("gpt2", "AutoModelForCausalLM", "")],
)
def test_a_published_model_writes_as_generate(name, auto_class, prefix):
    model, words = (
        getattr(transformers, auto_class).from_pretrained(name),
        transformers.AutoTokenizer.from_pretrained(name),
    )
    texts = [prefix + text for text in (TEXTS[0], TEXTS[1], TEXTS[4], TEXTS[5])]
    answers = Model.named(name, ModelOptions()).ask([Generate(text, 12) for text in texts])
    assert [answer.text for answer in answers] == [generated_alone(model, words, text, 12) for text in texts]
