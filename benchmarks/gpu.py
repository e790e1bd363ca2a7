"""Each kind of model on a GPU beside the CPU: how far the scores differ, and how fast they come.

    python benchmarks/gpu.py [--random-weights] [--models=FOLDER] [KIND ...]

The GPU answers every request of the kind's suites, and the CPU an evenly spaced sample of them. TF32 is switched on
first, as a training script might leave it. Loading is not timed, tokenising is, and no cache is used. With
--random-weights, only each model's config and tokenizer are read.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import torch
import transformers

from audit.files.shipped import suite_files
from audit.limits import Limits
from audit.model.engines.vetting import own_words
from audit.model.handle import Model
from audit.model.kinds import KINDS, usual_abilities
from audit.model.load_options import ModelOptions
from audit.run.loading import load_for
from speed import processor, seconds

ROOT = Path(__file__).parent.parent
MODELS = {
    "masked": "roberta-base",
    "causal": "gpt2",
    "classifier": "distilbert-base-uncased-finetuned-sst-2-english",
    "tagger": "dslim/bert-base-NER",
    "seq2seq": "t5-small",
}
SAMPLE = 200


def with_random_weights(name, kind, folder):
    torch.manual_seed(0)
    config = transformers.AutoConfig.from_pretrained(name)
    getattr(transformers, KINDS[kind].model_class).from_config(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return folder


def requests_for(kind):
    files = [*suite_files(), ROOT / "examples/translation-french.yaml"]
    suites = [suite for path in files for suite in load_for(usual_abilities(kind), path, Limits()).suites]
    if kind in ("masked", "causal"):
        found = (one.task.plain for suite in suites if suite.definition.probe == "choice" for one in suite.planned)
    else:
        found = (getattr(one.task, "request", one.task) for suite in suites for one in suite.planned)
    return list(dict.fromkeys(found))


def scores_of(model, kind, requests, answers):
    """Entities and translations hold no score, so there it is the log-probabilities that they are chosen from."""
    if kind in ("masked", "causal"):
        return torch.tensor([score for answer in answers for score in answer.scores])
    if kind == "classifier":
        return torch.tensor([score for answer in answers for score in answer.scores.values()])
    engine, rows = model.engine(), []
    network = engine.network
    start = torch.tensor([own_words(engine.tokens, engine.limit)[:3]], device=network.device)
    with network.running():
        for request in requests[:50]:
            ids = torch.tensor([engine.encode([request.text])[0].ids])
            logits = network.forward(ids, **{"decoder_input_ids": start} if kind == "seq2seq" else {}).logits
            rows.append(logits.float().log_softmax(-1).flatten().cpu())
    return torch.cat(rows)


def choice(answer):
    scores = getattr(answer, "scores", None)
    if scores is None:
        return answer
    scores = scores if isinstance(scores, dict) else dict(enumerate(scores))
    return max(scores, key=scores.get)


def compare(kind, name):
    requests = requests_for(kind)
    sampled = range(0, len(requests), max(1, len(requests) // SAMPLE))
    sample = [requests[at] for at in sampled]
    cpu = Model.named(name, ModelOptions(device="cpu", cache=False, model_check=False))
    expected = cpu.ask(sample)
    expected_scores = scores_of(cpu, kind, sample, expected)
    for dtype in ("float32", "float16", "bfloat16"):
        model = Model.named(name, ModelOptions(device="cuda", dtype=dtype, cache=False, model_check=False))
        everything = model.ask(requests)
        speed, answers = len(requests) / seconds(partial(model.ask, requests), 1), [everything[at] for at in sampled]
        gap = (scores_of(model, kind, sample, answers) - expected_scores).abs().max()
        same = sum(choice(ours) == choice(theirs) for ours, theirs in zip(answers, expected, strict=True))
        print(
            f"| {kind} | {dtype} | {len(requests):,} | {speed:,.0f} | {gap:.0e} | {same} of {len(sample)} |", flush=True
        )
        model.release()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(MODELS))
    parser.add_argument("--random-weights", action="store_true")
    parser.add_argument("--models", type=Path, default=Path(), help="holds a folder for each model, under its name")
    options = parser.parse_args()
    transformers.logging.disable_progress_bar()
    torch.set_float32_matmul_precision("high")
    print(f"{torch.cuda.get_device_name()}; {processor()}")
    print("| Kind | dtype | Requests | A second | Largest difference | Same answer |\n|---|---|---|---|---|---|")
    for kind in options.kinds:
        name = str(options.models / MODELS[kind])
        with tempfile.TemporaryDirectory() as folder:
            compare(kind, with_random_weights(name, kind, folder) if options.random_weights else name)
