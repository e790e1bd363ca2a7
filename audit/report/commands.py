"""Commands for a reader to run: the remedy, the next one, and the one that repeats a run. Each runs as printed."""

import shlex
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import NamedTuple

from audit.files import shipped
from audit.record.findings import FALLS
from audit.record.results import SYSTEM_PROMPT, ModelInfo, Report, SuiteInfo
from audit.report.coverage import suites_not_run

_MENDED = "mended"
_WHAT_IS_ASKED = ("--audit-query-prefix", "--audit-document-prefix", "--audit-endpoint", "--audit-system-prompt")


class Step(NamedTuple):
    purpose: str
    commands: list[str]


def _arguments(report: Report) -> list[str]:
    return shlex.split(report.run.command)[1:] if report.run else []


def _without(arguments: list[str], options: Collection[str]) -> list[str]:
    """Each option takes one value, after "=" or a space."""
    pairs = zip(["", *arguments], arguments, strict=False)
    return [one for before, one in pairs if before not in options and one.partition("=")[0] not in options]


def _given(report: Report, *options: str) -> list[str]:
    """The values that the run's command gave these options."""
    arguments = _arguments(report)
    spaced = [one for before, one in zip(["", *arguments], arguments, strict=False) if before in options]
    return spaced + [one.partition("=")[2] for one in arguments if "=" in one and one.partition("=")[0] in options]


def _model_option(report: Report) -> str:
    """A project that has a --model of its own uses the other spelling."""
    return "--audit-model" if _given(report, "--audit-model") else "--model"


def _pinned(model: ModelInfo) -> str:
    return f"{model.name.partition('@')[0]}@{model.revision}" if model.revision else model.name


def _loading(report: Report) -> list[str]:
    """The options without which the model would not load, or would score otherwise."""
    flags = ["--audit-trust-remote-code"] * ("--audit-trust-remote-code" in _arguments(report))
    flags += ["--audit-no-model-check"] * (not report.model.checked)
    flags += [f"{option}={value}" for option in _WHAT_IS_ASKED for value in _given(report, option)]
    return flags + [f"--audit-dtype={report.model.dtype}"] * (report.model.dtype != "float32")


def _this_model(report: Report) -> list[str]:
    tokenizer = [f"--audit-tokenizer={name}" for name in _given(report, "--audit-tokenizer")]
    return [f"{_model_option(report)}={report.model.name}", *tokenizer, *_loading(report)]


def repeat(report: Report) -> str | None:
    """Of this one model, at its revision. None where several runs were compared as one, or the model was a function."""
    model, policy, option = report.model, report.policy, _model_option(report)
    pin = [f"--audit-revision={model.revision}"] if model.revision else []
    name = f"{option}={model.name.partition('@')[0] if pin else model.name}"
    if report.run and report.run.command:
        # Where scores were cached is private, and changes no result.
        rest = _without(_arguments(report), {option, "--audit-revision", "--audit-cache-dir"})
        return shlex.join(["pytest", name, *pin, *rest])
    is_whole_in_its_name = model.architecture not in ("callable", "served") and SYSTEM_PROMPT not in model.settings
    if report.runs or not report.suites or not is_whole_in_its_name:
        return None
    options = {
        "--audit-baseline": report.baseline and report.baseline.source,
        "--audit-gate": policy.gate != "all" and policy.gate,
        "--audit-inconclusive": policy.inconclusive != "pass" and policy.inconclusive,
        "--audit-suite-changes": policy.suite_changes != "warn" and policy.suite_changes,
    }
    given = [f"{option}={value}" for option, value in options.items() if value]
    return shlex.join(["pytest", name, *pin, *given, *_loading(report), *_suites(report, whole_folders=False)])


def _is_shipped(suite: SuiteInfo) -> bool:
    return Path(suite.path).resolve().parent == shipped.folder(suite.edition or 1).resolve()


def _suites(report: Report, whole_folders: bool = True) -> list[str]:
    arguments, builtin = _arguments(report), [suite for suite in report.suites if _is_shipped(suite)]
    if "--audit-builtin" not in arguments and (suites_not_run(report) or any(map(_is_near, builtin))):
        builtin = []
    edition = builtin[0].edition or 1 if builtin else shipped.NEWEST
    options = ["--audit-builtin"] * bool(builtin) + [f"--audit-edition={edition}"] * (edition != shipped.NEWEST)
    # A saved baseline keeps only the names of its suites' files.
    own = (suite.path for suite in report.suites if suite not in builtin)
    paths = [PurePath(path if report.run or "/" in path else f"suites/{path}") for path in own]
    folders = sorted({path.parent for path in paths})
    were_named = all(path.as_posix() in arguments for path in paths)
    if len(paths) == 1 or were_named or not whole_folders or PurePath() in folders:
        return options + [path.as_posix() for path in paths]
    return options + [f"{one.as_posix()}/" for one in folders if not any(other in one.parents for other in folders)]


def _is_near(suite: SuiteInfo) -> bool:
    """In a clone, the shipped suites are simply the folder suites/."""
    return PurePath(suite.path).parts[0] == "suites"


def _can_be_named(report: Report) -> bool:
    """False for a model that was handed over in memory, or as a function: its name is then only a label."""
    return bool(_arguments(report) or report.model.revision) or Path(report.model.name).expanduser().is_dir()


def mending(report: Report) -> Step:
    """Mend the model, and gate the result on the baseline, or else on the model as it was."""
    model, purpose = report.model, "to mend the model, and audit the result"
    source = _pinned(model) if _given(report, "--audit-revision") else model.name
    if not _can_be_named(report) or _given(report, "--audit-tokenizer"):
        source, purpose = "./checkpoint", f"{purpose}, save it and its tokenizer in the folder checkpoint, and run"
    gate = [f"--audit-baseline={report.baseline.source if report.baseline else source}", "--audit-gate=regressions"]
    audit = ["pytest", f"{_model_option(report)}=./{_MENDED}", *gate, *_loading(report), *_suites(report)]
    return Step(purpose, [shlex.join(["bias-audit", "mend", source, "--output", _MENDED]), shlex.join(audit)])


def next_step(report: Report, folder: str | None) -> Step | None:
    """`folder` holds the report, if it was written. None after an error, which says what to do itself."""
    if report.status == "error" or not report.checks or folder is None:
        return None
    kinds = {finding.kind for finding in report.findings if finding.fails_gate}
    figures = Step("see every check, with its statistics", [shlex.join(["bias-audit", "report", "-v", folder])])
    if report.partial or report.runs or "control" in kinds:
        return figures
    if report.baseline is None:
        save = ["bias-audit", "baseline", "save", folder, "baseline"]
        if not _can_be_named(report):
            return Step("save this as the baseline that later models are gated on", [shlex.join(save)])
        gate = ["pytest", *_this_model(report), "--audit-baseline=baseline", "--audit-gate=regressions"]
        purpose = "save this as the baseline, and gate on it (put each later model in place of this one)"
        return Step(purpose, [shlex.join(save), shlex.join([*gate, *_suites(report)])])
    source, is_saved = report.baseline.source, report.baseline.source != report.baseline.model.name
    if kinds == {"missed_by_baseline_too"} and is_saved:
        compare = ["bias-audit", "compare", source, folder, "--gate=regressions"]
        return Step("fail only on what got worse", [shlex.join(compare)])
    if kinds & {*FALLS, "suites_changed"} and is_saved and not report.baseline.runs:
        purpose = "only if you accept this change, make it the baseline (give your reason with --why)"
        return Step(purpose, [shlex.join(["bias-audit", "baseline", "save", folder, source])])
    return figures
