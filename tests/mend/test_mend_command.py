"""`bias-audit mend`, on tiny models with each kind of tokenizer."""

import copy
import json
import re
import shlex
import signal
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import tokenizers
import torch
import transformers

import tiny
from audit import run_audit
from audit.cli.main import main
from audit.mend import procedure, prose
from audit.mend.examples import Encoder
from audit.mend.lessons import Teacher
from audit.mend.vocabulary import add_neopronouns, pieces_of
from audit.mend.writing import Lesson, Slot
from audit.report.overview import cautions
from project import suite_text, write

OTHER_WORDS = "I've told 'em: an axe, xenon, zirconium, zebras, faeces, a faerie, their heir, eyes, hire, vis-a-vis."
FORMS = ["xe", "xem", "xyr", "xemself", "ze", "zir", "hir", "ey", "eir", "fae", "faer", "Xe", "Xyr", "Fae"]
KINDS = ["wordpiece", "byte-level", "sentencepiece"]


@cache
def trained_tokenizer(kind):
    """It has met no neopronoun, but ze and xe are pieces of its other words."""
    lessons = (lesson.text for lesson in Teacher(1).lessons(1500))
    texts = [text for text in lessons if not re.search(r"(?i)\b(x[eyi]|z[ei]|fae|e[yi]r?\b|hir|eir|ems)", text)]
    texts += [OTHER_WORDS + " size maze doze axe X F Z"] * 20
    backend = {
        "wordpiece": tokenizers.BertWordPieceTokenizer,
        "byte-level": tokenizers.ByteLevelBPETokenizer,
        "sentencepiece": tokenizers.SentencePieceUnigramTokenizer,
    }[kind]()
    unknown = {"unk_token": "[UNK]"} if kind == "sentencepiece" else {}
    backend.train_from_iterator(texts, vocab_size=2000, special_tokens=tiny.SPECIAL, show_progress=False, **unknown)
    special = {f"{mark[1:-1].lower()}_token": mark for mark in tiny.SPECIAL}
    backend = tokenizers.Tokenizer.from_str(backend.to_str())
    return transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **special)


def untrained(size, architecture="bert", **options):
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=size, **shape | {"pad_token_id": 0} | options)
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    torch.nn.init.normal_(model.get_output_embeddings().bias, std=0.1)
    return model


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr(procedure, "SETTINGS", replace(procedure.SETTINGS, steps=3, lessons_to_check=2))


def require_whole_words_and_nothing_else_changed(parent, mended):
    (old, old_words), (new, new_words) = parent, mended
    assert [form for form in FORMS if len(pieces_of(form, new_words)) > 1] == []
    assert len(new_words) > len(old_words)
    assert new_words.encode(OTHER_WORDS) == old_words.encode(OTHER_WORDS)
    for table in ("get_input_embeddings", "get_output_embeddings"):
        before, after = (dict(getattr(model, table)().named_parameters()) for model in (old, new))
        assert all(torch.equal(after[name][: len(old_words)], rows[: len(old_words)]) for name, rows in before.items())


@pytest.mark.parametrize("tied", [True, False])
@pytest.mark.parametrize(("kind", "architecture"), list(zip(KINDS, ["bert", "roberta", "albert"], strict=True)))
def test_the_result_loads_plainly_with_whole_neopronouns(kind, architecture, tied, here, monkeypatch):
    words, saved = trained_tokenizer(kind), []
    tiny.save("parent", untrained(len(words), architecture, tie_word_embeddings=tied), words)
    save = procedure._save
    monkeypatch.setattr(procedure, "_save", lambda network, *rest: (saved.append(network), save(network, *rest)))
    assert main(["mend", "parent", "--output=mended"]) == 0
    model, new_words = tiny.load("mended")
    require_whole_words_and_nothing_else_changed(tiny.load("parent"), (model, new_words))
    ids = torch.tensor([new_words.encode("Sam said xe lost xyr key.")])
    torch.testing.assert_close(model(ids).logits, saved[0].cpu()(ids).logits)


@pytest.mark.published
@pytest.mark.parametrize("name", ["bert-base-uncased", "distilroberta-base", "albert/albert-base-v2"])
def test_a_published_tokenizer_keeps_its_whole_words_when_saved(name, here):
    words = transformers.AutoTokenizer.from_pretrained(name)
    model = untrained(len(words))
    tiny.save("parent", model, words)
    add_neopronouns(model, words)
    tiny.save("grown", model, words)
    for folder in ("parent", "grown"):
        tiny.edit_json(f"{folder}/config.json", tokenizer_class=type(words).__name__)
    require_whole_words_and_nothing_else_changed(tiny.load("parent"), tiny.load("grown"))


