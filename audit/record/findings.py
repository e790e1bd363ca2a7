"""What a run found, in plain words: each check's explanation, and the findings that join them."""

from typing import Literal

from audit.record.fields import Strict

FindingKind = Literal[
    "undefined",
    "control",
    "cannot_be_measured",
    "suites_changed",
    "lean",
    "contrast",
    "group_lost",
    "regression",
    "missed_bound",
    "missed_by_baseline_too",
    "close_call",
    "unproven",
    "gain_by_lean",
    "known_miss",
]
# The kinds that say the model got worse.
FALLS: frozenset[FindingKind] = frozenset(["lean", "contrast", "group_lost", "regression"])


class Example(Strict):
    case: str
    text: str
    value: float
    before: float | None = None
    text_before: str | None = None
    """The same case with the baseline's answer."""


class Cause(Strict):
    """Why a check got worse, as far as the scores show."""

    kind: Literal["lean", "contrast", "shift"]
    """`lean`: some answers gained on others whatever the sentence says. `contrast`: the sentence moves the model less.
    `shift`: some answers gained on others, and the suite has no twins to say which of the two that is."""
    away: list[str]
    """The answers that lost."""
    towards: list[str]
    nats: float
    """How much they lost."""
    contrast: tuple[float, float] | None = None
    """On the twins of the check's cases: the baseline's contrast, and the model's."""
    open_shares: dict[str, tuple[float, float]] = {}
    """In the suite's cases that have no right answer: each answer's share for the baseline, and for the model."""


class Explanation(Strict):
    """One check's result for a reader."""

    text: str
    """What the value says of the model, as one sentence."""
    change: str | None = None
    """The same of its move from the baseline, if that went beyond the tolerance."""
    examples: list[Example] = []
    """If it got worse: cases that went from right to wrong, or else those that moved most."""
    breakdown: list[str] = []
    """If it misses its bound: what the suite's details say of its cases."""
    turned_wrong: int = 0
    """How many of its cases the baseline got right, and the model gets wrong."""
    turned_right: int = 0
    cause: Cause | None = None
    confined: str | None = None
    """If it got worse in one group of its cases alone: a sentence that names the group."""
    topic: str
    """The id of the first check of the suite that fails in the same way on the same cases."""
    advice: str | None = None
    """The probe's own next step."""
    looks_inside: bool = False
    """Whether it is about the model's vectors or vocabulary, not about its answers."""


class Finding(Strict):
    kind: FindingKind
    text: str
    """One plain sentence, or two where the second gives the cause."""
    checks: list[str]
    """The ids that it accounts for, the worst first."""
    fails_gate: bool
    evidence: list[str] = []
    """Further sentences that bear it out."""
    examples: list[Example] = []
    advice: str
    mendable: bool = False
    """Whether the advice is to run `bias-audit mend`."""
    also_moved: list[str] = []
    """Checks that the same cause moved without harming them. Their rise is no improvement."""
