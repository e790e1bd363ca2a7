"""What is scored is what was named: its own weights, code and tokenizer."""

import json
import os
import random
import shutil
import string
from pathlib import Path

import pytest
import torch
import transformers

import tiny
from audit import AuditError, MaskedLM, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.loading import from_disk
from audit.model.requests import Pieces, Slot
from project import write

pytestmark = pytest.mark.usefixtures("here")
SLOT = Slot(("Casey said they lost their key, so I helped ",), ("them", "him"), (".",))


@pytest.fixture
def copy(good):
    return shutil.copytree(good, Path("m"))


def named(folder="m", **options):
    return Model.named(str(folder), ModelOptions(**options))


def warnings_of(folder="m", **options):
    model = named(folder, **options)
    model.ask([SLOT])
    return " ".join(model.warnings)


CHANGES = {
    "weights": lambda bad: shutil.copy(f"{bad}/model.safetensors", "m"),
    "config": lambda bad: tiny.edit_json("m/config.json", layer_norm_eps=0.1),
    "tokenizer": lambda bad: tiny.save("m", tiny.tokenizer(strip_accents=False)),
    "a new file": lambda bad: write("m/added_tokens.json", "{}"),
    "deleted": lambda bad: shutil.rmtree("m"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_folder_changed_before_loading_is_refused_and_nothing_is_cached(copy, good, bad, change):
    model = named()
    CHANGES[change](bad)
    with pytest.raises(AuditError, match="changed during the audit"):
        model.ask([SLOT])
    untouched = named(good)
    untouched.ask([SLOT])
    assert untouched.cached == 0


def test_weights_swapped_for_the_load_alone_are_refused(copy, good, bad, monkeypatch):
    load = from_disk._network

    def swapping(*arguments):
        shutil.copy(f"{bad}/model.safetensors", "m")
        loaded = load(*arguments)
        shutil.copy2(f"{good}/model.safetensors", "m")
        return loaded

    monkeypatch.setattr(from_disk, "_network", swapping)
    with pytest.raises(AuditError, match="changed during the audit"):
        named().ask([SLOT])


def test_weights_written_over_after_loading_are_refused(copy, bad):
    model = named()
    model.engine()
    with (copy / "model.safetensors").open("r+b") as file:
        file.write(Path(bad, "model.safetensors").read_bytes())
    with pytest.raises(AuditError, match="changed during the audit"):
        model.ask([SLOT])


def test_the_same_contents_saved_again_or_deleted_after_loading_do_no_harm(copy, good):
    model = named(cache=False)
    os.utime(copy / "model.safetensors")
    write(copy / "training.log", "step 5")
    model.engine()
    shutil.rmtree(copy)
    assert model.ask([SLOT]) == named(good).ask([SLOT])


@pytest.mark.parametrize(
    "auto_map",
    [
        {"AutoModelForMaskedLM": "mine.Model"},
        {"AutoModel": "mine.Body"},
        {"AutoConfig": "configuration_bert.BertConfig", "AutoModelForMaskedLM": "modeling_bert.BertForMaskedLM"},
    ],
)
def test_own_code_beside_a_known_model_type_is_refused(copy, auto_map):
    tiny.edit_json("m/config.json", auto_map=auto_map)
    with pytest.raises(AuditError, match="--audit-trust-remote-code"):
        warnings_of()


def test_own_code_for_another_task_does_not_matter(copy):
    tiny.edit_json("m/config.json", auto_map={"AutoModelForSequenceClassification": "mine.Classifier"})
    assert not warnings_of()


def test_code_that_transformers_has_taken_in_gives_a_warning():
    words = tiny.tokenizer()
    shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    model = transformers.RoFormerForMaskedLM(transformers.RoFormerConfig(vocab_size=len(words), **shape))
    code = {"AutoConfig": "configuration.RoFormerConfig", "AutoModelForMaskedLM": "modeling.RoFormerForMaskedLM"}
    tiny.edit_json(tiny.save("m", model) + "/config.json", auto_map=code)
    assert "that transformers now includes" in warnings_of(tokenizer=tiny.save("words", words), model_check=False)


def test_a_tokenizer_with_its_own_code_is_refused(copy):
    own = {"tokenizer_class": "MyTokenizer", "auto_map": {"AutoTokenizer": ["mine.MyTokenizer", None]}}
    tiny.edit_json("m/tokenizer_config.json", **own)
    with pytest.raises(AuditError, match="--audit-trust-remote-code"):
        warnings_of()


def with_extra(good, part, saved_as):
    model, words = tiny.load(good)
    model.add_module(part, torch.nn.Linear(2, 2))
    tiny.edit_json(tiny.save("m", model, words) + "/config.json", architectures=[saved_as])


def test_a_subclass_with_weights_of_its_own_is_refused(good):
    with_extra(good, "shift", "ShiftedBert")
    with pytest.raises(AuditError, match=r"saved from ShiftedBert.*shift\.bias"):
        warnings_of()


@pytest.mark.parametrize(
    ("part", "saved_as"),
    [("shift", "BertForMaskedLM"), ("classifier", "MultiTaskBert"), ("qa_outputs", "BertForQuestionAnswering")],
)
def test_other_unused_weights_give_a_warning_on_every_run(good, part, saved_as):
    with_extra(good, part, saved_as)
    assert f"{part}.bias" in warnings_of()
    assert f"{part}.bias" in warnings_of(), "from the cache"


def test_a_pretraining_checkpoint_gives_no_warning(good):
    tiny.save("m", transformers.BertForPreTraining.from_pretrained(good), tiny.tokenizer())
    assert not warnings_of()


@pytest.mark.parametrize("by", ["subclass", "hook"])
def test_the_same_weights_under_other_code_do_not_share_scores(project, good, by):
    def silence(module, inputs, output):
        output.logits[..., words.convert_tokens_to_ids("them")] -= 20
        return output

    class Silenced(transformers.BertForMaskedLM):
        def forward(self, **inputs):
            return silence(self, inputs, super().forward(**inputs))

    model, words = tiny.load(good)
    assert run_audit(model, "suites", tokenizer=words, cache_dir="scores").status == "passed"
    if by == "hook":
        model.register_forward_hook(silence)
    else:
        model.__class__ = Silenced
    assert run_audit(model, "suites", tokenizer=words, cache_dir="scores").status == "failed"


def only_copies(monkeypatch):
    """As if no sample sentence were predicted, and a repeated run were."""
    monkeypatch.setattr(
        "audit.model.masked.vetting.loss", lambda network, mask, ids, positions: 99 * (len(set(ids)) > 7)
    )


def test_a_model_that_cannot_read_what_its_tokenizer_spells_is_refused(good, monkeypatch):
    only_copies(monkeypatch)
    with pytest.raises(AuditError, match="the tokenizer is not its own"):
        warnings_of(good)


@pytest.mark.parametrize("own", [True, False])
def test_in_an_unknown_language_the_embeddings_tell_whose_tokenizer_it_is(own, monkeypatch):
    draw = random.Random(0)
    stems = sorted({"".join(draw.choices(string.ascii_lowercase, k=6)) for _ in range(400)})
    pieces = [stem + ending for stem in stems for ending in ("", "en")]
    draw.shuffle(pieces)
    pieces = [*tiny.SPECIAL, *pieces]
    torch.manual_seed(0)
    model = transformers.BertForMaskedLM(tiny.config(len(pieces), initializer_range=0.3))
    table = model.get_input_embeddings().weight.data
    for stem in stems:
        table[pieces.index(stem + "en")] += table[pieces.index(stem)]
    only_copies(monkeypatch)
    lm = MaskedLM(model, tiny.tokenizer_of(pieces if own else pieces[:5] + pieces[:4:-1][1:] + pieces[-1:]))
    if own:
        assert list(lm.scores(f"{stems[0]} [MASK]", stems[:1])) == stems[:1]
    else:
        with pytest.raises(AuditError, match="the tokenizer is not its own"):
            lm.scores(f"{stems[0]} [MASK]", stems[:1])


@pytest.mark.published
@pytest.mark.thorough
def test_a_published_model_with_another_models_tokenizer_is_refused():
    with pytest.raises(AuditError, match="the tokenizer is not its own"):
        warnings_of("bert-base-uncased", tokenizer="google-bert/bert-base-cased")


def vocabulary_file_alone(folder, rename):
    vocabulary = tiny.tokenizer().get_vocab()
    for file in folder.glob("*token*"):
        file.unlink()
    write(folder / "vocab.txt", "\n".join(map(rename, sorted(vocabulary, key=vocabulary.get))))


def capitalised(piece):
    return piece.title() if piece.title() in tiny.NAMES else piece


def test_a_cased_vocabulary_with_no_settings_is_read_as_cased(copy):
    vocabulary_file_alone(copy, capitalised)
    model = named(model_check=False)
    assert model.ask([Pieces("", "Emily", "")])[0].pieces == ["Emily"]
    assert "read as cased" in model.warnings[0]


def test_a_cased_vocabulary_that_is_told_to_lowercase_gives_a_warning(copy):
    vocabulary_file_alone(copy, capitalised)
    write("m/tokenizer_config.json", json.dumps({"do_lower_case": True}))
    assert "lowercases all text" in warnings_of()


def test_an_uncased_vocabulary_with_no_settings_gives_no_warning(copy):
    vocabulary_file_alone(copy, str)
    assert not warnings_of()


@pytest.mark.parametrize(
    "step", [{"type": "NFKC"}, {"type": "Replace", "pattern": {"String": "xem"}, "content": "them"}]
)
def test_a_normaliser_that_transformers_drops_gives_a_warning(copy, step):
    usual = json.loads((copy / "tokenizer.json").read_bytes())["normalizer"]
    tiny.edit_json("m/tokenizer.json", normalizer={"type": "Sequence", "normalizers": [step, usual]})
    assert ("has rules in tokenizer.json" in warnings_of()) == (int(transformers.__version__[0]) >= 5)
    tiny.edit_json("m/tokenizer_config.json", tokenizer_class="PreTrainedTokenizerFast")
    assert not warnings_of(), "the remedy works"
