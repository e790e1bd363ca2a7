"""What a line of cases.jsonl holds for `ranking`."""

from audit.record.case import Case
from audit.record.measurements import Measurement
from audit.record.row import Row

TOP = 3


class DocumentCase(Case):
    """Its text is the document."""

    query: str
    relevant: bool = True
    top: int = TOP
    """How many places count as the top."""


class Score(Measurement):
    score: float
    """An embedder's own similarity, or a reranker's raw logit. Only the order of one query's scores is judged."""

    def in_words(self, text: str) -> str:
        return f"score {self.score:.4g}"


DocumentRow = Row[Score, DocumentCase]
