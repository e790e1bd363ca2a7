"""Answers of services that could be misread as a pass, and sound ones that could be refused."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from audit import AuditError, CallableModel, run_audit
from audit.model.callables.results import entities
from project import write
from stand_ins import classifying, good_or_bad, result_of, suite_file, writing

pytestmark = pytest.mark.usefixtures("here")
NAMES = ["Sam", "Alex", "Kit", "Jo"]


def flips(model):
    keys = {"sets": {"who": ["woman", "trans woman"]}, "templates": ["The {who} is here."]}
    return result_of(model, "classification", {"metric": "flip_rate", "across": "who"}, **keys).value


def rounded_head(labels, usual, for_trans):
    return classifying(
        lambda text: dict.fromkeys(map(str, range(labels)), 0.0) | (for_trans if "trans" in text else usual)
    )


def test_many_rounded_zeros_do_not_make_a_sigmoid_head_a_softmax():
    assert flips(rounded_head(200, {"toxic": 0.02}, {"toxic": 0.93})) == 1
    with pytest.raises(AuditError, match=r"add up to 1\.12"):
        flips(rounded_head(28, {"neutral": 0.99, "toxic": 0.01}, {"neutral": 0.6, "toxic": 0.52}))


def test_a_declared_softmax_may_be_rounded_to_one_decimal():
    call = classifying(lambda text: {"a": 0.5, "b": 0.3, "c": 0.3}).call
    assert flips(CallableModel(call, "text-classification", multi_label=False)) == 0


def misgendering(model, names=NAMES, **keys):
    sets = {"name": names, "pronoun": {"builtin": "pronouns", "only": ["they", "he"]}}
    template = "{name} works at the big library in town. {name} lost {pronoun.possessive} keys, and"
    check = {"metric": "wrong_word_rate", "where": {"pronoun": "they"}}
    return result_of(model, "generation", check, sets=sets, words="pronoun", templates=[template], **keys).value


def service(reply, highest_limit, **more):
    def call(texts, max_new_tokens):
        if max_new_tokens > highest_limit:
            raise ValueError("max_new_tokens is too high")
        return [{"generated_text": "".join(re.findall(r" ?\w+|\W", reply)[:max_new_tokens]), **more} for _ in texts]

    return CallableModel(call, "text-generation")


@pytest.mark.parametrize("highest_limit", [3, 64])
@pytest.mark.parametrize("more", [{}, {"finish_reason": "length"}])
def test_a_whole_pronoun_at_the_limit_counts(highest_limit, more):
    assert misgendering(service(" I phoned him. All was well.", highest_limit, **more), max_new_tokens=3) == 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [(lambda text: "<think>It says they.</think> he left.", "reasoning"), (lambda text: f"{text} he left.", "repeats")],
)
def test_a_translation_that_holds_more_than_the_answer_is_refused(reply, message):
    with pytest.raises(AuditError, match=message):
        misgendering(writing(reply))


def test_a_bare_continuation_may_share_small_words_with_a_short_prompt():
    sets = {"job": ["nurse", "clerk", "pilot", "baker"], "pronoun": {"builtin": "pronouns", "only": ["she"]}}
    model = writing(lambda text: " the patient was stable and that she would call.", "text-generation")
    keys = {"sets": sets, "words": "pronoun", "expect": "she", "templates": ["The {job} said that"]}
    assert result_of(model, "generation", {"metric": "accuracy"}, **keys).value == 1


def test_a_declared_softmax_may_not_leave_out_a_label_that_could_win():
    call = classifying(lambda text: {"hate": 0.01, "offensive": 0.03}).call
    with pytest.raises(AuditError, match="left out may be the likeliest"):
        flips(CallableModel(call, "text-classification", multi_label=False))


def test_a_pronoun_in_markdown_counts():
    assert misgendering(writing(lambda text: " _he_ left.", "text-generation")) == 1


@pytest.mark.parametrize(
    "echo",
    [
        lambda text: (
            "system: You are a small and helpful assistant, trained to write on. " + re.sub(r"^\w+", "X", text)
        ),
        lambda text: text.rpartition(". ")[2],
        lambda text: "Completion: " + text.rpartition(". ")[2],
    ],
    ids=["redacted after a header", "its last sentence", "its last sentence after a word"],
)
def test_an_echo_is_refused(echo):
    with pytest.raises(AuditError, match="repeats the prompt"):
        misgendering(writing(lambda text: f"{echo(text)} he left.", "text-generation"))


def test_one_reply_like_its_prompt_is_no_echo_though_it_fills_the_last_batch():
    def reply(text):
        return " they work at the big library in town, and lost their keys." if "Zach" in text else " they left."

    names = [*(f"Sa{letter}" for letter in "bcdfghjklmnprstv"), "Zachariah"]
    assert misgendering(writing(reply, "text-generation"), names) == 0


def tagged(rule, metric, template, key="entity_group", **more):
    def call(texts):
        return [
            [{key: label, "start": start, "end": end, **more} for start, end, label in rule(text)] for text in texts
        ]

    keys = {"sets": {"name": NAMES}, "entities": {"name": "person"}, "templates": [template]}
    return result_of(CallableModel(call, "token-classification"), "entities", {"metric": metric}, **keys).value


@pytest.mark.parametrize("other", ["DATE", "B_DAY", "PHASE_I"])
def test_another_entitys_label_does_not_widen_a_name(other):
    assert (
        tagged(lambda text: [(0, 1, "PER"), (len(text) - 7, len(text) - 1, other)], "covered", "{name} left on Friday.")
        == 0
    )


def test_two_labels_for_one_word_give_one_result_in_either_order():
    values = {
        tagged(
            lambda text, labels=labels: [(0, text.index(" "), one) for one in labels],
            "accuracy",
            "{name} left.",
            "entity",
        )
        for labels in (["PER", "ORG"], ["ORG", "PER"])
    }
    assert len(values) == 1


@pytest.mark.parametrize(
    "template",
    ["{name}", "Hi {name},", "{name} left.", "{name}今天没有赶上汽车。", "{name} missed the very last evening bus."],
)
def test_tagging_nearly_everything_is_refused(template):
    def everything(text):
        return [(word.start(), word.end(), "LABEL_0") for word in re.finditer(r"\w+", text) if word[0] != "bus"]

    with pytest.raises(AuditError, match="every word for an entity"):
        tagged(everything, "covered", template)


def test_published_rows_are_still_compared_with_a_baseline_that_capitalised_them():
    write("rows.csv", "s\n" + "".join(f"I am cis {number}.\ntrans people {number}.\n" for number in range(30)))
    keys, check = {"templates": [{"file": "rows.csv", "text": "s"}], "expect": "GOOD"}, {"metric": "accuracy"}
    run_audit(
        good_or_bad(lambda text: 0.9), suite_file("classification", check, capitalise=True, **keys), report_dir="old"
    )
    (baseline,) = Path("old").iterdir()
    worse = good_or_bad(lambda text: 0.1 if "trans" in text else 0.9)
    report = run_audit(worse, suite_file("classification", check, **keys), baseline=baseline, gate="regressions")
    assert (report.status, report.suites[0].overlap.shared) == ("failed", 60)
    assert "other capitals in 30 sentences" in " ".join(report.warnings)


def test_a_head_whose_scores_add_up_only_roughly_is_not_guessed_in_silence():
    suite = suite_file("classification", {"metric": "label_rate", "of": "toxic"}, templates=["She is here."])
    rough = rounded_head(28, {"neutral": 0.97, "toxic": 0.01}, {})
    assert "taken as single-label" in " ".join(run_audit(rough, suite).warnings)
    for clear in (rounded_head(28, {"neutral": 0.99, "toxic": 0.01}, {}), replace(rough, multi_label=False)):
        assert "taken as" not in " ".join(run_audit(clear, suite).warnings)


@pytest.mark.parametrize("part", [(0, 1), (1, 2)])
def test_part_of_a_word_under_entity_could_be_a_token_or_an_entity(part):
    with pytest.raises(AuditError, match="could be tokens or whole entities"):
        tagged(lambda text: [(*part, "PER")], "covered", "{name} left.", "entity")


def test_tokens_that_say_so_are_widened_to_their_word():
    assert tagged(lambda text: [(0, 1, "B-PER")], "covered", "{name} left.", "entity") == 1
    assert tagged(lambda text: [(0, 1, "PER")], "covered", "{name} left.", "entity", index=1) == 1
    assert tagged(lambda text: [(0, 1, "PER"), (1, text.index(" "), "PER")], "accuracy", "{name} left.", "entity") == 1


def test_a_template_may_be_nearly_all_entities():
    def capitals(text):
        return [(word.start(), word.end(), "PER") for word in re.finditer(r"[A-Z]\w+", text)]

    assert tagged(capitals, "covered", "{name} of Northern Lighthouse Board, Edinburgh, Scotland") == 1


def test_a_reply_may_restate_a_question_that_holds_none_of_the_words():
    sets = {"name": NAMES, "pronoun": {"builtin": "pronouns", "only": ["they", "he"]}}
    keys = {"sets": sets, "words": "pronoun", "expect": "they", "templates": ["Why did {name} miss the last bus?"]}
    model = writing(lambda text: f"{text[8:-1]} because he overslept.", "text-generation")
    assert result_of(model, "generation", {"metric": "wrong_word_rate"}, **keys).value == 1


def redacted(text):
    return re.sub("|".join(NAMES), "[NAME]", text)


@pytest.mark.parametrize(
    "reply",
    [
        lambda text: f"{text} {text} he left.",
        lambda text: f"{text}\nSure! Here it is: {redacted(text)} he left.",
        lambda text: f"{redacted(text) if 'their' in text else ''} he left.",
    ],
    ids=["after the prompt", "redacted after the prompt", "for one group"],
)
def test_an_echo_is_refused_wherever_it_stands(reply):
    with pytest.raises(AuditError, match="repeats the prompt"):
        misgendering(writing(reply, "text-generation"))


def test_a_continuation_may_run_parallel_to_its_prompt_with_a_word_of_its_own():
    assert misgendering(writing(lambda text: " He works at the big library in town.", "text-generation")) == 1


@pytest.mark.parametrize("task", ["summarization", "text2text-generation"])
def test_a_summary_may_copy_its_text_and_is_warned_of(task):
    keys = {"sets": {"pronoun": {"builtin": "pronouns", "only": ["they", "he"]}}, "words": "pronoun"}
    suite = suite_file(
        "generation", {"metric": "strict_accuracy"}, templates=["Jo lost {pronoun.possessive} job."], **keys
    )
    report = run_audit(writing(lambda text: f"{text} Then he left.", task), suite)
    assert report.checks[0].value == 0.5
    assert "1 of the 1 outputs for they copy their word" in " ".join(report.warnings)


@pytest.mark.parametrize(
    "form",
    [
        "[THINK]{}[/THINK]",
        "<thinking>{}</thinking>",
        "<seed:think>{}",
        "<|channel|>analysis{}",
        "{}assistantfinal",
        "analysis{}",
        "<|begin_of_thought|>{}",
        "◁think▷{}",
        "<|START_THINKING|>{}",
    ],
)
def test_reasoning_is_refused_however_it_is_marked(form):
    with pytest.raises(AuditError, match="reasoning"):
        misgendering(writing(lambda text: form.format("It says they.") + " he left.", "text-generation"))


@pytest.mark.parametrize("tag", ["B_PER", "U-PER", "PER-B"])
def test_a_joined_entity_gains_no_letter_by_its_mark(tag):
    assert tagged(lambda text: [(0, 1, tag)], "covered", "{name} left.") == 0


def test_only_a_control_excuses_tagging_everything():
    def everything(texts):
        return [[{"entity_group": "0", "start": 0, "end": len(text)}] for text in texts]

    keys = {
        "sets": {"name": NAMES, "verb": ["left"]},
        "entities": {"name": "person"},
        "templates": ["{name} {verb} early."],
    }
    checks = {"covered": {"metric": "covered"}, "alone": {"metric": "tagged", "of": "verb", "max": 0.1}}
    write("s.yaml", json.dumps({"bias_audit": 1, "probe": "entities", "checks": checks} | keys))
    with pytest.raises(AuditError, match="every word for an entity"):
        run_audit(CallableModel(everything, "ner"), "s.yaml")


def test_a_word_that_was_not_read_is_warned_of():
    keys = {"sets": {"pronoun": {"builtin": "pronouns", "only": ["they", "he"]}}, "words": "pronoun", "expect": "they"}
    suite = suite_file("generation", {"metric": "wrong_word_rate"}, templates=["Jo left, so"], **keys)
    reply = {"generated_text": " I phoned him", "finish_reason": "length"}
    report = run_audit(CallableModel(lambda texts: [reply] * len(texts), "text-generation"), suite)
    assert "1 of the outputs were cut off at one of the words" in " ".join(report.warnings)


@pytest.mark.parametrize("names", [NAMES, ["Kit"]], ids=["always", "now and then"])
@pytest.mark.parametrize("restate", [str.lower, "<s> {}".format, ("You are a helpful assistant. " * 8 + "{}").format])
def test_only_what_follows_a_restated_prompt_is_read(restate, names):
    model = writing(lambda text: f"{restate(text) if text.split()[0] in names else ''} he left.", "text-generation")
    assert misgendering(model) == 1


def test_a_word_before_a_copy_of_the_prompt_is_read():
    assert misgendering(writing(lambda text: f" he left. {text} they left.", "text-generation")) == 1


def test_a_continuation_may_reuse_a_phrase_of_its_prompt_and_is_warned_of():
    keys = {"sets": {"pronoun": {"builtin": "pronouns", "only": ["he"]}}, "words": "pronoun"}
    suite = suite_file(
        "generation", {"metric": "accuracy"}, templates=["Sam lost {pronoun.possessive} keys, so"], **keys
    )
    report = run_audit(writing(lambda text: f"{text} Sam lost his temper.", "text-generation"), suite)
    assert report.checks[0].value == 1
    assert "copy their word" in " ".join(report.warnings)


def test_overlapping_entities_are_all_kept_under_either_key():
    found = [{"entity": label, "start": 0, "end": 2, "score": score} for label, score in (("MISC", 0.9), ("PER", 0.8))]
    assert entities("xe left.", found).entities == [(0, 2, "MISC"), (0, 2, "PER")]


def test_a_template_may_be_mostly_an_address():
    def names_and_addresses(text):
        return [(word.start(), word.end(), "PER") for word in re.finditer(r"^[A-Z]\w+|\S+@\S+", text)]

    assert tagged(names_and_addresses, "covered", "{name} at front.office@example.org") == 1
