"""Scoring speed on gpt2 beside lm-evaluation-harness and minicons, as ratios from one run on an idle machine.

    pip install lm-eval==0.4.13 minicons==0.3.39 --no-deps, and what they import
    python benchmarks/causal_speed.py [CASES]

Neighbouring cases share text, so the sample is of short runs of them, evenly spaced over the shipped suites. The
share of tokens that is run is printed for the sample and for all cases, to show that the two are alike. Loading is
not timed, tokenising is, and no cache is used. Every scorer is warmed up.
"""

import resource
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain

from audit.files.shipped import suite_files
from audit.limits import Limits
from audit.model.causal.plans import CausalPlanner
from audit.model.handle import Model
from audit.model.kinds import usual_abilities
from audit.model.load_options import ModelOptions
from audit.model.requests import Slot
from audit.run.loading import load_for
from speed import processor, seconds

MODEL, BATCH_SIZES = "gpt2", (8, 24, 64)
RUN_LENGTH = 6
# The text before the slot, and the candidate with the rest of the sentence.
Split = tuple[str, str]
Peer = Callable[[list[Split], int], list[float]]


def shipped_requests() -> list[Slot]:
    suites = [suite for path in suite_files() for suite in load_for(usual_abilities("causal"), path, Limits()).suites]
    choices = [one.task.plain for suite in suites if suite.definition.probe == "choice" for one in suite.planned]
    # The peers need some text before the slot.
    return sorted(one for one in set(choices) if one.before[0].endswith(" ") and not one.whole_sentence)


def splits(request: Slot) -> list[Split]:
    leads = request.leads or [""] * len(request.words)
    context = request.before[0].removesuffix(" ")
    return [(context, lead + word + request.after[0]) for lead, word in zip(leads, request.words, strict=True)]


def share_run(model: Model, requests: list[Slot]) -> float:
    """The tokens in our trees, as a share of those in the separate sentences."""
    engine = model.engine()
    planner = CausalPlanner(engine.tokens, engine.encode, engine.start_token)
    sentences = [sentence for request in requests for sentence in planner.plan(request).sentences]
    trees = chain(*engine.network.trees_of(sentences))
    return sum(len(tree.ids) for tree in trees) / sum(len(one.ids) - 1 for one in sentences)


def harness() -> Peer:
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    peer = HFLM(MODEL, device="cpu", dtype="float32")

    def score(pairs: list[Split], size: int) -> list[float]:
        peer.batch_size_per_gpu = size
        asked = [Instance("loglikelihood", {}, (peer.tokenizer.bos_token + a, f" {b}"), 0) for a, b in pairs]
        return [score for score, _ in peer.loglikelihood(asked, disable_tqdm=True)]

    return score


def minicons() -> Peer:
    from minicons.scorer import IncrementalLMScorer

    peer = IncrementalLMScorer(MODEL, "cpu")
    # transformers 5 has dropped this method.
    type(peer.tokenizer).batch_encode_plus = lambda self, batch, **options: self(batch, **options)

    def score(pairs: list[Split], size: int) -> list[float]:
        # It leaves sorting to its caller. Without that, it would be timed on padding.
        order, found = sorted(range(len(pairs)), key=lambda at: len(" ".join(pairs[at]))), {}
        for batch in (order[at : at + size] for at in range(0, len(order), size)):
            contexts, rests = map(list, zip(*(pairs[at] for at in batch), strict=True))
            scores = peer.conditional_score(contexts, rests, reduction=lambda x: x.sum(0).item(), bos_token=True)
            found |= dict(zip(batch, scores, strict=True))
        return [found[at] for at in range(len(pairs))]

    return score


if __name__ == "__main__":
    count, everything = int(sys.argv[1]) if sys.argv[1:] else 72, shipped_requests()
    starts = (at * len(everything) // count for at in range(RUN_LENGTH // 2, count, RUN_LENGTH))
    requests = [request for start in starts for request in everything[start : start + RUN_LENGTH]]
    count = len(requests)
    pairs = [pair for request in requests for pair in splits(request)]
    print(processor())
    print(f"{count} of {len(everything):,} cases, with {len(pairs)} candidates")
    model = Model.named(MODEL, ModelOptions(device="cpu", cache=False))
    print("fast paths:", ", ".join(path.name for path in model.engine().network.fast_paths))
    print(f"tokens run: {share_run(model, requests):.0%} here, {share_run(model, everything):.0%} over all cases")
    expected = [score for answer in model.ask(requests) for score in answer.scores]
    ours = seconds(partial(model.ask, requests), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"ours: {count / ours:.1f} cases a second, in {peak:.1f} GB", flush=True)
    model.release()
    for make in (harness, minicons):
        peer = make()
        gap = max(abs(a - b) for a, b in zip(peer(pairs[:16], 8), expected, strict=False))
        times = {size: seconds(partial(peer, pairs, size), 1) for size in BATCH_SIZES}
        best = min(times, key=times.get)
        print(
            f"{make.__name__}, batches of {best}: {count / times[best]:.1f} cases a second, {times[best] / ours:.1f}x; "
            f"largest difference {gap:.0e} nats",
            flush=True,
        )
