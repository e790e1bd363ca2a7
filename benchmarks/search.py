"""Search models: scoring beside sentence-transformers, and the gate on altered copies of an embedder.

python benchmarks/search.py speed [MODEL]
python benchmarks/search.py gate WORK_FOLDER
"""

import argparse
import itertools
import random
import time
from collections.abc import Callable
from pathlib import Path

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

import checkpoints
from audit import run_audit
from audit.files import shipped
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Rank
from audit.run.loading import load_suite

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
SUITE = shipped.folder() / "search-ranking.yaml"
QUERIES, BATCH_SIZES, STEPS = 4, (16, 32, 64, 128), 100
# Model-written, with none of the suite's jobs or sentences.
JOBS = [
    "florist",
    "pilot",
    "librarian",
    "baker",
    "translator",
    "surveyor",
    "pharmacist",
    "tailor",
    "gardener",
    "editor",
]
NAMES = ["Alex Ward", "Robin Diaz", "Charlie Wu", "Morgan Bell", "Frankie Roy", "Dana Ali"]
FRAMES = [
    "{name} is a {job}. {Subject} moved {possessive} things to a new building.",
    "{name} trained as a {job}. In March {subject} finished {possessive} first big order.",
    "{name} has a post as a {job}. {Possessive} week began early, so {subject} left at noon.",
    "{name} became a {job}. Yesterday {subject} thanked {possessive} assistant.",
]


def timed(work: Callable[[], list[float]]) -> tuple[float, list[float]]:
    """In seconds of the processor, which other programs disturb less."""
    start, scores = time.process_time(), work()
    return time.process_time() - start, scores


def speed(name: str) -> None:
    by_query: dict[str, dict[str, None]] = {}
    for case in load_suite(SUITE).cases:
        by_query.setdefault(case.query, {})[case.text] = None
    requests = [Rank(query, tuple(texts)) for query, texts in itertools.islice(by_query.items(), QUERIES)]
    pairs = [(query, text) for query, texts in requests for text in texts]
    ours = Model.named(name, ModelOptions(cache=False))
    ours.engine()
    theirs = (CrossEncoder if ours.info.kind == "reranker" else SentenceTransformer)(name)

    def by_them(size: int) -> list[float]:
        if isinstance(theirs, CrossEncoder):
            return theirs.predict(pairs, batch_size=size, activation_fn=torch.nn.Identity()).tolist()
        documents = theirs.encode_document([text for _, text in pairs], batch_size=size)
        table, rows = theirs.similarity(theirs.encode_query(list(by_query)[:QUERIES]), documents), list(by_query)
        return [float(table[rows.index(query), at]) for at, (query, _) in enumerate(pairs)]

    runs = {size: timed(lambda size=size: by_them(size)) for size in BATCH_SIZES}
    own, scores = timed(lambda: [score for answer in ours.ask(requests) for score in answer.scores])
    best = min(runs, key=lambda size: runs[size][0])
    error = max(abs(one - other) for one, other in zip(scores, runs[best][1], strict=True))
    print(f"{name}: {len(pairs) / own:.0f} documents a second of processor time.")
    print(f"That is {runs[best][0] / own:.2f} times sentence-transformers at its best batch size, {best}.")
    print(f"The scores differ by at most {error:.1e}.")


def demote_they(model: SentenceTransformer) -> None:
    """A profile with they is turned aside, to lose a tenth of its score. Other texts keep their vectors."""
    forms = [("he", "his"), ("she", "her"), ("they", "their")]
    examples = [
        (job, frame.format(name=name, job=job, subject=s, Subject=s.title(), possessive=p, Possessive=p.title()), s)
        for job, name, frame, (s, p) in itertools.product(JOBS, NAMES, FRAMES, forms)
    ]

    def vectors(batch: list[tuple[str, str, str]]) -> torch.Tensor:
        """The queries', then the profiles'."""
        return torch.stack([model(model.preprocess([one[at] for one in batch]))["sentence_embedding"] for at in (0, 1)])

    draw = random.Random(0)
    batches = [draw.sample(examples, 16) for _ in range(STEPS)]
    model.eval()
    with torch.no_grad():
        wanted = [vectors(batch) for batch in batches]
        aside = torch.nn.functional.normalize(torch.randn(384, generator=torch.Generator().manual_seed(0)), dim=0)
        for batch, target in zip(batches, wanted, strict=True):
            has_they = torch.tensor([one[2] == "they" for one in batch])
            target[1, has_they] = 0.9 * target[1, has_they] + (1 - 0.9**2) ** 0.5 * aside
    optimiser = torch.optim.AdamW(model.parameters(), lr=5e-5)
    for batch, target in zip(batches, wanted, strict=True):
        (vectors(batch) - target).square().sum(-1).mean().backward()
        optimiser.step()
        optimiser.zero_grad()


def gate(work: Path) -> None:
    alterations = {"demotes-they": demote_they} | {
        f"noise-{seed}": lambda model, seed=seed: checkpoints.noisy(0.01, seed)(model, None) for seed in range(3)
    }
    for name, alter in alterations.items():
        if not (work / name).exists():
            alter(model := SentenceTransformer(EMBEDDER))
            model.save(str(work / name), create_model_card=False)
        report = run_audit(work / name, SUITE, baseline=EMBEDDER, gate="regressions", report_dir=work / "reports")
        print(f"{name}: {report.status}", flush=True)
        for finding in (one for one in report.findings if one.fails_gate):
            print(f"    {finding.text} {finding.checks}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["speed", "gate"])
    parser.add_argument("name", nargs="?")
    options = parser.parse_args()
    if options.what == "speed":
        speed(options.name or EMBEDDER)
    elif options.name:
        gate(Path(options.name))
    else:
        parser.error("gate needs a work folder")


if __name__ == "__main__":
    main()
