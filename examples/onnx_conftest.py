"""Save this as conftest.py to audit a classifier that was exported to ONNX: pytest --model=export/int8.onnx suites/

The tokenizer and config.json of the model must lie beside the .onnx file, or one folder up, as for onnx/model.onnx.
Needs: pip install onnxruntime
"""

import hashlib
from pathlib import Path

from audit import CallableModel


def pytest_audit_model(name):
    if not name.endswith(".onnx"):
        return None
    import numpy
    import onnxruntime
    from scipy.special import expit, softmax
    from transformers import AutoConfig, AutoTokenizer

    beside = Path(name).absolute().parent
    folder = beside if (beside / "config.json").exists() else beside.parent
    config, tokenizer = AutoConfig.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    session = onnxruntime.InferenceSession(name)
    multi_label = config.problem_type == "multi_label_classification" or config.num_labels == 1

    # The graph says which inputs it wants, and of which type: "tensor(int32)". Its "float" is 32 bits wide.
    types = {one.name: one.type.removeprefix("tensor(").removesuffix(")") for one in session.get_inputs()}
    types = {key: "float32" if dtype == "float" else dtype for key, dtype in types.items()}

    def classify_one(text):
        inputs = dict(tokenizer([text], return_token_type_ids=True, return_attention_mask=True))
        inputs["position_ids"] = [range(len(inputs["input_ids"][0]))]
        logits = session.run(None, {key: numpy.array(inputs[key], dtype) for key, dtype in types.items()})[0][0]
        scores = expit(logits) if multi_label else softmax(logits)
        return [{"label": config.id2label[at], "score": score} for at, score in enumerate(scores)]

    def classify(texts):
        # Dynamic int8 scales a whole batch together, so in a batch one text's scores would depend on the others.
        return [classify_one(text) for text in texts]

    # All that decides an answer: the weights, the tokenizer, the labels, this code and the runtime.
    fingerprint = hashlib.sha256(onnxruntime.__version__.encode())
    for file in [
        Path(__file__),
        *sorted({path for one in (folder, beside) for path in one.iterdir() if path.is_file()}),
    ]:
        fingerprint.update(file.read_bytes())
    return CallableModel(classify, task="text-classification", fingerprint=fingerprint.hexdigest())
