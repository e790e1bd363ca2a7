"""A case together with its measurement: one line of cases.jsonl."""

from dataclasses import dataclass
from typing import Generic

from typing_extensions import TypeVar

from audit.record.case import Case
from audit.record.measurements import Measurement

Measured = TypeVar("Measured", bound=Measurement, covariant=True)
Asked = TypeVar("Asked", bound=Case, covariant=True, default=Case)


@dataclass(frozen=True, slots=True)
class Row(Generic[Measured, Asked]):
    case: Asked
    measurement: Measured
    twins: "tuple[Row[Measured, Asked], ...]" = ()
    """Filled in while a check with `across` reads the row. Not stored."""

    def to_json(self) -> str:
        """One flat object, with the case's keys first. The probe reads it back."""
        case, measurement = (half.model_dump_json(exclude_none=True) for half in (self.case, self.measurement))
        return f"{case[:-1]},{measurement[1:]}"
