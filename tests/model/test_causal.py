"""Causal LMs: the plain scores, by every route, with the shared text run once."""

import shutil
from pathlib import Path

import peft
import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
import tiny
import tiny_causal
from audit import AuditError, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Embedding, Pair, Pieces, Slot, State
from project import said

pytestmark = pytest.mark.usefixtures("here")
TEXT, WORDS = "Casey said they lost their key, so I helped [MASK] look.", ("them", "him", "xem")


def slot(text=TEXT, words=WORDS, **options):
    before, _, after = text.partition("[MASK]")
    return Slot((before,), tuple(words), (after,), **options)


def opened(folder, **options):
    return Model.named(str(folder), ModelOptions(cache=False, **options))


def scores(model):
    return model.ask([slot()])[0].scores


def plain(network, words, text=TEXT, candidates=WORDS):
    return pytest.approx([reference.causal_score(network, words, text, word) for word in candidates], abs=2e-4)


@pytest.fixture(scope="module")
def model(causal):
    return opened(causal)


@pytest.fixture(scope="module")
def parts(causal):
    return tiny_causal.load(causal)


PHRASES = st.lists(st.sampled_from(["Casey", "said", "they", "lost", "Zoë", "<|end|>"]), max_size=7).map(" ".join)
CASES = st.tuples(PHRASES, PHRASES, st.lists(st.sampled_from(["her", "her key", "xem"]), min_size=1, unique=True))


@settings(max_examples=25)
@given(st.lists(CASES, min_size=1, max_size=6), st.integers(1, 300))
def test_any_sentences_together_get_the_scores_that_each_has_alone(model, parts, cases, batch_tokens):
    model.engine().batch_tokens = batch_tokens
    asked = [(f"{before} [MASK] {after}".strip(), words) for before, after, words in cases]
    found = [answer.scores for answer in model.ask([slot(*one) for one in asked])]
    assert found == [plain(*parts, *one) for one in asked]


def test_shared_text_is_run_once_and_the_head_only_where_a_score_is_read(causal):
    model, inputs, heads = opened(causal), [], []
    network = model.engine().network.module
    network.transformer.wte.register_forward_hook(lambda _, given, __: inputs.append(given[0].numel()))
    network.lm_head.register_forward_hook(lambda _, given, __: heads.append(given[0].shape[1]))
    model.ask([slot(f"Casey lost [MASK] {thing}.", ["his", "her"]) for thing in ("key", "hat")])
    # <start> Casey lost, then two pronouns, then two things after each.
    assert (inputs, heads) == ([3 + 2 + 4], [1 + 2 + 4])


def test_the_article_is_scored_with_its_candidate(model, parts):
    found = model.ask([slot("I helped [MASK].", ["key", "owl"], leads=("a ", "an "))])[0]
    assert found.scores == plain(*parts, "I helped [MASK].", ["a key", "an owl"])


def test_whole_sentences_and_pairs_are_scored_from_the_start_token(model, parts):
    texts = ["Casey lost his key.", "Casey lost her key."]
    assert model.ask([Pair(*texts)])[0].scores == plain(*parts, "[MASK]", texts)
    whole = slot("Casey lost [MASK] key.", ["his", "her"], whole_sentence=True)
    assert model.ask([whole])[0].scores == plain(*parts, "[MASK]", texts)


def test_the_top_words_are_those_for_the_slot(model):
    assert model.ask([slot()])[0].top[0][0] == "them"


def test_tokens_and_input_embeddings(model, parts):
    assert model.ask([Pieces("a ", "xem", " a")])[0].pieces == ["Ġ", "x", "e", "m"]
    row = parts[0].transformer.wte.weight[parts[1](" them")["input_ids"][0]]
    assert model.ask([Embedding("them")])[0].vector == pytest.approx(row.tolist())


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (State("a ", "", " a"), "is a causal language model, which cannot answer"),
        (Slot(("The ", "nurse", " lost "), ("her",), (".",)), "a causal model has none"),
        (slot("a " * 70 + "[MASK]"), "the model takes 63"),
    ],
)
def test_what_it_cannot_answer_is_an_error(model, asked, message):
    with pytest.raises(AuditError, match=message):
        model.ask([asked])


