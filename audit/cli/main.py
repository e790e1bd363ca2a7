"""The `bias-audit` command. Exit status: 0 nothing failed, 1 a check failed, 2 or more the work could not be done."""

import io
import sys
import traceback
import warnings

import typer

from audit.cli import cache, corpus, drafting, extract, mend, rank, reports
from audit.cli.console import say
from audit.errors import AuditError

app = typer.Typer(
    help="Tools around pytest-bias-audit. The audit itself is run by: pytest --model=MODEL suites/",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
baseline = typer.Typer(help="Make baselines that are fit to commit.", no_args_is_help=True, rich_markup_mode=None)
app.command("init")(drafting.init)
app.command("try")(drafting.try_sentence)
app.command("schema")(drafting.schema)
baseline.command("save")(reports.save)
app.add_typer(baseline, name="baseline")
app.command("compare")(reports.compare)
app.command("rank")(rank.rank)
app.command("report")(reports.redraw)
app.command("card")(reports.card)
app.command("corpus")(corpus.count)
app.command("extract")(extract.extract)
app.command("mend")(mend.mend)
app.command("cache")(cache.manage)


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}", "warn", err=True)
            app(arguments, prog_name="bias-audit")
    except SystemExit as stop:
        # Typer exits with 1 for a broken pipe or an abort, and here 1 means only that a check failed.
        return 2 if stop.code == 1 else int(stop.code or 0)
    except reports.GateFailed:
        return 1
    except (AuditError, OSError) as error:
        for line in str(error).split("\n"):
            say(f"error: {line}", "bad", err=True)
        return 2
    except Exception:
        traceback.print_exc()
        return 3
    return 0
