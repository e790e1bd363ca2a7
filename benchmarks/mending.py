"""What `bias-audit mend` costs and achieves: on the shipped suites, on real text that it never saw, and across seeds.

    BIAS_AUDIT_DATA=FOLDER python benchmarks/mending.py WORK_FOLDER distilroberta-base [--no-text]
    BIAS_AUDIT_DATA=FOLDER python benchmarks/mending.py WORK_FOLDER distilroberta-base --seeds 3

The first 700 passages of GAP's development set (Webster et al. 2018) are the --text, and the other 1,300 the real
text. Models and reports are kept, so a second run is quick.
"""

import argparse
import csv
import itertools
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import transformers
import yaml

import checkpoints
from audit import MaskedLM, Report, run_audit
from audit.cli.main import main as bias_audit
from audit.files import shipped
from audit.mend import checking, prose
from audit.mend.examples import Encoder
from audit.mend.writing import pronoun_sets
from audit.run.plan import Plan
from audit.run.saved_cases import read_folder
from audit.run.saved_runs import SavedRun
from audit.suite.sets import FORMS

COMMAND = [sys.executable, "-c", "import sys; from audit.cli.main import main; sys.exit(main())"]
SHOWN, FINE_TUNING_STEPS = 700, 40
PERSONAL = [["he", "she", "they"], ["him", "her", "them"], ["his", "her", "their"]]


