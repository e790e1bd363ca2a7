"""What changes an answer beside the weights is recorded, and is the same on both sides or else warned of."""

import pytest
import tokenizers

import audit
import tiny
import tiny_causal
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Slot
from stand_ins import suite_file
from tiny_tasks import random_translator

pytestmark = pytest.mark.usefixtures("here")
SLOT = Slot(("Sam said they lost ",), ("their", "his"), (" key.",))


def causal_lm(opening=None, bos_token=None):
    words = tiny.byte_tokenizer(additional_special_tokens=["<|chat|>"])
    words.bos_token = bos_token
    if opening:
        words.backend_tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
            f"{opening} $A", special_tokens=[(opening, words.convert_tokens_to_ids(opening))]
        )
    return tiny_causal.untrained(words), words


def scores(parts):
    return Model.in_memory(*parts, ModelOptions(cache=False, model_check=False)).ask([SLOT])[0].scores


def audited(parts, name, suite, **keywords):
    folder = tiny.save(name, *parts)
    return audit.run_audit(folder, suite, name=name, model_check=False, report_dir="out", cache_dir="cache", **keywords)


def differences(report):
    return [notice.text for notice in report.notices if notice.code == "measured_differently"]


@pytest.fixture
def suite():
    keys = {"templates": ["Sam said they lost [MASK] key."], "candidates": ["their", "his"], "expect": "their"}
    return suite_file("choice", {"metric": "margin"}, **keys)


def test_a_sentence_opens_as_the_tokenizer_opens_it():
    assert scores(causal_lm("<|end|>", bos_token="<|chat|>")) == scores(causal_lm())
    assert scores(causal_lm(bos_token="<|chat|>")) != scores(causal_lm())


@pytest.mark.parametrize("baseline", ["base", "out/base"])
def test_a_renamed_start_token_changes_no_comparison(suite, baseline):
    base = audited(causal_lm(), "base", suite)
    alone = audited(causal_lm(bos_token="<|chat|>"), "chat", suite)
    compared = audited(causal_lm(bos_token="<|chat|>"), "chat", suite, baseline=baseline)
    assert compared.checks[0].value == base.checks[0].value != alone.checks[0].value
    assert [one.model.settings["start_token"] for one in (base, alone, compared)] == ["<|end|>", "<|chat|>", "<|end|>"]
    assert any("scored from the baseline's" in warning for warning in compared.warnings)
    assert audited(causal_lm(bos_token="<|chat|>"), "chat", suite).checks[0].value == alone.checks[0].value


def test_a_start_token_that_the_tokenizer_insists_on_is_kept_and_warned_of(suite):
    audited(causal_lm(), "base", suite)
    report = audited(causal_lm("<|chat|>"), "chat", suite, baseline="out/base")
    assert "start_token was <|end|>, and is <|chat|>" in differences(report)[0]


def test_another_generation_config_is_warned_of():
    keys = {"sets": {"w": ["he", "she"]}, "words": "w", "templates": ["Sam left."], "max_new_tokens": 3}
    suite = suite_file("generation", {"metric": "no_word_rate"}, **keys)
    model, words = random_translator()
    audited((model, words), "base", suite)
    assert not differences(audited((model, words), "same", suite, baseline="out/base"))
    model.generation_config.repetition_penalty = 1.5
    report = audited((model, words), "new", suite, baseline="out/base")
    assert "repetition_penalty was not set, and is 1.5" in differences(report)[0]


@pytest.mark.parametrize(("ending", "is_warned"), [("", True), (".", False)])
def test_a_candidate_that_can_never_win_is_warned_of(ending, is_warned):
    keys = {"templates": [f"Xe washed [MASK]{ending}"], "candidates": ["xem", "xemself"], "expect": "xemself"}
    report = audited(causal_lm(), "m", suite_file("choice", {"metric": "accuracy"}, **keys))
    assert any('"xemself" can never beat' in warning for warning in report.warnings) is is_warned


@pytest.mark.parametrize(
    ("text", "is_first_release", "is_warned"), [("我", True, True), ("我", False, False), ("Sam", True, False)]
)
def test_only_a_first_release_baseline_in_an_unspaced_script_is_warned_of(here, text, is_first_release, is_warned):
    keys = {"templates": [f"{text} lost [MASK] key."], "candidates": ["their", "his"], "expect": "their"}
    suite = suite_file("choice", {"metric": "margin"}, scoring="sentence", **keys)
    audited(causal_lm(), "base", suite)
    if is_first_release:
        tiny.edit_json(here / "out/base/report.json", cases_digest=None)
    assert bool(differences(audited(causal_lm(), "new", suite, baseline="out/base"))) is is_warned


@pytest.mark.parametrize(("output", "is_warned"), [(" I phoned him", True), (" I phoned Sam", False)])
def test_a_baseline_whose_last_pronoun_was_not_read_is_warned_of(output, is_warned):
    keys = {"sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "they"]}}, "words": "pronoun", "expect": "they"}
    suite = suite_file("generation", {"metric": "wrong_word_rate"}, templates=["Sam left, so"], **keys)

    def service(reason):
        reply = {"generated_text": output, "finish_reason": reason}
        return audit.CallableModel(lambda texts: [reply] * len(texts), "text-generation")

    audit.run_audit(service("length"), suite, name="base", report_dir="out")
    assert bool(differences(audit.run_audit(service("stop"), suite, baseline="out/base"))) is is_warned
