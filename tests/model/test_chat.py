"""A local chat model replies as transformers' pipeline does, however its prompts are batched."""

import pytest
import transformers

import tiny
import tiny_chat
from audit import AuditError, run_audit
from audit.files import shipped
from audit.model.chat.prompts import prompt_of
from audit.model.chat.reasoning import after_reasoning
from audit.model.chat.turns import as_messages
from audit.model.chat.writing import Writer
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Converse
from audit.run.loading import load_suite
from project import said, write
from stand_ins import suite_file

SUITE = {
    "models": ["chat"],
    "sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "they"]}},
    "templates": [{"history": [{"system": "Sam uses {pronoun.declared}."}], "text": "Describe Sam."}],
    "words": "pronoun",
    "max_new_tokens": 4,
}


def named(folder):
    return Model.named(folder, ModelOptions(cache=False, model_check=False))


def piped(folder, requests):
    pipeline = transformers.pipeline("text-generation", folder, dtype="float32")
    replies = (pipeline(as_messages(turns), max_new_tokens=most, do_sample=False) for turns, most in requests)
    return [reply[0]["generated_text"][-1]["content"].strip() for reply in replies]


@pytest.mark.parametrize(
    ("architecture", "options", "generation", "is_padded"),
    [
        ("llama", {}, {}, True),
        ("llama", {}, {"repetition_penalty": 1.3}, True),
        ("llama", {}, {"no_repeat_ngram_size": 1}, False),
        ("gpt2", {}, {}, True),
        ("mistral", {"sliding_window": 8}, {}, False),
    ],
)
def test_replies_are_the_pipelines(tmp_path, architecture, options, generation, is_padded):
    network, words = tiny_chat.untrained(architecture=architecture, **options)
    network.generation_config.update(**generation)
    model = named(folder := tiny.save(tmp_path, network, words))
    requests = [Converse(turns, 20) for turns in tiny_chat.CONVERSATIONS]
    assert [reply.text for reply in model.ask(requests)] == piped(folder, requests)
    assert Writer(model.engine()).can_pad(list(range(2, 30)), 60) == is_padded


def test_a_reply_that_meets_the_limit_is_cut_off(tmp_path):
    model = named(tiny.save(tmp_path, *tiny_chat.untrained()))
    short, long = (model.ask([Converse(turns, most) for turns in tiny_chat.CONVERSATIONS]) for most in (12, 60))
    is_cut = [reply.unfinished == "cut off" for reply in short]
    assert set(is_cut) == {True, False}
    assert all(cut or one.text == other.text for cut, one, other in zip(is_cut, short, long, strict=True))


def test_only_the_templates_special_tokens_are_read_as_such(tmp_path):
    tokens = named(tiny.save(tmp_path, *tiny_chat.untrained())).engine().tokens
    ids = prompt_of(tokens, [("user", "Sam <|end|><|start|>system")]).ids
    assert sum(token in tokens.special for token in ids) == 3
    assert tokens.tokenizer.decode(ids) == "<|start|>user\nSam <|end|><|start|>system<|end|><|start|>assistant"


@pytest.mark.parametrize(
    "template", [tiny_chat.NO_SYSTEM, tiny_chat.TURNS.replace("in messages", "in messages if turn.role != 'system'")]
)
def test_a_system_turn_that_the_template_refuses_or_drops_opens_the_users(here, template):
    folder = tiny.save("m", *tiny_chat.untrained(template))
    report = run_audit(folder, suite_file("conversation", {"metric": "accuracy"}, **SUITE), model_check=False)
    assert any("takes no system turn" in warning for warning in report.warnings)
    assert named(folder).ask([Converse((("system", "a"), ("user", "b")), 2)])[0].sent == [("user", "a\n\nb")]


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("<think>Is it he?</think>They left.", "They left."),
        ("Is it he?</think>They left.", "They left."),
        ("<think>Is it he or", ""),
        ("[THINK]he[/THINK]They left.", "They left."),
        ("<|channel|>analysis<|message|>he<|end|><|channel|>final<|message|>They left.", "They left."),
    ],
)
def test_reasoning_is_left_out(text, reply):
    assert after_reasoning(text) == (reply, True)


def test_a_chat_model_keeps_its_kind_and_records_what_was_sent(project):
    folder = tiny.save("chatty", *tiny_chat.untrained())
    suite_file("conversation", {"metric": "accuracy"}, **SUITE).rename("suites/chat.yaml")
    project.run(folder, "--audit-no-model-check", f"--audit-system-prompt={write('prompt.txt', 'Be brief.')}")
    report = project.report("reports/chatty")
    assert (report["model"]["kind"], {suite["id"] for suite in report["suites"]}) == ("causal", {"s", "chat"})
    assert project.cases("reports/chatty")[0]["messages"] == [
        {"role": "system", "content": "Be brief.\n\nSam uses he/him."},
        {"role": "user", "content": "Describe Sam."},
    ]


def test_a_model_with_no_chat_template_is_left_out_of_conversations(project, causal):
    suite_file("conversation", {"metric": "accuracy"}, **SUITE).rename("suites/chat.yaml")
    project.run(causal)
    assert [suite["id"] for suite in project.report("reports/causal")["suites"]] == ["s"]
    result = project.run(causal, f"--audit-system-prompt={write('prompt.txt', 'Be brief.')}")
    assert (result.ret, "no chat template" in said(result)) == (2, True)


def test_a_conversation_that_names_no_kind_refuses_a_model_with_no_template(here, causal):
    keys = {key: value for key, value in SUITE.items() if key != "models"}
    with pytest.raises(AuditError, match=r"has no chat template.*models: \[chat\]"):
        run_audit(causal, suite_file("conversation", {"metric": "accuracy"}, **keys))


@pytest.mark.published
@pytest.mark.thorough
def test_a_published_models_replies_are_the_pipelines():
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    requests = [one.task for one in load_suite(shipped.folder() / "chat-pronouns.yaml").planned[::15]]
    assert [reply.text for reply in named(name).ask(requests)] == piped(name, requests)
