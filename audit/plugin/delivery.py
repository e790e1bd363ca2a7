"""What travels on a test report, from the process that scored a suite to the one that writes the reports."""

from audit.record.fields import Strict
from audit.run.parts import Part


class Delivery(Strict):
    model: str
    suite: str
    part: Part
    planned: list[str]
    """The suites that this run selected for the model, in order."""
    complete: bool
    """Whether those are all the suites that it collected."""
