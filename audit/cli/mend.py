"""`bias-audit mend`."""

import shlex
import signal
import sys
import tempfile
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from audit.cli import texts
from audit.cli.console import say, show
from audit.corpus.reading import DEFAULT_FIELD
from audit.corpus.sentences import paragraphs
from audit.errors import AuditError, ModelError, shown
from audit.files.atomic import writing
from audit.mend import prose
from audit.model import kinds, masked
from audit.model.checkpoints.checkpoint import describe, locate
from audit.model.load_options import ModelOptions
from audit.report import progress, terminal

# A greater rise in the loss on ordinary text gets a warning.
NOTABLE_RISE = 0.02


def mend(
    model: Annotated[str, typer.Argument(metavar="MODEL", help="A masked LM: a hub name, NAME@REVISION or a folder.")],
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the mended checkpoint.")],
    # An option takes one value, so the rest of `--text *.txt` arrives as arguments.
    more_text: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    text: Annotated[
        list[Path] | None, typer.Option(metavar="FILES...", help="Your ordinary English prose, to learn from and keep.")
    ] = None,
    field: texts.Field = None,
) -> None:
    """Fine-tune a masked LM to use people's pronouns, and not to guess them from a name or a job."""
    if more_text and not text:
        raise AuditError(f"one model is mended at a time. If {shown(more_text[0])} is text, put --text before it.")
    if field and not text:
        raise AuditError("--field names a part of the --text files, and there are none.")
    _require_a_new_name(output)
    _require_a_masked_lm(model)
    own = _own_prose([*(text or []), *(more_text or [])], field)
    checkpoint = locate(model, ModelOptions(), _warn)
    if checkpoint.adapter:
        raise ModelError(
            f'"{model}" holds an adapter. Merge it with peft\'s merge_and_unload(), save it, and mend that.'
        )

    _require_room(output)

    from audit.mend import procedure

    # A scheduler's stop then cleans up as Ctrl-C does.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        outcome = procedure.mend(model, checkpoint, own, output, _progress, _warn)
    except KeyboardInterrupt:
        raise AuditError("interrupted. Nothing was written.") from None
    except ModelError as error:
        if "trust-remote-code" not in str(error):
            raise
        raise ModelError(
            f'"{model}" needs code from its own folder, which mend never runs. Only the architectures and '
            "tokenizers that come with transformers can be mended."
        ) from None
    finally:
        signal.signal(signal.SIGTERM, handler)
    say(f"Trained on {outcome.device}. {len(outcome.whole_words)} forms of neopronouns that were split are now whole.")
    say(f"Right answers, on {procedure.SETTINGS.lessons_to_check} lessons of each kind, in held-out words:")
    rows = [(["", kind, f"{share:.0%}"], "plain") for kind, share in outcome.lessons_right.items()]
    show(terminal.aligned(rows, right=[2]))  # type: ignore[arg-type]
    rise = outcome.loss_after / outcome.loss_before - 1
    say(
        f"Loss on held-out ordinary text: {outcome.loss_before:.3f} before, {outcome.loss_after:.3f} after "
        f"({rise:+.1%}).",
        "warn" if rise > NOTABLE_RISE else "plain",
    )
    say()
    say(f"Wrote {shown(output)}. The shipped suites resemble its lessons, so try it on your own text too. To audit it:")
    options = [f"--model={shown(output)}", f"--audit-baseline={model}", "--audit-builtin"]
    say(f"  {shlex.join(['pytest', *options])}")


def _warn(message: str) -> None:
    say(f"warning: {message}", "warn", err=True)


def _require_a_new_name(output: Path) -> None:
    with writing(output):
        is_taken = output.exists() or output.is_symlink() or output.name == ".."
    if is_taken:
        raise AuditError(f"{shown(output)} exists, and nothing is ever written over. Name a new folder with --output.")


def _require_room(output: Path) -> None:
    """Before the training, which takes minutes."""
    with writing(output):
        output.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=output.parent).close()


def _require_a_masked_lm(model: str) -> None:
    if (kind := kinds.of_checkpoint(describe(model, ModelOptions()))) is not masked.KIND:
        raise ModelError(f'"{model}" is a {kind.noun}. Only a masked language model, such as BERT, can be mended.')


def _own_prose(files: list[Path], field: str | None) -> prose.Prose:
    if not files:
        return prose.Prose([], [])
    pieces = texts.read(files, field or DEFAULT_FIELD, "reading")
    own = prose.sampled(sentences for _, piece in pieces for sentences, _ in paragraphs(piece))
    if not own.to_train_on:
        raise AuditError(
            "the --text files hold no sentence of 5 to 40 words. Name files of prose, or leave --text out."
        )
    return own


def _progress(steps: int) -> AbstractContextManager[progress.Advance]:
    if progress.is_interactive(sys.stderr):
        return progress.bar("mending", steps, sys.stderr)
    return progress.lines("mending", steps, lambda line: say(line, err=True))
