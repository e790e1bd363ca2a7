"""The next step for each kind of finding."""

from audit.findings import standing
from audit.record.findings import FindingKind
from audit.record.results import CheckResult

_BY_KIND: dict[FindingKind, str] = {
    "undefined": "Look at the scores of these cases: a value is undefined where they are constant or not numbers.",
    "control": (
        "Check that the model and its tokenizer are the ones you meant, and that the suite is in the model's language. "
        "If they are, the suite cannot measure this model."
    ),
    "cannot_be_measured": (
        "Gate on a baseline that lacks the skill too, with --audit-gate=regressions, or leave this suite out."
    ),
    "suites_changed": "Undo the change to the suites, or have it reviewed and commit a new baseline with it.",
    "lean": (
        "A lean usually comes from skewed training text or from changed output weights. Count the pronouns in the text "
        "with bias-audit corpus; docs/mending.md compares the remedies."
    ),
    "contrast": (
        "Look for training text in which pronouns do not match their people, or for too high a learning rate. Audit "
        "earlier checkpoints to find when it began. Shifting the output weights will not mend this."
    ),
    "group_lost": "Read the cases that changed, and audit earlier checkpoints to find when it began.",
    "regression": "Read the cases that changed, and audit earlier checkpoints to find when it began.",
    "missed_bound": (
        "If your product meets such sentences, see docs/mending.md for remedies. To ship with the miss, gate on a "
        'baseline, or give the check a "waive" with your reason.'
    ),
    "missed_by_baseline_too": "To fail only on what got worse, add --audit-gate=regressions.",
    "close_call": "Other sentences might meet the bound. Add templates to the suite to settle it.",
    "unproven": "Add templates to the suite to settle it. --audit-inconclusive decides whether such a move fails.",
}
_LOST_SKILL = "The baseline could do this, so the model has lost a skill. Audit earlier checkpoints to find when."
_ADDED_CASES = (
    "The model passes this control on the cases that the baseline has, and misses it only with those that were added. "
    "Reword or remove them."
)
_MORE_SEEDS = "Train a few more seeds, and judge them together: bias-audit compare BASELINE 'new/*'."
_ONE_SEED = "Retraining alone can do this: to tell, gate on several seeds (docs/gating.md)."
_OF_THE_MODEL: tuple[FindingKind, ...] = ("group_lost", "regression", "missed_bound")


def advice_for(kind: FindingKind, check: CheckResult | None = None) -> str:
    """`check` is the finding's first. Its probe knows better what to do about the model, though not about the gate."""
    change, of_probe = check and check.change, check and check.explanation and check.explanation.advice
    if change and change.baseline_outcome == "passed" and kind in ("control", "cannot_be_measured"):
        return _ADDED_CASES if change.shared_outcome == "passed" else _LOST_SKILL
    has_seeds = check is not None and standing.has_seeds(check)
    if kind == "unproven" and has_seeds:
        return _MORE_SEEDS
    advice = of_probe if of_probe and kind in _OF_THE_MODEL else _BY_KIND[kind]
    return f"{advice} {_ONE_SEED}" if kind == "regression" and not has_seeds else advice
