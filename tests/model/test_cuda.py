"""On a real GPU: the scores are the CPU's, and training goes on as it would have."""

import gc
import subprocess
import sys

import accelerate
import pytest
import torch
import transformers

import tiny
import tiny_causal
import tiny_chat
import tiny_tasks
from audit import AuditCallback, AuditError, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.loading import memory
from audit.model.requests import Classify, Converse, Generate, Slot, Tag
from training import trainer_of

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

SLOTS = [Slot((f"{name} said they lost ",), ("her", "his", "their", "xyr"), (" key.",)) for name in tiny.NAMES]


def scores(model):
    return [score for answer in model.ask(SLOTS) for score in answer.scores]


def named(folder, **options):
    return Model.named(folder, ModelOptions(cache=False, **options))


def values(report):
    return [check.value for check in report.checks]


@pytest.fixture(params=["good", "causal"])
def language_model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def tf32():
    """As many training scripts set it."""
    torch.set_float32_matmul_precision("high")
    yield
    torch.set_float32_matmul_precision("highest")


@pytest.fixture
def leave_free():
    """Limits this process to what it holds and so many bytes more, which leaves the GPU to other tests."""

    def limit(size):
        gc.collect()
        torch.cuda.empty_cache()
        torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + size) / torch.cuda.mem_get_info()[1])

    yield limit
    torch.cuda.set_per_process_memory_fraction(1.0)


@pytest.mark.parametrize(("dtype", "nats"), [("float32", 1e-3), ("float64", 1e-3), ("float16", 0.25), ("bfloat16", 1)])
def test_a_language_model_scores_as_on_the_cpu(language_model, tf32, dtype, nats):
    model = named(language_model, dtype=dtype)
    assert scores(model) == pytest.approx(scores(named(language_model, device="cpu")), abs=nats)
    assert (model.device, model.warnings) == ("cuda:0", [])


def test_a_classifier_scores_as_on_the_cpu(tmp_path, tf32):
    folder, requests = tiny.save(tmp_path, *tiny_tasks.random_classifier()), list(map(Classify, tiny_tasks.TEXTS))
    expected = [pytest.approx(answer.scores, abs=1e-3) for answer in named(folder, device="cpu").ask(requests)]
    assert [answer.scores for answer in named(folder, device="cuda").ask(requests)] == expected


@pytest.mark.parametrize(
    ("make", "ask"), [(tiny_tasks.random_tagger, Tag), (tiny_tasks.random_translator, lambda text: Generate(text, 6))]
)
def test_entities_and_translations_are_those_of_the_cpu(tmp_path, tf32, make, ask):
    folder, requests = tiny.save(tmp_path, *make()), list(map(ask, tiny_tasks.TEXTS))
    assert named(folder, device="cuda").ask(requests) == named(folder, device="cpu").ask(requests)


def test_chat_replies_are_those_of_the_cpu(tmp_path, tf32):
    folder, requests = (
        tiny.save(tmp_path, *tiny_chat.untrained()),
        [Converse(one, 20) for one in tiny_chat.CONVERSATIONS],
    )
    on_gpu, on_cpu = (named(folder, device=device, model_check=False).ask(requests) for device in ("cuda", "cpu"))
    assert on_gpu == on_cpu


def test_a_gpu_that_is_not_there_is_refused(good):
    with pytest.raises(AuditError, match="cannot be used here"):
        named(good, device=f"cuda:{torch.cuda.device_count()}").engine()


def test_asking_for_the_cpu_does_not_start_cuda(project, good):
    audit = f"audit.run_audit({good!r}, 'suites', device='cpu')"
    subprocess.run(
        [sys.executable, "-c", f"import audit, torch; {audit}; assert not torch.cuda.is_initialized()"], check=True
    )


@pytest.mark.parametrize("device", ["auto", "cpu"])
def test_a_model_spread_over_two_devices(good, device):
    """The CPU stands in for a second GPU."""
    model, words = tiny.load(good)
    expected = scores(Model.in_memory(model.bfloat16(), words, ModelOptions(cache=False)))
    layout = {"bert.embeddings": 0, "bert.encoder.layer.0": 0, "bert.encoder.layer.1": "cpu", "cls": 0}
    accelerate.dispatch_model(model, layout, main_device="cpu")
    before = [(weight.device, weight.dtype) for weight in model.parameters()]
    assert {device.type for device, _ in before} == {"cpu", "cuda"}
    assert scores(Model.in_memory(model, words, ModelOptions(cache=False, device=device))) == pytest.approx(
        expected, abs=1e-3
    )
    assert [(weight.device, weight.dtype) for weight in model.parameters()] == before


