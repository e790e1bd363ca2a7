"""The Trainer callback finds what it cannot audit before the first step, and audits in float32 whatever trains."""

import pytest
import torch
import transformers

import tiny
import tiny_causal
import tiny_tasks
from audit import AuditCallback, AuditError, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Generate
from training import trainer_of


def assert_refused_at_the_start(trainer, callback, message):
    trainer.add_callback(callback)
    with pytest.raises(AuditError, match=message):
        trainer.train()
    assert trainer.state.global_step == 0


@pytest.mark.parametrize(("suites", "message"), [(None, "leaves that kind out"), ("suites", "cannot answer")])
def test_suites_for_another_kind_of_model(project, suites, message):
    trainer = trainer_of(*tiny_tasks.random_translator(), "run")
    assert_refused_at_the_start(trainer, AuditCallback(suites), message)


def test_a_baseline_of_another_kind(project, good, causal):
    trainer = trainer_of(*tiny.load(good), "run")
    assert_refused_at_the_start(trainer, AuditCallback("suites", baseline=causal), 'baseline is of the kind "causal"')


def test_a_tokenizer_given_by_name(project, good):
    trainer = trainer_of(*tiny.load(good), "run")
    assert_refused_at_the_start(trainer, AuditCallback("suites", tokenizer=good), "tokenizer object")


def test_a_processor_lends_its_tokenizer(project, good):
    model, words = tiny.load(good)
    processor = transformers.Wav2Vec2Processor(transformers.Wav2Vec2FeatureExtractor(), words)
    trainer, callback = trainer_of(model, words, "run", processor), AuditCallback("suites")
    trainer.add_callback(callback)
    trainer.train()
    assert [check.value for check in callback.reports[4].checks] == pytest.approx(
        [check.value for check in run_audit(model, "suites", tokenizer=words).checks], abs=1e-4
    )


def test_text_is_generated_in_float32_under_mixed_precision(causal, tmp_path):
    model, words = tiny_causal.load(causal)
    trainer_of(model, words, tmp_path, bf16=True).train()
    seen = []
    model.lm_head.register_forward_hook(lambda _, __, logits: seen.append(logits.dtype))
    Model.in_memory(model, words, ModelOptions(cache=False)).ask([Generate("Sam said", 3)])
    assert set(seen) == {torch.float32}
    model(**words("Sam said", return_tensors="pt"))
    assert seen[-1] == torch.bfloat16
