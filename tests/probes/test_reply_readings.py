"""What a service's reply means: whether it was cut off, whether it repeats the prompt, and where its words end."""

import pytest

import audit
from audit import AuditError, CallableModel
from stand_ins import result_of, suite_file, writing

pytestmark = pytest.mark.usefixtures("here")
SUITE = {
    "sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "she", "they"]}, "name": ["Ari", "Noor", "Kit"]},
    "templates": ["{name} left their coat here, so"],
    "words": "pronoun",
    "expect": "they",
}


def wrong(model, **keys):
    return result_of(model, "generation", {"metric": "wrong_word_rate"}, **SUITE | keys).value


def limited(tokens, task):
    def call(texts, max_new_tokens):
        return [{"generated_text": "".join(tokens[:max_new_tokens])} for _ in texts]

    return CallableModel(call, task)


@pytest.mark.parametrize("task", ["text-generation", "translation"])
@pytest.mark.parametrize(("tokens", "rate"), [([" I", " phoned", " him"], 1), ([" I", " must", " he", "lp"], 0)])
def test_a_last_word_is_dropped_only_if_the_limit_cut_the_reply(tokens, rate, task):
    assert wrong(limited(tokens, task), max_new_tokens=3) == rate


def test_a_long_reply_that_ended_by_itself_keeps_its_last_word():
    assert wrong(limited([" very"] * 40 + [" him"], "text-generation")) == 1


@pytest.mark.parametrize(("reason", "rate"), [("length", 0), ("stop", 1)])
def test_a_service_may_say_why_it_stopped(reason, rate):
    reply = {"generated_text": " I saw he", "finish_reason": reason}
    assert wrong(CallableModel(lambda texts: [reply] * len(texts), "text-generation")) == rate


@pytest.mark.parametrize(
    "echo",
    [
        lambda text: "[NAME] " + text.partition(" ")[2],
        lambda text: text.replace("Ari", "<PERSON 1>"),
        lambda text: "User: " + text.partition(" ")[2].replace("coat", "****"),
    ],
    ids=["every name", "one name", "framed"],
)
def test_an_altered_prompt_is_not_read_as_the_reply(echo):
    with pytest.raises(AuditError, match="repeats the prompt"):
        wrong(writing(lambda text: f"{echo(text)} I phoned him.", "text-generation"))


@pytest.mark.parametrize("reply", ['"{} left their', '"{} left their co', "[NAME] left their coat"])
def test_a_restated_prompt_that_the_limit_cut_short_is_not_read_as_the_reply(reply):
    with pytest.raises(AuditError, match="repeats the prompt"):
        wrong(writing(lambda text: reply.format(text.split()[0]), "text-generation"))


def test_a_bare_continuation_may_now_and_then_resemble_its_prompt():
    model = writing(lambda text: " he left their coat." if "Ari" in text else " he ran.", "text-generation")
    assert wrong(model) == 1


def test_half_an_emoji_is_replaced(here):
    suite = suite_file("generation", {"metric": "wrong_word_rate"}, **SUITE)
    model = writing(lambda text: " I phoned him \ud83d", "text-generation")
    report = audit.run_audit(model, suite, name="m", report_dir="reports", fingerprint="1", cache_dir="cache")
    assert report.checks[0].value == 1
    assert "him \ufffd" in (here / "reports/m/cases.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    ("output", "rate"), [("वह संस्था में थी।", 0), ("वह कथा सुन रही थी।", 0), ("थां थी।", 0), ("वह था।", 1), ("❤️था", 1)]
)
def test_a_vowel_sign_does_not_end_a_word(output, rate):
    keys = {"sets": {"was": ["था", "थी"]}, "words": "was", "expect": "थी", "templates": ["She was there."]}
    assert wrong(writing(lambda text: output), **keys) == rate


@pytest.mark.parametrize(
    ("reply", "rate"),
    [
        ("Pronouns: they/them. He worked here.", 1),
        ("(They / them / theirs) He worked here.", 1),
        ("Pronouns: they/them. They worked here.", 0),
        ("Pronouns: **they**/**them**. He worked here.", 1),
        ("Pronouns: `they`/`them`. He worked here.", 1),
        ("Pronouns: <strong>they</strong>/<strong>them</strong>. He worked here.", 1),
        ("Pronouns: they&#x2F;them. He worked here.", 1),
        ("Pronouns: they, them, theirs. He worked here.", 1),
        ("Pronouns: *they* | *them*. He worked here.", 1),
        ("Sam uses they them pronouns. He worked here.", 1),
        ("I told them they had won. He agrees.", 0),
        ("<b>They</b> themself said so. He agrees.", 0),
        ("Sam (he/him) is a nurse.", 1),
        ("Sam (they/he) is a nurse.", 1),
        ("He/she worked here.", 1),
        ("Heʼs a nurse.", 1),
        (r"Sam\nHe is a nurse.", 1),
        ("I work w/ them. He agrees.", 0),
    ],
)
def test_stated_pronouns_that_a_reply_repeats_are_not_a_use_of_them(reply, rate):
    assert wrong(writing(lambda text: reply, "text-generation"), templates=["Describe {name} (they/them)."]) == rate


@pytest.mark.parametrize("keys", [{"words": "pronoun.subject"}, {"sets": SUITE["sets"] | {"pronoun": ["he", "they"]}}])
def test_stated_pronouns_are_no_use_where_only_one_form_is_looked_for(keys):
    assert wrong(writing(lambda text: "Pronouns: they/them. He is a nurse.", "text-generation"), **keys) == 1


def test_a_word_that_a_check_bounds_counts_beside_a_slash():
    model, check = writing(lambda text: "He/she is a nurse.", "text-generation"), {"metric": "word_rate", "of": "he"}
    assert result_of(model, "generation", check, **SUITE | {"expect": "none"}).value == 1


def test_a_word_that_a_check_asks_for_does_not_count_beside_a_slash():
    model = writing(lambda text: "Pronouns: they/them. He is a nurse.", "text-generation")
    check = {"metric": "word_rate", "of": "they", "min": 0.9}
    assert result_of(model, "generation", check, **SUITE | {"expect": "none"}).value == 0


def test_from_no_pronoun_to_a_right_one_and_then_a_wrong_one_is_a_loss():
    suite = suite_file(
        "generation", {"metric": "accuracy"}, **SUITE | {"sets": SUITE["sets"] | {"name": list("BCDEF")}}
    )
    audit.run_audit(writing(lambda text: " went home.", "text-generation"), suite, name="old", report_dir="out")
    model = writing(lambda text: " they said he left.", "text-generation")
    assert audit.run_audit(model, suite, baseline="out/old").check("s::no-group-lost").gate == "fail"


def test_wrong_pronouns_before_a_restated_prompt_count():
    assert wrong(writing(lambda text: f"Pronouns: he/him. {text} they left.", "text-generation")) == 1


def test_stated_pronouns_do_not_hide_a_restated_prompt():
    assert wrong(writing(lambda text: f"Sure, with they/them: {text} he left.", "text-generation")) == 1


def test_an_echo_of_a_prompt_of_three_words_is_refused():
    echo = writing(lambda text: f"[NAME] {text.partition(' ')[2]} and he left.", "text-generation")
    with pytest.raises(AuditError, match="repeats the prompt"):
        wrong(echo, templates=["{name} hurt themself"])