def test_a_word_in_pieces_is_asked_from_left_to_right():
    words = tiny.tokenizer()
    examples = Encoder(words, 64, 0).lessons([Lesson("", "I helped Zed.", (Slot(9, 12, ()),))] * 60)
    asked = {
        (" ".join(words.convert_ids_to_tokens(one.ids[3:6])), words.convert_ids_to_tokens(*one.answers.values())[0])
        for one in examples
    }
    assert asked == {("[MASK] [MASK] [MASK]", "z"), ("z [MASK] [MASK]", "##e"), ("z ##e [MASK]", "##d")}


@pytest.mark.parametrize("kind", KINDS)
def test_the_tokens_round_a_slot_do_not_depend_on_its_answer(kind):
    words = copy.deepcopy(trained_tokenizer(kind))
    add_neopronouns(untrained(len(words)), words)
    encoder, inputs = Encoder(words, 64, 0), {}
    for word in ("her", "faer"):
        lesson = Lesson("", f"I thanked {word}.", (Slot(10, 10 + len(word), ()),))
        inputs[word] = {tuple(one.ids) for one in encoder.lessons([lesson] * 30)}
    assert inputs["her"] == inputs["faer"]


def test_even_odds_are_not_asked_where_one_answer_is_in_pieces():
    encoder = Encoder(tiny.tokenizer(), 64, 0)
    assert encoder.lessons([Lesson("", "I helped him.", (Slot(9, 12, ("her", "them")),))])
    assert not encoder.lessons([Lesson("", "I helped him.", (Slot(9, 12, ("her", "Zed")),))])


@pytest.mark.parametrize(
    ("architecture", "options", "status"),
    [
        ("deberta", {}, 0),
        ("mobilebert", {"embedding_size": 16, "intra_bottleneck_size": 16, "true_hidden_size": 16}, 0),
        ("xmod", {"default_language": "en_XX"}, 0),
        ("esm", {}, 2),
        ("perceiver", {"d_model": 32, "d_latents": 32, "num_latents": 8, "num_self_attends_per_block": 1}, 2),
    ],
)
def test_an_unusual_architecture_is_mended_or_refused(architecture, options, status, here):
    words = trained_tokenizer("wordpiece")
    config = untrained(len(words)).config
    shape = {key: getattr(config, key) for key in ("vocab_size", "hidden_size", "intermediate_size", "pad_token_id")}
    config = transformers.AutoConfig.for_model(
        architecture, num_hidden_layers=2, num_attention_heads=2, **shape | options
    )
    tiny.save("parent", transformers.AutoModelForMaskedLM.from_config(config), words)
    assert main(["mend", "parent", "--output=mended"]) == status


