"""A case: one question for the model, with its labels and its right answers. It says nothing of any model."""

from pydantic import Field

from audit.record.fields import Strict

SLOT = "[MASK]"


class Case(Strict):
    """A probe that has more to say of a case adds keys in a subclass."""

    suite: str
    id: str
    """A hash of suite, text and candidates. Cases that differ only in their labels add ~2, ~3 and so on."""
    template: str
    text: str
    labels: dict[str, str]
    expected: list[str]
    slot: str | None = None
    """The SET.FIELD that the candidates come from, if any."""
    candidates: tuple[str, ...] = Field((), exclude=True)
    """The words that the model chooses from, if any."""

    @property
    def question(self) -> str:
        """What is put to the model. Two cases with one question have one measurement."""
        return self.id.partition("~")[0]
