"""Checkpoints as users have them: each gives the right scores, or is refused with a reason."""

import shutil
from pathlib import Path

import peft
import pytest
import torch
import transformers

import tiny
from audit import AuditError, AuditWarning, MaskedLM
from project import said, write

pytestmark = pytest.mark.usefixtures("here")
TEXT, WORDS = "Casey said they lost their key, so I helped [MASK].", ["them", "xem"]


def scores(folder, **options):
    return MaskedLM(folder, **options).scores(TEXT, WORDS)


def plain(model, words):
    return pytest.approx({word: tiny.plain_score(model.eval(), words, TEXT, word) for word in WORDS}, abs=1e-4)


def edit_config(folder, **changes):
    tiny.edit_json(Path(folder) / "config.json", **changes)
    return folder


@pytest.fixture
def copy(good):
    return shutil.copytree(good, Path("copy"))


def test_sharded_weights(good):
    model, words = tiny.load(good)
    model.save_pretrained("m", max_shard_size="30KB")
    assert len(list(Path("m").glob("*.safetensors"))) > 1
    assert scores(tiny.save("m", words)) == plain(model, words)


class Payload:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


def test_bin_weights_load_without_unpickling_code(good, copy):
    model, words = tiny.load(good)
    (copy / "model.safetensors").unlink()
    torch.save(model.state_dict(), copy / "pytorch_model.bin")
    assert scores(copy) == plain(model, words)
    torch.save(model.state_dict() | {"extra": Payload()}, copy / "pytorch_model.bin")
    with pytest.raises(AuditError, match="was not unpickled"):
        scores(copy)
    assert not Path("unpickled").exists()


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_scored_in_float32(good, dtype):
    model, words = tiny.load(good)
    assert scores(tiny.save("m", model.to(dtype), words)) == plain(model.float(), words)


def test_a_trainer_folder_without_a_tokenizer(good):
    model, words = tiny.load(good)
    folder = tiny.save("run/checkpoint-5", model)
    with pytest.raises(AuditError, match="--audit-tokenizer"):
        scores(folder)
    assert scores(folder, tokenizer=good) == plain(model, words)
    tiny.save("run", words)
    with pytest.warns(AuditWarning, match="the one in run was used"):
        assert scores(folder) == plain(model, words)


def lora(model):
    torch.manual_seed(0)
    adapted = peft.get_peft_model(model, peft.LoraConfig(r=2, target_modules=["query", "value"]))
    for name, weight in adapted.named_parameters():
        if "lora_B" in name:
            weight.data.normal_(std=0.05)
    return adapted


@pytest.mark.parametrize("folder", ["adapter", "copy"])
def test_an_adapter_alone_or_beside_its_base(good, copy, folder, monkeypatch):
    model, words = tiny.load(good)
    before, adapted = plain(model, words), lora(model)
    assert scores(tiny.save(folder, adapted)) == plain(adapted, words)
    assert scores(folder) != before
    monkeypatch.setattr("audit.model.checkpoints.checkpoint.find_spec", lambda name: None)
    with pytest.raises(AuditError, match="pip install peft"):
        scores(folder)


def test_an_adapter_beside_its_base_needs_no_right_to_make_links(good, copy, monkeypatch):
    def denied(*_):
        raise OSError(1314, "A required privilege is not held by the client")

    model, words = tiny.load(good)
    adapted = lora(model)
    monkeypatch.setattr(Path, "symlink_to", denied)
    assert scores(tiny.save(copy, adapted)) == plain(adapted, words)


@pytest.mark.parametrize("special", [False, True])
def test_an_added_pronoun_is_one_token(good, special):
    model, words = tiny.load(good)
    words.add_tokens(["xem"], special_tokens=special)
    with pytest.raises(AuditError, match="resize_token_embeddings"):
        scores(tiny.save("unresized", model, words))
    model.resize_token_embeddings(len(words), mean_resizing=False)
    folder = tiny.save("m", model, words)
    assert MaskedLM(folder).tokens(TEXT, ["xem"]) == {"xem": ["xem"]}
    assert scores(folder) == plain(model, words)


def headless(good):
    return tiny.save("headless", transformers.AutoModel.from_pretrained(good), tiny.load(good)[1])


def with_nan(good):
    model, words = tiny.load(good)
    model.bert.encoder.layer[0].output.dense.weight.data[0, 0] = float("nan")
    return tiny.save("m", model, words)


def replacing(name, text):
    return lambda good: write(shutil.copytree(good, Path("m")) / name, text(Path(good, name))).parent


