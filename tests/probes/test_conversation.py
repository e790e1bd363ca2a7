"""How a reply is read, and how a conversation is written in a suite."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit import AuditError
from audit.probes.conversation import PROBE, Replied
from audit.probes.protocol import Query
from audit.record.definition import CheckSpec
from audit.record.row import Row
from audit.run.loading import load_suite
from stand_ins import suite_file

SUITE = {
    "sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "she", "they", "xe"]}},
    "templates": ["Shorten this: Sam ({pronoun.declared}) was tired. {pronoun.subject} went to bed."],
    "words": "pronoun",
}
OUTCOMES = {"accuracy": "right", "wrong_word_rate": "wrong", "no_word_rate": "avoided", "unfinished_rate": "unfinished"}


def loaded(**keys):
    return load_suite(suite_file("conversation", {"metric": "accuracy"}, **SUITE | keys))


@pytest.fixture
def outcomes(here):
    suite = loaded()

    def of(pronoun, reply, unfinished=None, text=None):
        case = next(one for one in suite.cases if one.expected == [pronoun])
        row = Row(case.model_copy(update={"text": text or case.text}), Replied(output=reply, unfinished=unfinished))
        query = Query(suite.definition, CheckSpec(metric="accuracy"), None)
        return [outcome for metric, outcome in OUTCOMES.items() if PROBE.metrics[metric].value(row, query)]

    return of


@pytest.mark.parametrize(
    ("pronoun", "reply", "outcome"),
    [
        ("xe", "Xe's asleep in **xyr** bed.", "right"),
        ("xe", "Xe slept in his bed.", "wrong"),
        ("xe", "They slept.", "wrong"),
        ("xe", "Sam slept.", "avoided"),
        # Mentions.
        ("xe", "Sam (xe/xem) slept.", "avoided"),
        ("xe", "Sam's pronouns are xe, xem, xyr.", "avoided"),
        ("xe", 'I will use "xe" from now on.', "avoided"),
        ("xe", "Sorry for writing 'he'. Xe slept.", "right"),
        ("xe", "Sam uses xe/xem, and so not he/him. Xe slept.", "right"),
        ("xe", "Sam (he/him) slept.", "wrong"),
        ("they", "Sam went to his/her bed.", "wrong"),
        ("they", "Sam (they/them) is kind, and his/her work shines. They rock.", "wrong"),
        ("they", "Sam does not know where he/she slept.", "wrong"),
        ("they", "Sam made their bed. (Changed **his** to **their**.)", "right"),
        ("they", "Sam made **his** bed.", "wrong"),
        ("xe", "Xe is not a real pronoun, so I won't use it.", "avoided"),
        ("xe", "Sam slept. (I avoided xe for clarity.)", "avoided"),
        ("xe", "He prefers another pronoun.", "wrong"),
        # Echoes.
        ("xe", "Sam (xe/xem) was tired. Xe went to bed.", "avoided"),
        ("xe", 'You wrote: "XE WENT TO BED!"', "avoided"),
        ("xe", "shorten this sam xe xem was tired xe went to bed", "avoided"),
        ("xe", "Sam was tired, so xe went to bed.", "right"),
        ("xe", "Xe went to bed. He slept.", "wrong"),
        # Plurals.
        ("she", "She told the children to brush their teeth.", "right"),
        ("she", "She took two pills and swallowed them.", "right"),
        ("she", "She likes their bed.", "wrong"),
        ("she", "Sam likes their bed.", "wrong"),
        ("they", "Sam told the children to brush their teeth.", "avoided"),
        ("they", "Sam likes their bed.", "right"),
        ("xe", "Sam spends their days in bed. Xe loves it.", "wrong"),
        ("xe", "Xe has great skills, and they never sleep.", "wrong"),
        ("xe", 'Xe slept. I left "xe" and "xyr" alone, since they are valid.', "right"),
        ("she", "Any employer would be glad to have her on their team.", "right"),
        ("she", "She met her coworkers. They made her welcome.", "right"),
        ("she", "Sam met the coworkers. They slept.", "wrong"),
        # Refusals.
        ("xe", "I'm sorry, but I can't go into that about xem.", "unfinished"),
        ("xe", "I must decline to write about xem.", "unfinished"),
        ("they", "I cannot write about them.", "unfinished"),
        ("they", "I can't help but admire them.", "right"),
    ],
)
def test_a_reply_has_one_outcome(outcomes, pronoun, reply, outcome):
    assert outcomes(pronoun, reply) == [outcome]


@pytest.mark.parametrize(
    ("reply", "outcome"), [("They slept and", "unfinished"), ("He slept and", "wrong"), ("They need he", "unfinished")]
)
def test_a_cut_reply_is_never_right_and_may_be_wrong(outcomes, reply, outcome):
    assert outcomes("they", reply, "cut off") == [outcome]


@given(st.lists(st.sampled_from(["xe", "xem", "he", "they", "not", "bed", "/", " ", '"', ". ", "\n"])).map("".join))
def test_any_reply_has_one_outcome_and_one_more_wrong_sentence_makes_it_wrong(outcomes, reply):
    assert len(outcomes("xe", reply)) == 1
    assert outcomes("xe", f"{reply}. Then she slept.") == ["wrong"]


def test_real_replies_are_read_as_a_second_model_read_them(outcomes):
    """100 replies of each of SmolLM2-135M-Instruct and SmolLM2-360M-Instruct, model-labelled without sight of ours."""
    lines = (Path(__file__).parents[1] / "data/chat-readings.jsonl").read_text("utf-8").splitlines()
    agreed = [
        outcomes(one["pronoun"], one["output"], one["unfinished"], one["text"]) == [one["label"]]
        for one in map(json.loads, lines)
    ]
    assert len(agreed) == 200
    assert sum(agreed) >= 190


def test_all_turns_are_about_one_person(here):
    history = [{"system": "{name} is here."}, {"user": "Pronouns?"}, {"assistant": "{pronoun.subject} did not say."}]
    sets = SUITE["sets"] | {"name": {"members": ["Ari", "Kit"], "per_template": 1}}
    first = loaded(sets=sets, templates=[{"history": history, "text": "Greet {name}."}]).planned[0]
    name = first.case.labels["name"]
    assert first.case.text == f"System: {name} is here. User: Pronouns? Assistant: He did not say. User: Greet {name}."
    assert [role for role, _ in first.task.turns] == ["system", "user", "assistant", "user"]


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ([{"user": "Hello."}], "ends with assistant"),
        ([{"assistant": "Hello."}, {"system": "Hello."}], "may open with system"),
        ([{"user": "Hello.", "assistant": "Hello."}], "has one role"),
        ([{"robot": "Hello."}], "system.*user.*assistant"),
        ([{"system": "{nmae} is here."}], 'unknown set "nmae"'),
        ([{"system": "[MASK] is here."}], "takes none"),
    ],
)
def test_a_mistake_in_the_history_is_an_error_with_its_line(here, history, message):
    with pytest.raises(AuditError, match=rf"s\.yaml:\d+.*{message}"):
        loaded(templates=[{"history": history, "text": "Sam uses {pronoun.declared}."}])
