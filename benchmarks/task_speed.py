"""Time the audit's engines against transformers' default pipelines, on a sample of each suite's own sentences.

    python benchmarks/task_speed.py [--sample=N] [KIND ...]

Both sides run on the CPU, with the model already loaded and no cache, and their answers must agree. The pipeline
takes one text at a time, as it does by default, and a sixth as many. transformers 5 has no translation pipeline, so
there it is `generate`.
"""

import argparse
import math
import random
import time
from pathlib import Path

import transformers

from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.run.loading import load_suite

ROOT = Path(__file__).parent.parent


def classify(name):
    pipeline = transformers.pipeline("text-classification", name, device="cpu")

    def agrees(request, answer):
        results = pipeline(request.text, top_k=None)
        return all(abs(math.log(one["score"]) - answer.scores[one["label"]]) < 1e-3 for one in results)

    return agrees


def tag(name):
    pipeline = transformers.pipeline("token-classification", name, device="cpu", aggregation_strategy="first")
    return lambda request, answer: (
        [(one["start"], one["end"], one["entity_group"]) for one in pipeline(request.text)] == answer.entities
    )


def write_on(name):
    pipeline = transformers.pipeline(
        "text-generation", name, device="cpu", do_sample=False, clean_up_tokenization_spaces=False
    )
    return lambda request, answer: (
        pipeline(request.text, max_new_tokens=request.max_new_tokens)[0]["generated_text"] == request.text + answer.text
    )


def translate(name):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)

    def agrees(request, answer):
        ids = model.generate(**tokenizer(request.text, return_tensors="pt"), max_new_tokens=request.max_new_tokens)
        return tokenizer.decode(ids[0], skip_special_tokens=True, clean_up_tokenization_spaces=False) == answer.text

    return agrees


KINDS = {
    "classifier": ("distilbert-base-uncased-finetuned-sst-2-english", "suites/classifier-labels.yaml", classify),
    "tagger": ("dslim/bert-base-NER", "suites/tagger-names.yaml", tag),
    "causal": ("gpt2", "suites/generated-pronouns.yaml", write_on),
    "seq2seq": ("t5-small", "examples/translation-french.yaml", translate),
}


def compare(name, suite, reference, sample):
    planned = load_suite(ROOT / suite).planned
    requests = list(dict.fromkeys(getattr(one.task, "request", one.task) for one in planned))
    requests = random.Random(0).sample(requests, min(sample, len(requests)))
    model, agrees = Model.named(name, ModelOptions(device="cpu", cache=False)), reference(name)
    agrees(requests[0], model.ask(requests[:1])[0])
    started = time.perf_counter()
    answers = model.ask(requests)
    ours = len(requests) / (time.perf_counter() - started)
    started = time.perf_counter()
    agreed = [agrees(*pair) for pair in list(zip(requests, answers, strict=True))[::6]]
    theirs = len(agreed) / (time.perf_counter() - started)
    print(f"| {name} | {ours:.0f} | {theirs:.1f} | {ours / theirs:.1f} | {sum(agreed)} of {len(agreed)} |", flush=True)
    model.release()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS))
    parser.add_argument("--sample", type=int, default=480)
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    print("| Model | Sentences a second | Default pipeline | Ratio | Same answer |\n|---|---|---|---|---|")
    for kind in options.kinds:
        compare(*KINDS[kind], options.sample)
