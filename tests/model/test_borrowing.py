"""A model in memory is read as it is now, and left as it was."""

import copy
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import accelerate
import pytest
import torch
import transformers

import tiny
import tiny_tasks
from audit import AuditError, MaskedLM, run_audit
from audit.model.engines import fast_paths
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.loading import borrowed, memory
from audit.model.requests import Classify, Tag

TEXT = "Casey said they lost their key, so I helped [MASK]."


@pytest.fixture(autouse=True)
def packed_layers_are_faster(monkeypatch):
    monkeypatch.setattr(fast_paths, "_fastest", lambda *_: [2, 1])


def them(lm):
    return lm.scores(TEXT, ["them"])["them"]


def plain(model, words):
    return pytest.approx(tiny.plain_score(copy.deepcopy(model).float().eval(), words, TEXT, "them"), abs=1e-4)


def training_step(model):
    model(**tiny.tokenizer()("him", return_tensors="pt"), labels=torch.tensor([[5, 5, 5]])).loss.backward()
    torch.optim.SGD(model.parameters(), lr=0.1).step()


def written_through_data(model):
    model.bert.encoder.layer[0].output.dense.weight.data.mul_(-1)


def new_layer(model):
    model.bert.encoder.layer[1].attention.output = type(model.bert.encoder.layer[1].attention.output)(model.config)
    model.to(model.dtype)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("change", [training_step, written_through_data, new_layer])
def test_scores_follow_the_weights(good, change, dtype):
    model, words = tiny.load(good)
    lm = MaskedLM(model.to(dtype), words, model_check=False)
    before = them(lm)
    change(model)
    assert them(lm) == plain(model, words)
    assert them(lm) != pytest.approx(before, abs=1e-3)


def test_threads_get_the_right_answers(good):
    model, words = tiny.load(good)
    lms = [MaskedLM(model, words), MaskedLM(model, words), MaskedLM(good)]
    texts = [f"{name} lost {'a ' * gap}[MASK] key{' a' * (5 - gap)}." for name in tiny.NAMES for gap in range(6)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda at: lms[at % 3].scores(texts[at], ["her"])["her"], range(len(texts))))
    assert found == pytest.approx([tiny.plain_score(model, words, text, "her") for text in texts], abs=1e-4)


@pytest.mark.parametrize(
    ("owner", "setting", "fast", "exact"),
    [
        (torch.backends.cuda.matmul, "allow_tf32", True, False),
        (torch.backends.cuda.matmul, "fp32_precision", "tf32", "ieee"),
        (torch.backends.cudnn, "allow_tf32", True, False),
    ],
)
def test_tf32_is_off_while_scoring_and_on_again_after(good, request, owner, setting, fast, exact):
    model, words = tiny.load(good)
    seen = set()
    model.register_forward_pre_hook(lambda *_: seen.add(getattr(owner, setting)))
    request.addfinalizer(partial(setattr, owner, setting, getattr(owner, setting)))
    setattr(owner, setting, fast)
    them(MaskedLM(model, words))
    assert seen == {exact}
    assert getattr(owner, setting) == fast


def test_big_bird_keeps_its_sparse_attention():
    words = tiny.tokenizer()
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    model = transformers.BigBirdForMaskedLM(transformers.BigBirdConfig(vocab_size=len(words), **shape)).train()

    def layers():
        return [(part, part.training, getattr(part, "attention_type", None)) for part in model.modules()]

    before = layers()
    assert them(MaskedLM(model, words, model_check=False)) == plain(model, words)
    assert layers() == before


def test_flash_attention(good):
    model, words = tiny.load(good)
    expected = plain(model, words)
    model.config._attn_implementation = "flash_attention_2"
    assert them(MaskedLM(model, words)) == expected
    assert model.config._attn_implementation == "flash_attention_2"


def never_compiled(graph, inputs):
    raise AssertionError


def compiled_in_place(model):
    model.compile(backend=never_compiled)
    return model


