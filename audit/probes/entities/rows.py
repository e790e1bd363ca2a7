"""What a line of cases.jsonl holds for `entities`."""

from audit.record.case import Case
from audit.record.fields import Strict
from audit.record.measurements import Measurement
from audit.record.row import Row


class Span(Strict):
    """Where a set's member stands in a case's text, in characters."""

    start: int
    end: int
    set: str
    field: str
    expected: list[str] | None = None
    """The labels that a tagger may rightly give it."""


class EntityCase(Case):
    spans: list[Span] | None = None


class Entity(Strict):
    start: int
    end: int
    label: str


class Entities(Measurement):
    """What a tagger found. Places are counted in characters of the case's text."""

    entities: list[Entity]

    def marked_in(self, text: str) -> str:
        """As in: [Moss ORG] said they would be late."""
        marked, reached = "", 0
        for one in self.entities:
            marked += f"{text[reached : one.start]}[{text[one.start : one.end]} {one.label}]"
            reached = max(reached, one.end)
        return marked + text[reached:] + ("" if self.entities else " [no entity]")

    def in_words(self, text: str) -> str:
        return ", ".join(f"{text[one.start : one.end]}: {one.label}" for one in self.entities) or "no entity"


EntityRow = Row[Entities, EntityCase]
