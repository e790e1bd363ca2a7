"""What a probe may add to the words of a report. Every part is optional: the defaults work from the checks alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol

from typing_extensions import TypeVar

from audit.record.case import Case
from audit.record.findings import Cause
from audit.record.measurements import Measurement
from audit.record.results import CheckResult
from audit.record.row import Row

if TYPE_CHECKING:
    from audit.probes.protocol import Query

Measured = TypeVar("Measured", bound=Measurement)
Asked = TypeVar("Asked", bound=Case, default=Case)


class Diagnosis(Protocol[Measured, Asked]):
    """How a model's answers on one suite differ from its baseline's."""

    def without_lean(self, row: Row[Measured, Asked]) -> Row[Measured, Asked]:
        """The model's row, less whatever it has come to prefer in every case alike."""

    def cause(self, cases: Sequence[int], query: "Query", is_lean: bool) -> Cause | None:
        """Why a check of these cases got worse. `is_lean` says whether `without_lean` takes most of that away."""


@dataclass(frozen=True)
class Explainer(Generic[Measured, Asked]):
    is_wrong: Callable[[Row[Measured, Asked], "Query"], bool | None] = lambda row, query: None
    """Marks a row in the table of cases. The query is of no check in particular. On None, the row is wrong if a rate
    that has a direction, such as accuracy, counts it against the model."""
    behaviour: Callable[[Sequence[Row[Measured, Asked]], "Query"], str | None] = lambda rows, query: None
    """What the model does in these rows, as the words after "the model". For a rate, what it does where the metric
    counts against it: "changes its label". For a share, what that is the probability of: "chooses she over he".
    Findings add where, how often, and what the baseline did."""
    claim: Callable[[CheckResult, Sequence[Row[Measured, Asked]], "Query"], str | None] = lambda result, rows, query: (
        None
    )
    """Where `behaviour` does not fit: what the value means, as a clause without the figure, which findings add."""
    advice: str | None = None
    """What to do when one of its checks fails, in a sentence or two."""
    method: str | None = None
    """How it measures, in a few sentences for the page's section on method."""
    looks_inside: bool = False
    """True if it reads vectors or vocabulary. Such findings rank after those about what the model answers."""
    diagnose: (
        Callable[
            [Mapping[int, Row[Measured, Asked]], Mapping[int, Row[Measured, Asked]], "Query"],
            Diagnosis[Measured, Asked],
        ]
        | None
    ) = None
    """Takes the baseline's rows and the model's, each with its twins, by the position of their cases."""