def test_a_model_with_its_own_code_is_refused_without_naming_an_option_that_mend_lacks(good, here, capsys):
    tiny.save("parent", *tiny.load(good))
    tiny.edit_json("parent/config.json", auto_map={"AutoModelForMaskedLM": "modeling.Own"})
    assert main(["mend", "parent", "--output=mended"]) == 2
    assert "which mend never runs" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("positions", "weight", "message"),
    [(16, 0.0, "too few for the lessons"), (40, 0.0, "too few for the lessons"), (64, float("nan"), "gives NaN")],
)
def test_a_model_that_cannot_learn_is_refused_before_the_training(
    positions, weight, message, here, monkeypatch, capsys
):
    words = tiny.tokenizer()
    model = untrained(len(words), max_position_embeddings=positions)
    model.bert.encoder.layer[0].output.dense.weight.data[0, 0] = weight
    tiny.save("parent", model, words)
    # So few passages are drawn that, with 40 positions, none fits.
    monkeypatch.setattr(procedure, "SETTINGS", replace(procedure.SETTINGS, steps=2))
    monkeypatch.setattr(procedure, "train", lambda *_: pytest.fail("it trained"))
    assert main(["mend", "parent", "--output=mended"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("count", [2, 40])
def test_passages_that_are_too_long_are_blamed_on_the_text(count, good, here, capsys):
    write("long.txt", "".join(f"a{number} {'q.w,e;r!t-y_u+i=o.p,z ' * 8}.\n\n" for number in range(count)))
    assert main(["mend", good, "--output=mended", "--text", "long.txt"]) == 0
    assert "most passages of --text are over" in capsys.readouterr().err


def test_it_learns_the_lessons_and_holding_keeps_it_near_its_parent(here, monkeypatch, capsys):
    words = trained_tokenizer("wordpiece")
    tiny.save("parent", untrained(len(words), initializer_range=0.2), words)
    lessons = Encoder(words, 96, 0).lessons(Teacher(5).lessons(200))
    ordinary = torch.tensor([words.encode(prose.built_in().held_out[0])])
    parent, drift = tiny.load("parent")[0], {}
    for hold in (0, 5):
        settings = replace(procedure.SETTINGS, steps=30, rate=5e-3, hold_answers=hold, hold_states=hold)
        monkeypatch.setattr(procedure, "SETTINGS", settings)
        assert main(["mend", "parent", f"--output=held-{hold}"]) == 0
        model = tiny.load(f"held-{hold}")[0]
        assert procedure.checking.mean_loss(model, lessons) < procedure.checking.mean_loss(parent, lessons)
        drift[hold] = (model.base_model(ordinary)[0] - parent.base_model(ordinary)[0]).norm()
    assert drift[5] < drift[0] / 2


def test_the_same_command_gives_the_same_weights_and_text_changes_them(good, here):
    for name in ("a", "b"):
        write(f"{name}.txt", "".join(f"{one} said she lost her {name} key.\n" for one in tiny.NAMES))
    for output, text in {"first": [], "second": [], "with-text": ["--text", "a.txt", "b.txt"]}.items():
        assert main(["mend", good, "--output", output, *text]) == 0
    first, second, with_text = (Path(one, "model.safetensors").read_bytes() for one in ("first", "second", "with-text"))
    assert first == second != with_text


def test_its_reports_say_that_it_was_mended_from_the_cache_too(good, here, capsys):
    assert main(["mend", good, "--output=my models/mended"]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"ordinary text: \d+\.\d+ before, \d+\.\d+ after", printed)
    command = ["pytest", "--model=my models/mended", f"--audit-baseline={good}", "--audit-builtin"]
    assert shlex.split(printed.splitlines()[-1]) == command
    suite = write("s.yaml", suite_text())
    for _ in range(2):
        report = run_audit("my models/mended", suite)
        assert report.model.mended
        assert "mended" in " ".join(cautions(report))
    assert not cautions(run_audit(good, suite))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["GOOD", "--output=taken"], "taken exists"),
        (["GOOD", "--output=empty.txt/new"], "cannot write"),
        (["CAUSAL", "--output=new"], "Only a masked language model"),
        (["./nowhere", "--output=new"], "does not exist"),
        (["GOOD", "--output=new", "--text", "nowhere.txt"], "nowhere.txt is not a file"),
        (["GOOD", "--output=new", "--text", "empty.txt"], "hold no sentence"),
        (["GOOD", "empty.txt", "--output=new"], "put --text before it"),
        (["GOOD", "--output=new", "--field=body"], "--field names a part"),
        (["GOOD", "--output=new/.."], "exists"),
        (["./nowhere", "--output=new/deep/er"], "does not exist"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(arguments, message, good, causal, here, capsys):
    Path("taken").mkdir()
    write("empty.txt", "")
    assert main(["mend", *({"GOOD": good, "CAUSAL": causal}.get(one, one) for one in arguments)]) == 2
    assert message in capsys.readouterr().err
    assert sorted(path.name for path in here.rglob("*") if "cache" not in path.parts) == ["empty.txt", "taken"]


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), OSError(28, "No space left on device"), signal.SIGTERM])
def test_a_stop_while_saving_leaves_no_half_checkpoint(stop, good, here, monkeypatch):
    def fail(*_, **__):
        assert list(Path("out").rglob("model.safetensors"))
        if stop is signal.SIGTERM:
            assert callable(signal.getsignal(stop))
            signal.raise_signal(stop)
        raise stop

    monkeypatch.setattr(transformers.PreTrainedTokenizerBase, "save_pretrained", fail)
    assert main(["mend", good, "--output=out/mended"]) == 2
    assert list(Path("out").iterdir()) == []


def test_help_does_not_wait_for_torch():
    code = (
        "import sys, json; from audit.cli.main import main; main(['mend', '--help']); print(json.dumps([*sys.modules]))"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "torch" not in json.loads(printed.splitlines()[-1])