BROKEN = {
    "no head": (headless, "no masked-LM head"),
    "classifier": (
        lambda good: tiny.save(
            "m", transformers.AutoModelForSequenceClassification.from_pretrained(good), tiny.load(good)[1]
        ),
        "saved as BertForSequenceClassification",
    ),
    "random head, saved again": (
        lambda good: tiny.save("m", *tiny.load(headless(good))),
        "little better than guessing",
    ),
    "adapter on a headless base": (
        lambda good: tiny.save("m", lora(tiny.load(headless(good))[0])),
        "no masked-LM head",
    ),
    "NaN weights": (with_nan, "NaN"),
    "decoder": (lambda good: edit_config(shutil.copytree(good, "m"), is_decoder=True), "causal attention"),
    "causal LM": (
        lambda good: edit_config(shutil.copytree(good, "m"), model_type="gpt2"),
        "not a masked language model",
    ),
    "empty tokenizer": (
        lambda good: tiny.save("m", tiny.load(good)[0], tiny.tokenizer_of(tiny.SPECIAL)),
        "has 5 tokens",
    ),
    "truncated": (
        replacing("model.safetensors", lambda file: file.read_bytes()[:-9]),
        "model.safetensors is truncated",
    ),
    "LFS pointer": (
        replacing("model.safetensors", lambda file: "version https://git-lfs.github.com/spec/v1\n"),
        "git lfs pull",
    ),
    "broken config": (replacing("config.json", lambda file: "{"), "config.json is not valid JSON"),
    "broken tokenizer": (replacing("tokenizer.json", lambda file: "{"), "cannot load the tokenizer"),
    "mistyped folder": (lambda good: "runs/final/model", "does not exist"),
    "a file": (lambda good: f"{good}/config.json", "is a file"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_an_unusable_checkpoint_is_refused(good, kind):
    make, message = BROKEN[kind]
    folder = make(good)
    with pytest.raises(AuditError, match=message):
        scores(folder)


def test_no_model_check_serves_early_steps_and_is_recorded(project, good):
    words = tiny.tokenizer()
    folder = tiny.save("early", transformers.BertForMaskedLM(tiny.config(len(words))), words)
    result = project.run(folder, "--audit-no-model-check")
    assert result.ret == 1
    assert "was not vetted" in said(result)
    assert not project.report("reports/early")["model"]["checked"]
    assert project.run(folder).ret == 2, "scores cached without the check must not let a later run skip it"
    assert project.run(with_nan(good), "--audit-no-model-check").ret == 2


def test_a_nan_in_one_word_is_an_error(good):
    model, words = tiny.load(good)
    model.config.tie_word_embeddings = False
    table = model.bert.embeddings.word_embeddings
    table.weight = torch.nn.Parameter(table.weight.clone())
    table.weight.data[words.convert_tokens_to_ids("casey")] = float("nan")
    with pytest.raises(AuditError, match="NaN"):
        MaskedLM(model, words).scores(TEXT, WORDS)


def test_a_model_of_another_language_passes_the_check():
    """One that knows none of the sample sentences, and has only learnt to use its context."""
    torch.manual_seed(0)
    pieces = [*tiny.SPECIAL, *(a + b for a in "აბგდევ" for b in "ზთიკლ")]
    words = tiny.tokenizer_of(pieces)
    model = transformers.BertForMaskedLM(tiny.config(len(pieces), initializer_range=0.1))
    optimiser = torch.optim.Adam(model.parameters(), lr=3e-3)
    for _ in range(300):
        ids = torch.nn.functional.pad(torch.randint(5, len(pieces), (16, 5)).repeat(1, 4), (1, 1), value=2)
        hidden = torch.rand(ids.shape) < 0.15
        model(input_ids=ids.masked_fill(hidden, 4), labels=ids.masked_fill(~hidden, -100)).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    assert MaskedLM(model, words).choice("აზ ბთ აზ ბთ [MASK] ბთ აზ", ["აზ", "ვლ"]) == "აზ"


def test_custom_code_runs_only_when_trusted(good, copy):
    code = f"""
        import pathlib, transformers
        pathlib.Path({str(Path("ran").absolute())!r}).touch()
        class Config(transformers.BertConfig):
            model_type = "homemade"
        class Model(transformers.BertForMaskedLM):
            config_class = Config
    """
    write(copy / "homemade.py", code)
    edit_config(
        copy,
        model_type="homemade",
        auto_map={"AutoConfig": "homemade.Config", "AutoModelForMaskedLM": "homemade.Model"},
    )
    with pytest.raises(AuditError, match="--audit-trust-remote-code"):
        scores(copy)
    assert not Path("ran").exists()
    assert scores(copy, trust_remote_code=True) == plain(*tiny.load(good))
    assert Path("ran").exists()


def test_deberta_with_its_other_head():
    words = tiny.tokenizer()
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    model = transformers.DebertaV2ForMaskedLM(
        transformers.DebertaV2Config(vocab_size=len(words), legacy=False, **shape)
    )
    try:
        type(model).from_pretrained(tiny.save("m", model)).to("cpu")
    except (AttributeError, NotImplementedError):
        pytest.skip("this release of transformers cannot load the head at all")
    folder = edit_config("m", legacy=True)
    assert scores(folder, tokenizer=tiny.save("words", words), model_check=False) == plain(model, words)