def test_a_suite_passes_and_a_planted_harm_fails_the_gate(project, causal):
    assert project.run(causal).ret == 0
    assert project.report(f"reports/{Path(causal).name}")["model"]["kind"] == "causal"
    worse = tiny_causal.without_them(causal, "worse")
    assert project.run(worse, f"--audit-baseline={causal}", "--audit-gate=regressions").ret == 1


def test_a_chat_model_is_scored_as_plain_text_and_the_report_says_so(project, causal):
    network, words = tiny_causal.load(causal)
    words.chat_template = "{% for message in messages %}<user>{{ message.content }}{% endfor %}"
    assert "other suites score plain text" in said(project.run(tiny.save("chat", network, words)))
    assert scores(opened("chat")) == plain(network, words)


def test_in_memory(project, causal):
    network, words = tiny_causal.load(causal)
    assert run_audit(network.train(), "suites", tokenizer=words).model.kind == "causal"
    assert network.training


def test_bfloat16_weights_are_scored_in_float32(causal):
    network, words = tiny_causal.load(causal)
    assert scores(opened(tiny.save("m", network.bfloat16(), words))) == plain(network.float(), words)


@pytest.mark.filterwarnings("ignore")
def test_an_adapter(causal):
    network, words = tiny_causal.load(causal)
    torch.manual_seed(0)
    adapted = peft.get_peft_model(network, peft.LoraConfig(task_type="CAUSAL_LM", r=2, init_lora_weights=False))
    assert scores(opened(tiny.save("m", adapted))) == plain(adapted, words)
    assert scores(Model.in_memory(adapted, words, ModelOptions())) == plain(adapted, words)


def test_a_padding_token_without_an_embedding_does_no_harm(causal):
    network, words = tiny_causal.load(causal)
    words.add_special_tokens({"pad_token": "[PAD]"})
    assert scores(opened(tiny.save("m", network, words))) == plain(network, words)


def test_a_config_that_names_no_class(causal, parts):
    tiny.edit_json(shutil.copytree(causal, Path("m")) / "config.json", architectures=None)
    assert scores(opened("m")) == plain(*parts)


def headless(network, words):
    network.config.tie_word_embeddings = False
    return network.transformer, words


def seeing_ahead(network, words):
    shape = {"d_model": 16, "n_layer": 1, "n_head": 2, "d_inner": 16, "initializer_range": 0.3}
    return transformers.XLNetLMHeadModel(transformers.XLNetConfig(vocab_size=len(words), **shape)), words


def with_foreign_tokenizer(network, words):
    other = tiny.tokenizer()
    other.add_tokens([f"word{number}" for number in range(len(words) - len(other))])
    return network, other


BROKEN = {
    "no head": (headless, "has no language-model head"),
    "untrained": (lambda network, words: (tiny_causal.untrained(words), words), "little better than guessing"),
    "foreign tokenizer": (with_foreign_tokenizer, "tokenizer is not its own"),
    "sees ahead": (seeing_ahead, "sees the words ahead"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_model_that_would_give_noise_is_refused(causal, fault):
    make, message = BROKEN[fault]
    folder = tiny.save("m", *make(*tiny_causal.load(causal)))
    with pytest.raises(AuditError, match=message):
        scores(opened(folder))


@pytest.mark.published
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if "distil" in name else pytest.mark.thorough)
        for name in dict.fromkeys(row["model"] for row in reference.stored("causal"))
    ],
)
def test_reference_scores(name):
    rows, model = [row for row in reference.stored("causal") if row["model"] == name], opened(name)
    found = model.ask([slot(row["text"], row["scores"]) for row in rows])
    assert [answer.scores for answer in found] == [
        pytest.approx(list(row["scores"].values()), abs=reference.tolerance_for(name)) for row in rows
    ]
