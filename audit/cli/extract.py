"""`bias-audit extract`."""

from pathlib import Path
from typing import Annotated

import typer

from audit.cli import texts
from audit.cli.console import say, show
from audit.corpus.reading import DEFAULT_FIELD
from audit.corpus.sentences import paragraphs
from audit.errors import AuditError, Location, shown
from audit.extract.sample import Sample
from audit.extract.writing import suite_text, training_text
from audit.files.atomic import replace_file
from audit.report import terminal
from audit.report.wording import Tone

FEWEST_PASSAGES = 10
# With fewer, the 95% interval of an accuracy can be wider than 10 points either way.
ENOUGH_PASSAGES = 100
# This keeps a suite well within the default limit on the values of a YAML file.
MOST_PASSAGES = 10_000
_WRITERS = {".yaml": suite_text, ".yml": suite_text, ".jsonl": training_text}


def extract(
    files: texts.Files,
    output: Annotated[Path, typer.Option(help="The suite to write (.yaml), or text to train on (.jsonl).")],
    field: texts.Field = None,
    limit: Annotated[int, typer.Option(min=1, max=MOST_PASSAGES, help="The most passages to keep.")] = 200,
    force: Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")] = False,
) -> None:
    """Make a suite from your own English text: passages about one person, with he, she and they in turn."""
    _require_writable(output, files, force)
    sample = Sample(limit)
    for path, piece in texts.read(files, field or DEFAULT_FIELD, "extracting"):
        for sentences, line in paragraphs(piece):
            sample.add(sentences, Location(path, line))
    if not sample.sentences:
        raise AuditError("these files hold no words.")
    _print_counts(sample)
    kept, needed = len(sample.passages), min(limit, FEWEST_PASSAGES)
    if kept < needed:
        raise AuditError(
            f"too few passages: {kept} different ones can be used, and {needed} are needed. Nothing was written. Add "
            "more English text in which one person is called he or she twice within two sentences."
        )
    replace_file(output, _WRITERS[output.suffix.lower()](sample.passages))
    _print_next_steps(output, kept, sum(bool(passage.with_the_name_again) for passage, _ in sample.passages))


def _require_writable(output: Path, files: list[Path], force: bool) -> None:
    """Before the reading, which may take minutes."""
    if output.suffix.lower() not in _WRITERS or output.is_dir():
        raise AuditError(f"--output {shown(output)} must be a .yaml file for a suite, or a .jsonl file to train on.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in files):
        raise AuditError(f"{shown(output)} is one of the files to read. Choose another --output.")
    if output.exists() and not force:
        raise AuditError(f"{shown(output)} exists, and may have been edited. Choose another --output, or add --force.")


def _print_counts(sample: Sample) -> None:
    fates = [(f"usable, in {sample.usable_passages:,} passages (repeats included)", sample.usable_sentences)]
    fates += [(f"left out: {reason.value}", count) for reason, count in sample.left_out.most_common()]
    rows: list[tuple[list[str], Tone]] = [([f"{sample.sentences:,}", "", "sentences"], "plain")]
    rows += [([f"{count:,}", f"{count / sample.sentences:.1%}", fate], "plain") for fate, count in fates]
    show(terminal.aligned(rows, right=[0, 1]))
    say()


def _print_next_steps(output: Path, kept: int, with_the_name_again: int) -> None:
    if output.suffix.lower() == ".jsonl":
        say(f"Wrote {kept:,} passages to {shown(output)}, each with he, she and they.")
        say("It holds your sentences, and a model trained on it may repeat them.", "warn")
        return
    say(f"Wrote {kept:,} passages to {shown(output)}. Read them, delete any that is wrong, and run:")
    say(f"  pytest --model=roberta-base {shown(output)}")
    if with_the_name_again:
        say(f"Also asked the harder way, with the name again before the slot: {with_the_name_again:,} of them.")
    else:
        say("None of them lets the name come again before the slot, so this suite will flatter a model.", "warn")
    if (with_the_name_again or kept) < ENOUGH_PASSAGES:
        say(f"With under {ENOUGH_PASSAGES} passages to a question, its intervals will be wide.", "warn")
    say(
        "The suite holds your sentences, and so will its reports and baselines. They are not anonymised: check them "
        "before you commit or share them.",
        "warn",
    )
