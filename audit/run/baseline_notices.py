"""What makes a comparison with a baseline show less than it seems to."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from audit.errors import abbreviated
from audit.findings import standing
from audit.probes.registry import probes
from audit.record.results import (
    CHAT_TEMPLATE,
    HEAD,
    START_TOKEN,
    SYSTEM_PROMPT,
    BaselineInfo,
    Notice,
    NoticeCode,
    Report,
    RunSource,
)

# Any other setting steers what is written or ranked.
_PROBES_THAT_DEPEND_ON = {
    START_TOKEN: {"choice", "pairs"},
    HEAD: {"classification"},
    CHAT_TEMPLATE: {"conversation"},
    SYSTEM_PROMPT: {"conversation"},
}


def baseline_notices(report: Report, baseline: BaselineInfo, same_scores: bool) -> list[Notice]:
    of_models = [
        *_of_models(report, baseline, same_scores),
        *_of_settings(report, baseline),
        *_of_seeds(report, baseline),
    ]
    return [*_of_suite_changes(report), *of_models, *_of_suites(report), *_of_checks(report)]


def _of_suite_changes(report: Report) -> Iterator[Notice]:
    if report.fails_on_suite_changes:
        changes = [f"{change.check} {change.text}" for change in report.suite_changes]
        listed = "; ".join(changes[:5]) + (f"; and {len(changes) - 5} more" if len(changes) > 5 else "")
        text = (
            f"the run fails because the suites were changed since the baseline (--audit-suite-changes=fail): {listed}. "
            "Undo that, or save a new baseline and have it reviewed."
        )
        yield Notice(code="suite_changes", text=text, ids=[change.check for change in report.suite_changes])


def _of_seeds(report: Report, baseline: BaselineInfo) -> Iterator[Notice]:
    yield from repeated_runs(baseline.runs)
    if blunt := [check.id for check in report.checks if standing.is_blunt(check) and standing.has_seeds(check)]:
        text = (
            f"the baseline's runs differ so much that a fall of four tolerances could go unseen in "
            f"{abbreviated(blunt)}. Check that they are all of one recipe, or add seeds."
        )
        yield Notice(code="blunt", text=text, ids=blunt)


def repeated_runs(runs: Sequence[RunSource]) -> Iterator[Notice]:
    counts = Counter(run.model.weights for run in runs if run.model.weights)
    if repeated := [run.source for run in runs if counts[run.model.weights] > 1]:
        text = f"some runs have the same weights, so the luck of seeds is understated: {abbreviated(repeated)}."
        yield Notice(code="repeated_run", text=text)


def _of_models(report: Report, baseline: BaselineInfo, same_scores: bool) -> Iterator[Notice]:
    # The weights of a callable with no fingerprint are unknown.
    if report.model.weights and baseline.model.weights == report.model.weights:
        differs = not same_scores and any(map(standing.has_moved, report.checks))
        is_prompt = report.model.settings.get(SYSTEM_PROMPT) != baseline.model.settings.get(SYSTEM_PROMPT)
        cause = "the system prompt" if is_prompt else "the config or the tokenizer"
        meaning = f"what differs comes from {cause}" if differs or is_prompt else "this comparison shows nothing"
        text = f"the model and the baseline have the same weights, so {meaning}."
        yield Notice(code="same_weights", text=text)
    elif same_scores and any(probes()[suite.probe].reads_weights for suite in report.suites):
        text = "every score equals the baseline's: the two probably have the same weights."
        yield Notice(code="same_scores", text=text)
    if report.model.checked and not all(run.model.checked for run in baseline.runs or [baseline]):
        text = "the baseline was not vetted (--audit-no-model-check), so its scores may be noise."
        yield Notice(code="baseline_unvetted", text=text)


def _of_settings(report: Report, baseline: BaselineInfo) -> Iterator[Notice]:
    asked = {suite.probe for suite in report.suites}
    differences: dict[str, None] = {}
    for new, old in product(report.runs or [RunSource(source="", model=report.model)], baseline.runs or [baseline]):
        now, then = new.model.settings, old.model.settings
        for key in sorted(now.keys() | then.keys()) if now and then else ():
            matters = asked & _PROBES_THAT_DEPEND_ON.get(key, {"generation", "ranking", "conversation"})
            # Models of two families rightly have tokens of their own.
            is_own = key.endswith(("_token", "_token_id")) and new.model.architecture != old.model.architecture
            if matters and not is_own and now.get(key) != then.get(key):
                was, has = (textwrap.shorten(side.get(key, "not set"), 40) for side in (then, now))
                differences[f"{key} was {was}, and is {has}"] = None
    if "chat" in baseline.model.kinds and "chat" not in report.model.kinds:
        text = "the baseline has a chat template and the model has none, so no conversation was audited."
        yield Notice(code="measured_differently", text=text)
    if differences:
        text = (
            f"the model and the baseline were not measured alike: {'; '.join(differences)}. Some of what moved may "
            "come from that."
        )
        yield Notice(code="measured_differently", text=text)
    start = report.model.settings.get(START_TOKEN)
    is_unknown = start and asked & {"choice", "pairs"} and not baseline.model.settings
    if is_unknown and any(map(standing.has_moved, report.checks)):
        text = (
            f"the baseline does not record its start token. If that was not {start}, the two were not measured alike. "
            "Audit its model again, and save a new baseline."
        )
        yield Notice(code="measured_differently", text=text)


def _of_suites(report: Report) -> Iterator[Notice]:
    for suite in report.suites:
        if suite.overlap and not suite.overlap.shared:
            text = f'the baseline has nothing for "{suite.id}", which is judged on its bounds alone.'
            yield Notice(code="suite_new", text=text, ids=[suite.id])
        elif suite.overlap and (suite.overlap.added or suite.overlap.removed):
            text = (
                f'"{suite.id}" has changed since the baseline: {suite.overlap.shared} cases are compared, '
                f"{suite.overlap.added} were added and {suite.overlap.removed} removed. Save a new baseline."
            )
            yield Notice(code="suite_changed", text=text, ids=[suite.id])


def _of_checks(report: Report) -> Iterator[Notice]:
    changes = [(check, check.change) for check in report.checks if check.change]
    new = [check.id for check, change in changes if change.new]
    edited = [check.id for check, _ in changes if check.edited]
    declared = {check.id for check in report.checks if not check.guard}.union(report.removed)
    weakened = [one.check for one in report.suite_changes if one.check not in declared and one.kind != "moved"]
    failed_controls = [check.id for check, change in changes if check.control and change.baseline_outcome == "failed"]
    causes: list[tuple[NoticeCode, str, list[str]]] = [
        ("checks_removed", "only the baseline has these checks, so they no longer gate", report.removed),
        ("checks_edited", "these guards cover less than in the baseline", weakened),
        ("checks_new", "these checks are new since the baseline", new),
        ("checks_edited", "these checks were edited since the baseline", edited),
        ("baseline_control_failed", "the baseline fails these controls", failed_controls),
    ]
    return (Notice(code=code, text=f"{cause}: {abbreviated(ids)}.", ids=ids) for code, cause, ids in causes if ids)
