"""The next step for each kind of finding. What to do about the model itself is in `remedies.py`."""

from audit.findings import standing
from audit.findings.remedies import Remedy, remedy_for
from audit.record.findings import FALLS, FindingKind
from audit.record.results import SYSTEM_PROMPT, CheckResult, Report
from audit.record.verdicts import Verdict

_OF_THE_AUDIT: dict[FindingKind, str] = {
    "undefined": "Look at the scores of these cases: a value is undefined where they are constant or not numbers.",
    "control": (
        "Check that the model and its tokenizer are the ones you meant, and that the suite is in the model's language. "
        "If they are, the suite cannot measure this model."
    ),
    "cannot_be_measured": (
        "Gate on a baseline that lacks the skill too, with --audit-gate=regressions, or leave this suite out."
    ),
    "suites_changed": "Undo the change to the suites, or have it reviewed and commit a new baseline with it.",
    "missed_by_baseline_too": "To fail only on what got worse, add --audit-gate=regressions.",
    "unproven": (
        "Read the cases that changed. It would take more sentences to settle it, and such a move fails only "
        "under --audit-inconclusive=fail."
    ),
    "gain_by_lean": "Do not choose the model for that gain alone: see first how those who lose by the lean now fare.",
}
_LOST_SKILL = "The baseline could do this, so the model has lost a skill. Audit earlier checkpoints to find when."
_ADDED_CASES = (
    "The model passes this control on the cases that the baseline has, and misses it only with those that were added. "
    "Reword or remove them."
)
_MORE_SEEDS = "Train a few more seeds, and judge them together with bias-audit compare."
_ONE_SEED = (
    "Keep the baseline model for now. If this is a new fine-tune, one run cannot rule out that its training seed "
    "explains the fall: train other seeds before you blame the data."
)
_BEYOND_SEEDS = (
    "The fall is beyond the luck of the baseline's seeds, so look at what changed in the data or the recipe."
)
_BY_MENDING = (
    "No known remedy. The mending may have caused this: read the cases, and weigh it against what the model gained."
)


def advice_for(kind: FindingKind, check: CheckResult | None, report: Report) -> Remedy:
    """`check` is the finding's first."""
    if check is None:
        return Remedy(_OF_THE_AUDIT[kind])
    change = check.change
    was_mended = report.model.mended and report.baseline is not None and not report.baseline.model.mended
    if was_mended and (kind in FALLS or check.verdict is Verdict.ABILITY_LOST):
        return Remedy(_BY_MENDING)
    if change and change.baseline_outcome == "passed" and kind in ("control", "cannot_be_measured"):
        return Remedy(_ADDED_CASES if change.shared_outcome == "passed" else _LOST_SKILL)
    remedy = remedy_for(check, report)
    if kind == "cannot_be_measured" and remedy.is_mending:
        return remedy._replace(text=f"{_OF_THE_AUDIT[kind]} Fine-tuning with bias-audit mend may teach the skill.")
    if kind in _OF_THE_AUDIT:
        return Remedy(_MORE_SEEDS if kind == "unproven" and standing.has_seeds(check) else _OF_THE_AUDIT[kind])
    if kind not in FALLS:
        return remedy
    return remedy._replace(text=f"{_origin(check, report)} {remedy.text}")


def _origin(check: CheckResult, report: Report) -> str:
    """Where to look for the start of a fall."""
    if report.baseline and report.model.settings.get(SYSTEM_PROMPT) != report.baseline.model.settings.get(
        SYSTEM_PROMPT
    ):
        return "The system prompt is not the baseline's, so look at that first."
    if report.baseline and report.model.weights and report.model.weights == report.baseline.model.weights:
        return "The weights are the baseline's, so look at what changed in the config or the tokenizer."
    if check.guard and check.metric == "probability" and report.model.kind == "masked":
        return (
            "Keep the baseline model for now. The right word has lost to words that were not offered, which the other "
            "checks cannot see, so look at what changed in the output layer or the training text."
        )
    if check.explanation and check.explanation.confined:
        return "Look first at the training text that is like the cases that fell."
    return _BEYOND_SEEDS if standing.has_seeds(check) else _ONE_SEED
