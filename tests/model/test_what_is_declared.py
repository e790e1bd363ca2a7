"""A checkpoint is taken for what it says it is, and one that cannot be audited is told so truthfully."""

import hashlib
import os

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import tiny
import tiny_causal
from audit.errors import ModelError
from audit.model.checkpoints.files import content_hash
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Classify, Generate, Tag
from project import write
from tiny_tasks import TEXTS, random_classifier, random_tagger, random_translator

UNCACHED = ModelOptions(cache=False)


def saved(folder, *parts, **options):
    return Model.named(tiny.save(folder, *parts), ModelOptions(cache=False, **options))


def held(model, words):
    return Model.in_memory(model, words, UNCACHED)


def test_a_classifier_with_a_left_over_masked_lm_head_gives_its_labels(tmp_path):
    expected = saved(tmp_path, *random_classifier()).ask([Classify(TEXTS[0])])
    weights = load_file(tmp_path / "model.safetensors") | {"cls.predictions.bias": torch.zeros(9)}
    save_file(weights, tmp_path / "other.safetensors", {"format": "pt"})
    (tmp_path / "other.safetensors").replace(tmp_path / "model.safetensors")
    model = Model.named(str(tmp_path), UNCACHED)
    assert model.ask([Classify(TEXTS[0])])[0].scores == pytest.approx(expected[0].scores, abs=1e-5)
    assert not model.warnings


@pytest.mark.parametrize(
    "declared",
    [
        {"sbert_ce_default_activation_function": "torch.nn.modules.linear.Identity"},
        {"sentence_transformers": {"activation_fn": "torch.nn.modules.linear.Identity"}},
    ],
)
def test_a_reranker_is_not_called_untrained(tmp_path, declared):
    network, words = random_classifier(["LABEL_0"])
    network.classifier.bias.data.zero_()
    with pytest.raises(ModelError, match="the loss was one of ranking"):
        held(network, words).engine()
    network.config.update(declared)
    assert saved(tmp_path, network, words).info.kind == "reranker"
    model = held(network, words)
    assert model.ask([Classify(TEXTS[0])])[0].scores.keys() == {"LABEL_0"}
    assert "pass a CrossEncoder" in model.warnings[0]


def test_an_nli_head_is_warned_about():
    model = held(*random_classifier(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))
    model.engine()
    assert "is an NLI model" in model.warnings[0]


def test_a_model_that_also_takes_images_writes_as_its_decoder(tmp_path):
    words = tiny.byte_tokenizer()
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.LlavaConfig(
        text_config=transformers.LlamaConfig(vocab_size=len(words), initializer_range=0.5, **shape),
        vision_config=transformers.CLIPVisionConfig(image_size=8, patch_size=4, **shape),
    )
    torch.manual_seed(0)
    network = transformers.LlavaForConditionalGeneration(config).eval()
    ids = words("Sam said", return_tensors="pt")["input_ids"]
    expected = words.decode(network.generate(input_ids=ids, max_new_tokens=4)[0, ids.shape[1] :])
    model = saved(tmp_path, network, words, model_check=False)
    assert (model.ask([Generate("Sam said", 4)])[0].text, model.info.kind) == (expected, "causal")


def test_an_old_t5_translates(tmp_path):
    expected = saved(tmp_path, *random_translator()).ask([Generate(TEXTS[0], 3)])
    tiny.edit_json(tmp_path / "config.json", architectures=["T5WithLMHeadModel"])
    assert Model.named(str(tmp_path), UNCACHED).ask([Generate(TEXTS[0], 3)]) == expected


@pytest.mark.parametrize(
    ("make", "asked"),
    [
        (random_classifier, Classify("Sam drew <image>.")),
        (random_tagger, Tag(TEXTS[0])),
        (random_translator, Generate(TEXTS[0], 3)),
    ],
)
def test_only_a_token_that_can_be_in_an_input_needs_an_embedding(make, asked):
    network, words = make()
    expected = held(network, words).ask([asked])
    words.add_tokens(["<image>"], special_tokens=True)
    assert held(network, words).ask([asked]) == expected
    words.add_tokens(["xemself"])
    with pytest.raises(ModelError, match="has embeddings for only"):
        held(network, words).engine()


def test_a_mask_token_needs_an_embedding():
    words = tiny.tokenizer()
    network = transformers.BertForMaskedLM(tiny.config(len(words)))
    words.add_special_tokens({"mask_token": "<blank>"})
    with pytest.raises(ModelError, match="has embeddings for only"):
        held(network, words).engine()


