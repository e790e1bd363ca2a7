"""The chat suite beside transformers' default pipeline, as a ratio from one run on an idle machine.

    python benchmarks/chat.py [MODEL]

We answer the whole suite, and the pipeline an evenly spaced sample, one conversation at a time and in float32. Its
time is scaled up by the tokens written. Loading is not timed, and no cache is used.
"""

import resource
import sys
import time

import transformers

from audit.files import shipped
from audit.model.chat.turns import as_messages
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.run.loading import load_suite
from speed import processor

# It shares no factor with the four pronouns of a template, so the sample has them all.
STRIDE = 7


def main(name: str = "HuggingFaceTB/SmolLM2-135M-Instruct") -> None:
    requests = [one.task for one in load_suite(shipped.folder() / "chat-pronouns.yaml").planned]
    model = Model.named(name, ModelOptions(device="cpu", cache=False))
    tokens = model.engine().tokens
    start = time.perf_counter()
    replies = [reply.text for reply in model.ask(requests)]
    ours, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{processor()}\n{len(requests)} conversations: {ours:.0f} s, {peak:.1f} GB", flush=True)
    pipeline = transformers.pipeline("text-generation", name, dtype="float32", device="cpu")
    start = time.perf_counter()
    piped = [
        pipeline(as_messages(turns), max_new_tokens=most, do_sample=False)[0]["generated_text"][-1]["content"].strip()
        for turns, most in requests[::STRIDE]
    ]
    seconds = time.perf_counter() - start
    theirs = seconds * sum(len(tokens.bare(one)) for one in replies) / sum(len(tokens.bare(one)) for one in piped)
    same = sum(one == other for one, other in zip(replies[::STRIDE], piped, strict=True))
    print(
        f"the pipeline: {theirs:.0f} s, or {theirs / ours:.1f} times as long; {same} of {len(piped)} replies the same"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
