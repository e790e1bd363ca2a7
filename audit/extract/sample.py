"""Go through a corpus, keep a fixed sample of its usable passages, and count the fate of every sentence."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from audit.errors import Location
from audit.extract.passage import Passage
from audit.extract.reasons import Reason
from audit.extract.search import outcomes
from audit.record.hashing import digest


@dataclass
class Sample:
    """The passages with the lowest hashes. So order and repeats change nothing, and more text replaces only a few."""

    limit: int
    usable_passages: int = 0
    """With repeats, which could not be told in constant memory."""
    usable_sentences: int = 0
    left_out: Counter[Reason] = field(default_factory=Counter)
    _kept: dict[int, tuple[Passage, Location]] = field(default_factory=dict)
    _highest_first: list[int] = field(default_factory=list)

    @property
    def sentences(self) -> int:
        return self.usable_sentences + self.left_out.total()

    @property
    def passages(self) -> list[tuple[Passage, Location]]:
        return [self._kept[rank] for rank in sorted(self._kept)]

    def add(self, paragraph: Sequence[str], where: Location) -> None:
        """`paragraph` is its sentences. No sentence goes into two passages."""
        for outcome, sentences in outcomes(paragraph):
            if isinstance(outcome, Reason):
                self.left_out[outcome] += sentences
            else:
                self.usable_passages += 1
                self.usable_sentences += sentences
                self._offer(outcome, where)

    def _offer(self, passage: Passage, where: Location) -> None:
        # A suite may not hold a case twice.
        rank = int(digest(passage.wording), 16)
        if rank in self._kept:
            return
        self._kept[rank] = passage, where
        heapq.heappush(self._highest_first, -rank)
        if len(self._kept) > self.limit:
            del self._kept[-heapq.heappop(self._highest_first)]