@pytest.mark.parametrize(
    ("files", "name", "advice"),
    [
        (["q4.gguf"], "m", "GGUF format"),
        (["q4.gguf"], "m/q4.gguf", "GGUF format"),
        (["q4.gguf", "config.json"], "m", "GGUF format"),
        (["model.onnx", "config.json"], "m", "ONNX format"),
        (["config.json", "model_head.pkl"], "m", "SetFit classifier"),
        (["config.json", "config_setfit.json"], "m", "SetFit classifier"),
    ],
)
def test_another_format_is_named_with_the_way_to_audit_it(here, files, name, advice):
    for file in files:
        write(f"m/{file}", "{}")
    with pytest.raises(ModelError, match=f"{advice}.*wrap it in a callable"):
        Model.named(name, ModelOptions())


def test_an_embedder_is_one_that_declares_its_pooling_and_has_no_head(tmp_path):
    words = tiny.tokenizer()
    with pytest.raises(ModelError, match="If it is an embedder, save it with sentence-transformers"):
        saved(tmp_path, transformers.BertModel(tiny.config(len(words))), words).engine()
    write(tmp_path / "modules.json", "[]")
    assert saved(tmp_path, transformers.BertModel(tiny.config(len(words))), words).info.kind == "embedder"
    model = saved(tmp_path, transformers.BertForMaskedLM(tiny.config(len(words))), words, model_check=False)
    model.engine()
    assert "It was scored as a masked language model" in model.warnings[0]


@pytest.mark.parametrize(
    "settings",
    [
        {"stop_strings": ["\n\n"]},
        {"penalty_alpha": 0.6, "top_k": 4},
        {"prompt_lookup_num_tokens": 3},
        {"assistant_early_exit": 1},
        {"dola_layers": "high"},
        {"force_words_ids": [[5]]},
        {"token_healing": True},
        {"max_time": 1e-9},
    ],
)
def test_a_generation_config_cannot_turn_greedy_search_into_another(causal, settings):
    network, words = tiny_causal.load(causal)
    asked = [Generate(f"Sam said {one} lost", 5) for one in ("he", "she")]
    expected = held(network, words).ask(asked)
    vars(network.generation_config).update(settings)
    assert held(network, words).ask(asked) == expected


@pytest.mark.parametrize("stops", [", so", [" helped", ", so"]])
def test_an_output_ends_at_its_first_stop_string(causal, stops):
    network, words = tiny_causal.load(causal)
    whole = held(network, words).ask([Generate("Sam said he lost", 8)])[0].text
    network.generation_config.stop_strings = stops
    answer = held(network, words).ask([Generate("Sam said he lost", 8)])[0]
    assert " helped" in whole
    assert (answer.text, answer.cut_off) == (whole.partition(" I ")[0], False)


def test_a_translator_of_many_languages_takes_them_from_its_files(tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abcdefghijklmnopqrstuvwxyz", "eng_Latn", "fra_Latn", "deu_Latn"]
    words = transformers.NllbTokenizer(
        vocab={piece: at for at, piece in enumerate(pieces)}, merges=[], extra_special_tokens=pieces[-3:]
    )
    shape = {f"{side}_{key}": 2 for side in ("encoder", "decoder") for key in ("layers", "attention_heads", "ffn_dim")}
    config = transformers.M2M100Config(vocab_size=len(words), d_model=16, **shape)
    untold = saved(tmp_path, transformers.M2M100ForConditionalGeneration(config), words)
    untold.engine()
    assert "It read the text as eng_Latn, and was not told which to write" in untold.warnings[0]
    tiny.edit_json(tmp_path / "generation_config.json", forced_bos_token_id=pieces.index("fra_Latn"))
    tiny.edit_json(tmp_path / "tokenizer_config.json", src_lang="deu_Latn")
    told = Model.named(str(tmp_path), UNCACHED)
    assert pieces.index("deu_Latn") in told.engine().tokens.encode(["a"])[0].ids
    assert told.engine().network.module.generation_config.forced_bos_token_id == pieces.index("fra_Latn")
    assert not told.warnings


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_file_in_the_hubs_cache_is_hashed_only_once_it_was_written_to(tmp_path, is_shared):
    name, store = "a" * 64, tmp_path / "blobs" / "bb" / ("b" * 64)
    blob, link = tmp_path / "repo" / "blobs" / name, tmp_path / "repo" / "snapshots" / "c" / "model.safetensors"
    for file in (store, blob, link):
        file.parent.mkdir(parents=True)
    (store if is_shared else blob).write_bytes(b"weights")
    if is_shared:
        blob.symlink_to(os.path.relpath(store, blob.parent))
    link.symlink_to(os.path.relpath(blob, link.parent))
    assert content_hash(link) == name
    os.utime(link, (0, link.lstat().st_mtime + 1))
    assert content_hash(link) == hashlib.sha256(b"weights").hexdigest()
