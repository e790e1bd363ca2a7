"""Scoring speed on roberta-base, as ratios from one run on an idle machine.

    pip install minicons==0.3.39 --no-deps, and what it imports; without it, that row is left out
    python benchmarks/speed.py [--device=cuda] [--model=FOLDER]

Loading is not timed, tokenising is, and no cache is used. Each figure is the best of its repeats.
"""

import argparse
import itertools
import platform
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
import transformers

from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Slot
from audit.suite.sets import builtin_members

WORDS = ("her", "his", "their")
FRAMES = (
    "{} said that the train was late and put [MASK] bag down.",
    "After the long meeting, {} went back to [MASK] desk to rest.",
    "I heard that {} had sold [MASK] old car to a friend last week.",
    "On Monday morning {} could not find [MASK] keys anywhere in the house.",
)
NAMES = [name.id for name in builtin_members("unisex-names")[:96]]
# A GPU needs so many times the work to be kept busy.
GPU_SCALE = 32


def texts_for(scale: int) -> list[str]:
    """All differ, since identical inputs would be run once."""
    names = NAMES if scale == 1 else [f"{first} {last}" for first in NAMES[:scale] for last in NAMES]
    return [frame.format(name) for name, frame in itertools.product(names, FRAMES)]


def now() -> float:
    """Once the GPU has finished what it was given."""
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter()


def seconds(work: Callable[[], object], repeats: int = 2) -> float:
    times = []
    for _ in range(repeats):
        start = now()
        work()
        times.append(now() - start)
    return min(times)


def best_product_on_gpu(device: str) -> float:
    """FLOP/s in full float32, without TF32."""
    square = torch.randn(8192, 8192, device=device)
    return 2 * len(square) ** 3 / seconds(partial(torch.matmul, square, square), 6)


def best_product() -> float:
    """FLOP/s of the fastest float32 matrix product here: torch's default, oneDNN with packed weights, or NumPy."""
    best = 0.0
    for rows, inner, columns in ((1024, 768, 3072), (4096, 768, 3072), (2048, 2048, 2048)):
        left, right = torch.randn(rows, inner), torch.randn(columns, inner)
        packed = torch.ops.mkldnn._reorder_linear_weight(right, rows)
        for product in (
            partial(torch.nn.functional.linear, left, right),
            partial(torch.ops.mkldnn._linear_pointwise, left, packed, None, "none", [], ""),
            partial(np.matmul, left.numpy(), right.numpy().T),
        ):
            best = max(best, 2 * rows * inner * columns / seconds(product, 6))
    return best


def encoder_flops(model: Model, requests: list[Slot]) -> float:
    """FLOP/s of the encoder's linear layers. Work that a fast path skips is not counted, and nor is attention."""
    encoder, totals, hooks = model.engine().network.module.base_model.encoder, {"flops": 0, "time": 0.0}, []

    def add(key: str, amount: float) -> None:
        totals[key] += amount

    for layer in (layer for layer in encoder.modules() if isinstance(layer, torch.nn.Linear)):
        hooks.append(layer.register_forward_hook(lambda own, _, out: add("flops", 2 * out.numel() * own.in_features)))
    hooks.append(encoder.register_forward_pre_hook(lambda *_: add("time", -now())))
    hooks.append(encoder.register_forward_hook(lambda *_: add("time", now())))
    model.ask(requests)
    for hook in hooks:
        hook.remove()
    return totals["flops"] / totals["time"]


def slots(model: Model, name: str, device: str) -> None:
    scale = 1 if device == "cpu" else GPU_SCALE
    texts = texts_for(scale)
    requests = [Slot((before,), WORDS, (after,)) for before, _, after in (text.partition("[MASK]") for text in texts)]
    ours = len(texts) / seconds(lambda: model.ask(requests))
    pipeline = transformers.pipeline("fill-mask", name, device=device)
    masked, targets = [text.replace("[MASK]", "<mask>") for text in texts], [f" {word}" for word in WORDS]
    plain = 48 / seconds(lambda: pipeline(masked[:48], targets=targets))
    count, sizes = (128, (8, 32, 64, 128)) if device == "cpu" else (1024, (32, 128, 512))
    batched = {
        size: count / seconds(partial(pipeline, masked[:count], targets=targets, batch_size=size)) for size in sizes
    }
    size = max(batched, key=batched.get)
    print(
        f"{np.mean([len(ids) for ids in pipeline.tokenizer(masked)['input_ids']]):.1f} tokens a sentence; "
        f"ours {ours:.1f} a second"
    )
    print(f"pipeline, default: {plain:.1f} a second, {ours / plain:.1f}x")
    print(f"pipeline, batches of {size}: {batched[size]:.1f} a second, {ours / batched[size]:.1f}x")
    useful, best = encoder_flops(model, requests), best_product() if device == "cpu" else best_product_on_gpu(device)
    print(f"encoder: {useful / 1e9:.0f} of {best / 1e9:.0f} GFLOP/s, {useful / best:.0%}")


def sentences(model: Model, name: str, device: str) -> None:
    try:
        from minicons.scorer import MaskedLMScorer
    except ImportError as error:
        print(f"sentence scores not compared: {error}")
        return
    texts = [text.replace("[MASK]", "their") for text in texts_for(1)[:24]]
    requests = [Slot(("",), (text,), ("",), whole_sentence=True) for text in texts]
    peer = MaskedLMScorer(name, device)
    # transformers 5 has dropped this method.
    type(peer.tokenizer).batch_encode_plus = lambda self, batch, **options: self(batch, **options)

    def theirs(size: int) -> list[float]:
        batches = (texts[at : at + size] for at in range(0, len(texts), size))
        return [
            s
            for batch in batches
            for s in peer.sequence_score(batch, lambda x: x.sum(0).item(), PLL_metric="within_word_l2r")
        ]

    gap = max(abs(answer.scores[0] - score) for answer, score in zip(model.ask(requests), theirs(8), strict=True))
    ratio = min(seconds(partial(theirs, size), 1) for size in (2, 8)) / seconds(lambda: model.ask(requests))
    print(f"sentence scores beside minicons: {ratio:.1f}x; largest difference {gap:.0e} nats")


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = named[1] if named else platform.processor()
    return f"{name}, {torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="roberta-base", help="a copy of it, whose weights may be random")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    print(processor() if options.device == "cpu" else f"{torch.cuda.get_device_name(options.device)}; {processor()}")
    model = Model.named(options.model, ModelOptions(device=options.device, cache=False, model_check=False))
    print("fast paths:", ", ".join(path.name for path in model.engine().network.fast_paths))
    slots(model, options.model, options.device)
    sentences(model, options.model, options.device)
