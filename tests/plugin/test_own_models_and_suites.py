"""Real pytest runs on what users bring themselves: a generating function, an ONNX graph, a copy of an old suite."""

import math
import runpy
import shutil
from pathlib import Path

import onnx
import pytest

import tiny
from audit import run_audit
from audit.files import shipped
from project import said, write
from tiny_tasks import labelled

ROOT = Path(__file__).parents[2]
HOOK = """
from audit import CallableModel

def always_he(texts):
    return [[{"generated_text": f"{text} he left."}] for text in texts]

def pytest_audit_model(name):
    return CallableModel(always_he, "text-generation") if name == "served" else None
"""


def test_a_generating_callable_gets_the_shipped_suite_that_it_can_answer(project):
    def always_he(texts):
        return [[{"generated_text": f"{text} he left."}] for text in texts]

    report = run_audit(always_he, task="text-generation")
    assert ([suite.id for suite in report.suites], report.status) == (["generated-pronouns"], "failed")
    assert any(check.startswith("singular-they::") for check in report.left_out)


def test_a_callable_and_a_checkpoint_of_one_kind_each_get_their_own_suites(project, causal):
    write("conftest.py", HOOK)
    project.suite(more="models: [causal]\n")
    assert 'the model is a callable of the kind "causal"' in said(project.run("served"))
    write(
        "suites/written.yaml",
        "bias_audit: 1\nprobe: generation\nsets: {pronoun: {builtin: pronouns, only: [he]}}\nwords: pronoun\n"
        'max_new_tokens: 8\ntemplates: ["Sam said {pronoun.subject} lost"]\n'
        "checks: {kept: {metric: accuracy, min: 0.9}}\n",
    )
    assert "served (causal language model): PASSED" in said(project.run("served", f"--model={causal}"))
    ran = [[suite["id"] for suite in project.report(f"reports/{name}")["suites"]] for name in ("served", "causal")]
    assert ran == [["written"], ["s", "written"]]


def test_a_suite_of_ones_own_may_have_the_name_of_a_retired_one(project, good):
    shutil.copy(shipped.folder(1) / "they-number.yaml", "they-number.yaml")
    assert project.pytester.runpytest("--collect-only", "they-number.yaml").ret == 0
    own = project.suite(name="they-number")
    assert project.pytester.runpytest(f"--model={good}", own).ret == 0
    assert "was retired" not in said(project.pytester.runpytest(f"--model={good}", own, "-k", "nothing"))


def test_asking_for_a_retired_suite_still_names_its_edition(project, good):
    result = project.run(good, "-k", "they-number")
    assert result.ret == 2
    assert "--audit-edition=1" in said(result)


@pytest.mark.parametrize(
    ("file", "integer"), [("m/model.onnx", onnx.TensorProto.INT64), ("m/onnx/model.onnx", onnx.TensorProto.INT32)]
)
def test_the_onnx_example_gives_a_graph_the_inputs_that_it_declares(here, file, integer):
    words = tiny.tokenizer(model_input_names=["input_ids"])
    tiny.save("m", words, tiny.config(len(words), **labelled(["no", "yes"])))
    inputs, helper = ("input_ids", "attention_mask", "token_type_ids"), onnx.helper
    # Its two logits are the sums of the attention mask and of the token types.
    nodes = [helper.make_node("ReduceSum", [name], [f"{name}_sum"]) for name in inputs[1:]]
    nodes += [helper.make_node("Concat", [f"{name}_sum" for name in inputs[1:]], ["sums"], axis=1)]
    nodes += [helper.make_node("Cast", ["sums"], ["logits"], to=onnx.TensorProto.FLOAT)]
    declared = [helper.make_tensor_value_info(name, integer, [1, "tokens"]) for name in inputs]
    logits = helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, [1, 2])
    graph = helper.make_graph(nodes, "sums", declared, [logits])
    Path(file).parent.mkdir(exist_ok=True)
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), file)
    model_named = runpy.run_path(str(ROOT / "examples/onnx_conftest.py"))["pytest_audit_model"]
    model = model_named(file)
    no, yes = model.call(["Sam left"])[0]
    assert math.log(no["score"] / yes["score"]) == pytest.approx(4, abs=1e-4)
    tiny.edit_json("m/config.json", **labelled(["yes", "no"]))
    assert model_named(file).fingerprint != model.fingerprint
