"""Every option of an audit, declared once. This imports neither pytest nor `audit`, since both read it.

An entry makes the flag `--audit-NAME`, the ini setting `audit_NAME`, and a keyword of `Plan.from_keywords` that fills
the field of that name in `ModelOptions` or `Policy`. The field has the type and the default.
"""

from typing import Literal, NamedTuple


class Option(NamedTuple):
    name: str
    metavar: str | None
    """None for a switch. A switch that starts with "no-" sets its keyword to False."""
    help: str
    takes: Literal["text", "path", "name_or_path"] = "text"
    """A path in an ini file is relative to that file."""
    repeats: bool = False
    needs_suites: bool = False
    """Whether a run that was given this option must end in a verdict."""
    in_plan: bool = True
    """False for what each adapter deals with in its own way."""

    @property
    def flag(self) -> str:
        return f"--audit-{self.name}"

    @property
    def key(self) -> str:
        """Of the ini setting, and of pytest's parsed arguments."""
        return f"audit_{self.name.replace('-', '_')}"

    @property
    def keyword(self) -> str:
        """As in `run_audit`. That of an option which repeats is a plural."""
        return self.name.removeprefix("no-").replace("-", "_") + "s" * self.repeats


OPTIONS = (
    Option(
        "model",
        "MODEL",
        "A hub name, a folder or a quoted glob; repeatable. Also spelled --model.",
        "name_or_path",
        repeats=True,
        in_plan=False,
    ),
    Option("tokenizer", "TOKENIZER", "A hub name or a folder, for checkpoints saved without one.", "name_or_path"),
    Option("revision", "REVISION", "The branch, tag or commit of a hub model."),
    Option("device", "DEVICE", "cpu, cuda, cuda:N or mps. Default: the best there is."),
    Option("dtype", "DTYPE", "float32 (default), float64, bfloat16 or float16."),
    Option("builtin", None, "Run the shipped suites.", needs_suites=True, in_plan=False),
    Option(
        "edition",
        "N",
        "The edition of the shipped suites. Default: the saved baseline's, or else the newest.",
        needs_suites=True,
    ),
    Option(
        "baseline",
        "MODEL_OR_DIR",
        "A model or a saved report to compare with, or a quoted glob of several seeds.",
        "name_or_path",
        needs_suites=True,
    ),
    Option("gate", "GATE", "What fails the run: all (default), thresholds or regressions.", needs_suites=True),
    Option("inconclusive", "POLICY", "pass (default) or fail, for unproven moves the wrong way.", needs_suites=True),
    Option(
        "suite-changes",
        "POLICY",
        "warn (default) or fail, when a check was removed or edited since the baseline.",
        needs_suites=True,
    ),
    Option("report-dir", "DIR", "Where reports go. Default: reports.", "path", in_plan=False),
    Option(
        "no-junit-properties",
        None,
        "Keep to the xunit2 schema, which allows no properties in a test case.",
        in_plan=False,
    ),
    Option("cache-dir", "DIR", "Where scores are kept between runs. Default: the user's cache folder.", "path"),
    Option("no-cache", None, "Neither read nor write cached scores."),
    Option("trust-remote-code", None, "Run code that comes with the model."),
    Option("no-model-check", None, "Do not test that the model is trained; for early pretraining steps."),
    Option("limit", "NAME=N", "Change a limit on input size, as in cases=1000000; repeatable.", repeats=True),
)
BY_NAME = {option.name: option for option in OPTIONS}
PLAN_OPTIONS = {option.keyword: option for option in OPTIONS if option.in_plan}