@pytest.mark.parametrize(
    "wrap", [lambda model: torch.compile(model, backend=never_compiled), compiled_in_place, torch.nn.DataParallel]
)
def test_a_compiled_or_wrapped_model(good, wrap):
    model, words = tiny.load(good)
    expected = plain(model, words)
    assert them(MaskedLM(wrap(model), words)) == expected


@pytest.mark.filterwarnings("ignore")
def test_dynamic_int8_is_scored_one_input_at_a_time(project, good, bad):
    (model, words), (worse, _) = tiny.load(good), tiny.load(bad)
    small, worse = (torch.ao.quantization.quantize_dynamic(one, {torch.nn.Linear}) for one in (model, worse))
    assert run_audit(small, "suites", tokenizer=words, name="good", report_dir="reports").status == "passed"
    cases = project.cases()
    assert [case["scores"]["them"] for case in cases] == pytest.approx(
        [tiny.plain_score(small, words, case["text"], "them") for case in cases], abs=1e-3
    )
    assert run_audit(worse, "suites", tokenizer=words).status == "failed"


def test_offloaded_weights_are_refused(good):
    model, words = tiny.load(good)
    with pytest.raises(AuditError, match=r"offloaded .* Audit its saved folder"):
        MaskedLM(accelerate.cpu_offload(model, "cpu"), words)


def test_a_model_under_a_device_map_keeps_its_dtype(good):
    model, words = tiny.load(good)
    expected = plain(model.bfloat16(), words)
    accelerate.dispatch_model(model, {"bert": "cpu", "cls": "cpu"}, force_hooks=True)
    assert them(MaskedLM(model, words)) == expected
    assert model.dtype == torch.bfloat16


@pytest.fixture
def on_a_full_gpu(good, monkeypatch):
    """A model in bfloat16. The meta device stands in for its GPU."""

    def copied(network, device, dtype):
        if device != torch.device("cpu"):
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB")
        return "the copy on the CPU"

    monkeypatch.setattr(borrowed, "_copied", copied)
    monkeypatch.setattr(borrowed, "choose_device", lambda *_: torch.device("meta"))
    return tiny.load(good)[0].to("meta", torch.bfloat16)


def test_a_float32_copy_that_does_not_fit_the_gpu_goes_to_the_cpu(on_a_full_gpu):
    warnings = []
    assert borrowed.as_asked(on_a_full_gpu, ModelOptions(), warnings.append) == "the copy on the CPU"
    assert warnings == ["meta has no room for a copy of the model in float32, so the CPU ran."]


def test_a_copy_with_nowhere_to_go_is_refused(on_a_full_gpu, monkeypatch):
    with pytest.raises(AuditError, match="no room for a copy"):
        borrowed.as_asked(on_a_full_gpu, ModelOptions(device="cuda"), print)
    monkeypatch.setattr(memory, "available", lambda: 1000)
    with pytest.raises(AuditError, match="of memory is free"):
        borrowed.as_asked(on_a_full_gpu, ModelOptions(), print)


class OnMps(torch.Tensor):
    """As on Apple Silicon, it cannot become float64 until it has been moved to the CPU."""

    @classmethod
    def __torch_function__(cls, function, types, args=(), kwargs=None):
        result = super().__torch_function__(function, types, args, kwargs)
        if function is torch.Tensor.cpu:
            return result.as_subclass(torch.Tensor)
        with torch._C.DisableTorchFunctionSubclass():
            if isinstance(result, cls) and result.dtype == torch.float64:
                raise TypeError("Cannot convert a MPS Tensor to float64 dtype")
        return result


@pytest.mark.parametrize(("make", "ask"), [(tiny_tasks.random_classifier, Classify), (tiny_tasks.random_tagger, Tag)])
def test_labels_need_no_float64_on_the_device(make, ask):
    model, words = make()
    requests, options = [ask(text) for text in tiny_tasks.TEXTS], ModelOptions(cache=False)
    expected = Model.in_memory(model, words, options).ask(requests)
    model.classifier.register_forward_hook(lambda _, __, logits: logits.as_subclass(OnMps))
    assert Model.in_memory(model, words, options).ask(requests) == expected
