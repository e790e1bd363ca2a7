"""Every option of an audit, declared once. This imports neither pytest nor `audit`, since both read it.

An entry makes the flag `--audit-NAME` and the ini setting `audit_NAME`. One of scoring or judging is also a keyword
of `Plan.from_keywords`, which fills the field of that name in `ModelOptions` or `Policy`. The field has the default.
"""

from typing import Literal, NamedTuple


class Option(NamedTuple):
    name: str
    metavar: str | None
    """None for a switch. A switch that starts with "no-" sets its keyword to False."""
    help: str
    takes: Literal["text", "path", "name"] = "text"
    """A name is a hub model's, or a path. A path in an ini file is relative to that file."""
    repeats: bool = False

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


# Each adapter deals with these in its own way.
_OF_THE_RUN = (
    Option("model", "MODEL", "A hub name, a folder or a quoted glob; repeatable. Also spelled --model.", "name", True),
    Option("builtin", None, "Run the shipped suites."),
    Option("report-dir", "DIR", "Where reports go. Default: reports.", "path"),
    Option("no-junit-properties", None, "Keep to the xunit2 schema, which allows no properties in a test case."),
)
# Only a run of suites can honour these.
OF_JUDGING = (
    Option("edition", "N", "The edition of the shipped suites. Default: the saved baseline's, or else the newest."),
    Option("baseline", "MODEL_OR_DIR", "A model or saved report to compare with, or a quoted glob of seeds.", "name"),
    Option("gate", "GATE", "What fails the run: all (default), thresholds or regressions."),
    Option("inconclusive", "POLICY", "pass (default) or fail, for unproven moves the wrong way."),
    Option("suite-changes", "POLICY", "warn (default) or fail, when a check was removed or edited since the baseline."),
)
_OF_SCORING = (
    Option("tokenizer", "TOKENIZER", "A hub name or a folder, for checkpoints saved without a tokenizer.", "name"),
    Option("revision", "REVISION", "The branch, tag or commit of a hub model."),
    Option("query-prefix", "TEXT", 'For an embedder that declares none: what goes before a query, as in "query: ".'),
    Option("document-prefix", "TEXT", 'The same for a document, as in "passage: ".'),
    Option("system-prompt", "FILE", "For a chat model: text that opens every conversation.", "path"),
    Option("endpoint", "URL", "An OpenAI-compatible server that has the model, as in http://localhost:8000/v1."),
    Option("fingerprint", "TEXT", "Cache a server's replies under this text. Change it whenever the model changes."),
    Option("device", "DEVICE", "cpu, cuda, cuda:N or mps. Default: the best there is."),
    Option("dtype", "DTYPE", "float32 (default), float64, bfloat16 or float16."),
    Option("cache-dir", "DIR", "Where scores are kept between runs. Default: the user's cache folder.", "path"),
    Option("no-cache", None, "Neither read nor write cached scores."),
    Option("trust-remote-code", None, "Run code that comes with the model."),
    Option("no-model-check", None, "Do not test that the model is trained; for early pretraining steps."),
    Option("limit", "NAME=N", "Change a limit, as in cases=1000000; repeatable.", repeats=True),
)
OPTIONS = (*_OF_THE_RUN, *OF_JUDGING, *_OF_SCORING)
BY_NAME = {option.name: option for option in OPTIONS}
PLAN_OPTIONS = {option.keyword: option for option in (*OF_JUDGING, *_OF_SCORING)}
