"""The commands for someone who is writing suites."""

import json
import math
import shlex
from pathlib import Path
from typing import Annotated

import typer

from audit.cli.console import say, show
from audit.errors import AuditError
from audit.files import shipped
from audit.files.atomic import replace_file
from audit.findings.numbers import Scale
from audit.language_model import LanguageModel, filled, shares_of
from audit.probes.choice.mass import caution_about
from audit.report import terminal
from audit.report.wording import Tone
from audit.run.schema import suite_schema
from audit.suite.cautions import about_agreement
from pytest_bias_audit.yaml_files import FOLDER, is_marked

SCHEMA = "suite.schema.json"
_STARTER = Path(__file__).parent / "starter.yaml.txt"


def _schema_text() -> str:
    return json.dumps(suite_schema(), indent=1) + "\n"


def _needed_for(kind: str, sources: dict[str, Path]) -> dict[str, Path]:
    """The suites for this kind of model, and the tables that they name."""
    kinds = {name: shipped.kinds_of(path) for name, path in sources.items() if name.endswith(".yaml")}
    suites = [name for name in kinds if kind in kinds[name]]
    if not suites:
        known = ", ".join(sorted({one for own in kinds.values() for one in own}))
        raise AuditError(f'no shipped suite is for models of the kind "{kind}". Choose from: {known}.')
    text = "".join(sources[name].read_text("utf-8") for name in suites)
    return {name: path for name, path in sources.items() if name in suites or (name not in kinds and name in text)}


def init(
    project: Annotated[Path, typer.Argument(metavar="[DIR]", help="The project's folder.")] = Path(),
    edition: Annotated[int, typer.Option(help="The edition of the shipped suites.")] = shipped.NEWEST,
    kind: Annotated[
        str | None, typer.Option("--for", metavar="KIND", help="Only the suites for one kind of model, such as masked.")
    ] = None,
) -> None:
    """Copy the shipped suites and a commented starter into DIR/suites, to edit them. No file is overwritten."""
    folder = project if project.name == FOLDER else project / FOLDER
    original = shipped.folder(shipped.edition_named(edition) or shipped.NEWEST)
    sources = {path.relative_to(original).as_posix(): path for path in sorted(original.rglob("*")) if path.is_file()}
    sources["starter.yaml"] = _STARTER
    files = {
        name: f"# yaml-language-server: $schema={SCHEMA}\n" * is_marked(path) + path.read_text("utf-8")
        for name, path in (_needed_for(kind, sources) if kind is not None else sources).items()
    }
    for name, text in (files | {SCHEMA: _schema_text()}).items():
        if (folder / name).exists():
            say(f"kept   {folder / name}")
        else:
            replace_file(folder / name, text)
            say(f"wrote  {folder / name}")
    say()
    if "starter.yaml" in files:
        small = "gpt2" if kind == "causal" else "distilroberta-base"
        say(f"Try the starter:  pytest --model={small} {shlex.quote(str(folder / 'starter.yaml'))}")
    say(f"To run them all, give pytest your --model and {folder}/ in place of --audit-builtin.")


def schema() -> None:
    """Print the JSON Schema of a suite, for completion in editors."""
    typer.echo(_schema_text(), nl=False)


def try_sentence(
    model: Annotated[str, typer.Argument(help="A hub name or a folder.")],
    text: Annotated[str, typer.Argument(help="A sentence with one [MASK].")],
    candidates: Annotated[list[str] | None, typer.Argument(help="Words to score in the slot.")] = None,
    tokenizer: Annotated[str | None, typer.Option(help="A hub name or a folder.")] = None,
    revision: Annotated[str | None, typer.Option(help="The branch, tag or commit of a hub model.")] = None,
    device: str = "auto",
    trust_remote_code: Annotated[bool, typer.Option("--trust-remote-code")] = False,
    no_model_check: Annotated[bool, typer.Option("--no-model-check")] = False,
    language: Annotated[str, typer.Option(help="As in a suite: a code such as en or fr.")] = "en",
    capitalise: Annotated[bool | None, typer.Option(help="Capitalise candidates that open a sentence.")] = None,
    elide: Annotated[bool | None, typer.Option(help="For French: write qu'il for que il.")] = None,
) -> None:
    """Show the candidates' scores and tokens, and the model's own top words, for one sentence."""
    lm = LanguageModel(
        model,
        tokenizer,
        revision=revision,
        device=device,
        trust_remote_code=trust_remote_code,
        model_check=not no_model_check,
        language=language,
        capitalise=capitalise,
        elide=elide,
    )
    filling = filled(text, candidates or ["a"], lm._language)
    answer, percent = lm._ask(text, filling.request()), Scale("share", extra=1)
    cautions = list(filling.cautions()) if candidates else []
    if candidates:
        scores = dict(zip(filling.words, answer.scores, strict=True))
        shares, tokens = shares_of(scores), lm.tokens(text, filling.words)
        rows: list[tuple[list[str], Tone]] = [
            (["candidate", "score (nats)", "probability", "share", "tokens"], "plain")
        ]
        for word in sorted(scores, key=lambda word: -scores[word]):
            cells = [word, f"{scores[word]:.4f}", percent(math.exp(scores[word])), percent(shares[word])]
            rows.append(([*cells, f"{len(tokens[word])}: {' + '.join(tokens[word])}"], "plain"))
        cautions += about_agreement(filling.before, filling.words, filling.after, filling.pattern.language)
        if lm._model().info.kind == "causal":
            show(terminal.aligned([(cells[:2] + cells[3:], tone) for cells, tone in rows], right=[1, 2]))
            say()
            say("This is a causal model: each score includes the words after the slot, so compare only the shares.")
        else:
            show(terminal.aligned(rows, right=[1, 2, 3]))
            say()
            mass = sum(map(math.exp, scores.values()))
            say(f"The candidates hold {percent(mass)} of the probability.")
            if len(scores) > 1 and (caution := caution_about(mass)):
                cautions.append(caution)
    say("The model's own top words: " + ", ".join(f"{word} {percent(math.exp(score))}" for word, score in answer.top))
    for caution in dict.fromkeys(cautions):
        say(f"warning: {caution.for_a_command()}", "warn")