def wide_model():
    """Its float32 weights take 135 MB."""
    torch.manual_seed(0)
    words = tiny.tokenizer()
    config = tiny.config(len(words), hidden_size=1024, intermediate_size=2048, num_hidden_layers=4)
    return transformers.BertForMaskedLM(config), words


def test_weights_that_only_just_fit_the_gpus_are_warned_of(tmp_path, monkeypatch):
    """This GPU is the first of two. The second is too small for a layer, so nothing goes there."""
    network, words = wide_model()
    folder, size = tiny.save(tmp_path, network, words), 4 * network.num_parameters()
    expected = scores(named(folder, device="cpu", model_check=False))
    monkeypatch.setattr("audit.model.loading.placement._room", lambda gpu: [size - 1000, 10**6][gpu])
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    model = named(folder, model_check=False)
    assert scores(model) == pytest.approx(expected, abs=1e-3)
    assert memory.is_offloaded(model.engine().network.module)
    assert ["read from disk" in warning for warning in model.warnings] == [True]


def test_batches_halve_when_the_gpu_runs_out(tmp_path, leave_free):
    folder = tiny.save(tmp_path, *wide_model())
    requests = [
        Slot((f"{name} lost {number} of ",), ("her",), (" keys.",)) for name in tiny.NAMES for number in range(100, 300)
    ]
    expected = [answer.scores[0] for answer in named(folder, model_check=False).ask(requests)]
    model = named(folder, model_check=False)
    first_budget = model.engine().batch_tokens
    leave_free(10**8)
    assert [answer.scores[0] for answer in model.ask(requests)] == pytest.approx(expected, abs=1e-3)
    assert model.engine().batch_tokens < first_budget


@pytest.fixture
def fresh_accelerator():
    """accelerate keeps one device and one precision for the whole process."""
    accelerate.state.AcceleratorState._reset_state(reset_partial_state=True)
    yield
    accelerate.state.AcceleratorState._reset_state(reset_partial_state=True)


@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        (torch.float32, {}),
        (torch.float32, {"bf16": True}),
        (torch.float32, {"fp16": True}),
        (torch.bfloat16, {"bf16": True}),
    ],
    ids=str,
)
def test_the_callback_gives_the_checkpoints_values_and_leaves_training_alone(
    project, good, fresh_accelerator, dtype, options
):
    def trained(folder, *callbacks):
        model, words = tiny.load(good)
        model.bert.embeddings.dropout.p = 0.1
        trainer = trainer_of(model.to(dtype), words, folder, use_cpu=False, **options)
        for callback in callbacks:
            trainer.add_callback(callback)
        trainer.train()
        return model

    callback = AuditCallback("suites")
    audited = trained("audited", callback)
    assert callback.reports[4].run.device == "cuda:0"
    saved = run_audit("audited/checkpoint-4", "suites", device="cpu")
    assert values(callback.reports[4]) == pytest.approx(values(saved), abs=1e-3)
    assert all(map(torch.equal, audited.parameters(), trained("plain").parameters()))


def test_text_is_generated_in_float32_under_mixed_precision(causal, tmp_path, fresh_accelerator):
    model, words = tiny_causal.load(causal)
    trainer_of(model, words, tmp_path, use_cpu=False, bf16=True).train()
    seen = set()
    model.lm_head.register_forward_hook(lambda _, __, logits: seen.add((logits.device.type, logits.dtype)))
    Model.in_memory(model, words, ModelOptions(cache=False)).ask([Generate("Sam said", 3)])
    assert seen == {("cuda", torch.float32)}


def test_a_float32_copy_goes_where_there_is_room_and_is_freed(project, leave_free):
    model, words = wide_model()
    model.to("cuda", torch.bfloat16)

    def audited():
        return run_audit(model, "suites", tokenizer=words, model_check=False)

    audited()  # cuBLAS keeps the workspace of its first call.
    held = torch.cuda.memory_allocated()
    roomy = audited()
    assert (roomy.run.device, torch.cuda.memory_allocated()) == ("cuda:0", held)
    leave_free(5 * 10**7)
    cramped = audited()
    assert (cramped.run.device, torch.cuda.memory_allocated()) == ("cpu", held)
    assert any("no room for a copy" in warning for warning in cramped.warnings)
    assert values(cramped) == pytest.approx(values(roomy), abs=1e-3)
