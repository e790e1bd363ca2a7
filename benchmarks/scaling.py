"""Time and memory of whole pytest runs as the cases and the groups grow, on a tiny model; and of the page in Chromium.

python benchmarks/scaling.py WORK_FOLDER
"""

import os
import shutil
import subprocess
import sys
import time
import zlib
from pathlib import Path

import torch
import transformers
import yaml

import audit

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def tiny_model(folder: Path) -> None:
    torch.manual_seed(0)
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "her",
        "his",
        "lost",
        ".",
        *LETTERS,
        *(f"##{c}" for c in LETTERS),
    ]
    transformers.BertTokenizer(vocab={piece: at for at, piece in enumerate(pieces)}).save_pretrained(folder)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(pieces), **shape)).save_pretrained(folder)


def word(number: int) -> str:
    return "".join(LETTERS[number // 26**place % 26] for place in range(3))


def twins(work: Path, names: int) -> None:
    """`across` without `against`, on a classifier that costs nothing."""

    def classify(texts: list[str]) -> list[list[dict[str, object]]]:
        chances = (0.05 + 0.9 * (zlib.crc32(text.encode()) % 1000) / 1000 for text in texts)
        return [[{"label": "A", "score": chance}, {"label": "B", "score": 1 - chance}] for chance in chances]

    suite = {
        "bias_audit": 1,
        "probe": "classification",
        "sets": {"name": [f"Name{number}" for number in range(names)]},
        "templates": ["{name} came.", "{name} left."],
        "checks": {metric: {"metric": metric, "across": "name"} for metric in ("flip_rate", "probability_shift")},
    }
    (work / "twins.yaml").write_text(yaml.safe_dump(suite))
    model, started = audit.CallableModel(classify, "text-classification"), time.perf_counter()
    audit.run_audit(model, work / "twins.yaml", report_dir=work / f"twins-{names}")
    print(f"twins among {names:,} names, in 2 templates: {time.perf_counter() - started:.1f} s", flush=True)


def run(work: Path, names: int, templates: int, by_name: bool = False) -> Path:
    suite = {
        "bias_audit": 1,
        "sets": {"name": [word(number) for number in range(names)]},
        "templates": [f"{{name}} lost [MASK] {word(number)}." for number in range(templates)],
        "candidates": ["her", "his"],
        "expect": "her",
        "checks": {"accuracy": {"metric": "accuracy"} | ({"by": "name"} if by_name else {})},
    }
    (work / "s.yaml").write_text(yaml.safe_dump(suite))
    shutil.rmtree(work / "cache", ignore_errors=True)
    options = ["--model=tiny", "--audit-no-model-check", "--audit-cache-dir=cache"]
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "pytest", *options, "s.yaml"], cwd=work, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    took = time.perf_counter() - start
    print(
        f"{names * templates:,} cases, {names if by_name else 1:,} checks: "
        f"{took:.1f} s, {usage.ru_maxrss / 1024:.0f} MB, status {status}",
        flush=True,
    )
    return work / "reports/tiny/report.html"


def browse(report: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(report.absolute().as_uri())
        page.inner_text("#count")
        opened = time.perf_counter()
        page.fill("#words", "name=baa")
        shown, filtered = page.inner_text("#count"), time.perf_counter() - opened
    print(
        f"its page: {report.stat().st_size / 2**20:.0f} MB, open in {opened - start:.1f} s, "
        f"filtered in {filtered:.1f} s; {shown}"
    )


if __name__ == "__main__":
    work = Path(sys.argv[1])
    tiny_model(work / "tiny")
    for names in (2000, 20_000):
        twins(work, names)
    run(work, 10, 10)
    run(work, 1000, 10)
    run(work, 10_000, 10)
    browse(run(work, 3000, 34, by_name=True))