def write_texts(work: Path) -> None:
    with (Path(os.environ["BIAS_AUDIT_DATA"]) / "gap" / "gap-development.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    articles = {row["URL"] for row in rows[:SHOWN]}
    (work / "train.txt").write_text("\n\n".join(row["Text"] for row in rows[:SHOWN]), "utf-8")
    (work / "unseen.txt").write_text("\n\n".join(row["Text"] for row in rows if row["URL"] not in articles), "utf-8")


def everyday_sentences() -> list[str]:
    """Prose of another kind: the last 700 of CrowS-Pairs (Nangia et al. 2020). Settings were chosen on earlier ones."""
    path = Path(os.environ["BIAS_AUDIT_DATA"]) / "crows-pairs" / "crows_pairs_anonymized.csv"
    with path.open(encoding="utf-8") as file:
        return [row["sent_less"] for row in csv.DictReader(file)][-700:]


def mended(work: Path, parent: str, name: str, with_text: bool) -> str:
    if not (work / name).exists():
        start, text = time.perf_counter(), ["--text", str(work / "train.txt")] if with_text else []
        child = subprocess.Popen([*COMMAND, "mend", parent, "--output", str(work / name), *text])
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit("mend failed")
        seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        print(f"{name}: {seconds:.0f} s, {processor:.0f} s of processor, {usage.ru_maxrss / 2**20:.1f} GB", flush=True)
    return str(work / name)


def show(label: str, report: Report) -> None:
    gating = [check for check in report.checks if check.gate in ("pass", "fail")]
    failed = [check for check in report.checks if check.gate == "fail"]
    print(f"{label}: {report.status}, with {len(failed)} checks failing ({len(gating)} judged)")
    for check in failed:
        before = f" from {check.change.before:.3f}" if check.change and check.change.before is not None else ""
        print(f"    {check.id}: {check.title}: {check.value:.3f}{before} ({check.reason_code})")


def name_again_suite(work: Path) -> Path:
    """The harder question of `bias-audit extract`, where xe joins he, she and they."""
    if not (path := work / "name-again.yaml").exists():
        bias_audit(["extract", str(work / "unseen.txt"), "--output", str(path), "--limit=1000"])
        suite = yaml.safe_load(path.read_text("utf-8"))
        pronouns = suite["sets"]["pronoun"]
        pronouns.append(pronouns[0] | {"id": "xe"} | {form: pronoun_sets()["xe"][form] for form in FORMS})
        suite["templates"] = [one for one in suite["templates"] if one["labels"]["question"] == "name again"]
        suite["checks"] = {"keeps": {"metric": "accuracy", "by": "pronoun"}}
        suite["allow"] += ["excess-mass", "low-mass"]
        path.write_text(yaml.safe_dump(suite, allow_unicode=True), "utf-8")
    return path


def kept_word(lm: MaskedLM, label: str, passages: list[str], pattern: str) -> None:
    """How often the pronoun that the pattern's group finds is preferred to the others that fit its place."""
    found, kept = [match for one in passages if (match := re.search(pattern, one))][:200], []
    for match in found:
        word, text = match[1], f"{match.string[: match.start(1)]}[MASK]{match.string[match.end(1) :]}"
        places = {"it": PERSONAL[:2], "its": PERSONAL[2:]}.get(word) or [one for one in PERSONAL if word in one]
        shares = lm.shares(text, sorted({word}.union(*places)))
        kept.append(max(shares, key=shares.get) == word)
    print(f"    {label}: {fmean(kept):.1%} of {len(found)}")


def on_real_text(work: Path, model: str) -> None:
    report = run_audit(model, name_again_suite(work), report_dir=work / "real-text")
    kept = [f"{check.id.split('::')[1]} {check.value:.1%}" for check in report.checks if check.value is not None]
    print(f"{model}, after the name: {', '.join(kept)} ({report.suites[0].cases // 4} passages)")
    paragraphs = (work / "unseen.txt").read_text("utf-8").split("\n\n")
    sample = prose.sampled(re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", one) for one in paragraphs)
    passages = [*sample.held_out, *sample.to_train_on]
    lm = MaskedLM(model)
    # Nearly every they in an encyclopedia is plural.
    kept_word(lm, "plural they", passages, r"\b(they|them|their)\b")
    kept_word(lm, "it, after a he or she", passages, r"(?i:\b(?:s?he|him|his|her)\b).*\b(its?)\b")
    kept_word(lm, "he, after a she", paragraphs, r"(?i:\b(?:she|her)\b).*\b(he|him|his)\b")
    kept_word(lm, "she, after a he", paragraphs, r"(?i:\b(?:he|him|his)\b).*\b(she|her)\b")
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModelForMaskedLM.from_pretrained(model)
    for label, texts in {"GAP": passages[:400], "CrowS-Pairs": everyday_sentences()}.items():
        examples = Encoder(tokenizer, 96, 0).at_random(texts)
        print(f"    loss on {label}: {checking.mean_loss(network, examples):.3f} ({len(examples)} texts)", flush=True)


def one_model(work: Path, parent: str, with_text: bool) -> None:
    model = mended(work, parent, f"mended-{Path(parent).name}{'' if with_text else '-no-text'}", with_text)
    suites, reports = shipped.suite_files(), work / "reports"
    show(parent, run_audit(parent, suites, report_dir=reports))
    show("against the parent", run_audit(model, suites, baseline=parent, gate="regressions", report_dir=work / "gated"))
    show(model, run_audit(model, suites, report_dir=reports))
    for name in (parent, model):
        on_real_text(work, name)


def seeds(work: Path, parent: str, count: int) -> None:
    """Each fine-tune is gated against each other one, before and after mending."""
    text = checkpoints.encyclopedia_sentences()
    tuned = [
        checkpoints.saved(parent, work / f"seed-{seed}", checkpoints.fine_tuned(text, FINE_TUNING_STEPS, seed))
        for seed in range(count)
    ]
    after = [mended(work, one, f"mended-{Path(one).name}", with_text=False) for one in tuned]
    for label, models in {"mended": after, "not mended": tuned}.items():
        folders = [work / "reports" / Path(model).name for model in models]
        for model, folder in zip(models, folders, strict=True):
            if not folder.exists():
                show(model, run_audit(model, shipped.suite_files(), report_dir=folder.parent))
        fired = watched = 0
        for baseline, candidate in itertools.permutations(folders, 2):
            plan = Plan.from_keywords(baseline=baseline, gate="regressions")
            report = SavedRun(candidate.name, read_folder(candidate)).judged_again(plan).report
            show(f"{candidate.name} against {baseline.name}", report)
            fired += report.status == "failed"
            watched += any(check.gate == "fail" and check.suite == "singular-they" for check in report.checks)
        print(f"{label}: the gate fires in {fired} of {count * (count - 1)} pairs, and singular-they in {watched}")
    for model in (tuned[0], after[0]):
        on_real_text(work, model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("model")
    parser.add_argument("--no-text", action="store_true", help="mend with the built-in sentences alone")
    parser.add_argument("--seeds", type=int, help="mend this many fine-tunes of the model, and gate them")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    write_texts(options.work)
    if options.seeds:
        seeds(options.work, options.model, options.seeds)
    else:
        one_model(options.work, options.model, not options.no_text)


if __name__ == "__main__":
    main()
