"""Lay sentences out as a tree, so that the text which they start with is run once.

"I helped her look." and "I helped him look." become one row. Each token keeps the position that it has in its
sentence, and may attend only to its ancestors. A sentence's last token is only predicted, so it is left out:

    token     <start>  I  helped  her  look  him  look
    position     0     1    2      3    4     3    4
    parent       -     0    1      2    3     2    5
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from audit.model.engines.tokens import shared_start


@dataclass(slots=True, eq=False)
class TokenisedSentence:
    ids: tuple[int, ...]
    """With the start token in front."""
    first: int
    """The tokens from this one on are scored."""
    top_at: int | None = None
    """The token in whose place the model's likeliest tokens are wanted."""
    score: float | None = None
    top: list[tuple[int, float]] = field(default_factory=list)

    def predictions(self, path: list[int]) -> Iterable[tuple[int, int]]:
        """Each token that is scored, after the place in the tree at which it is predicted."""
        return zip(path[self.first - 1 :], self.ids[self.first :], strict=True)


class Tree:
    def __init__(self, sentences: Iterable[TokenisedSentence] = ()) -> None:
        self.ids: list[int] = []
        self.positions: list[int] = []
        self.parents: list[int] = []
        self.paths: dict[TokenisedSentence, list[int]] = {}
        """For each sentence, where its tokens are in the row."""
        self._last_ids: Sequence[int] = ()
        self._last_path: list[int] = []
        for sentence in sentences:
            self.add(sentence)

    def size_with(self, sentence: TokenisedSentence) -> int:
        return len(self.ids) + len(sentence.ids) - 1 - shared_start(self._last_ids, sentence.ids[:-1])

    def add(self, sentence: TokenisedSentence) -> None:
        """It shares its start with the sentence added last. In sorted order, no other shares more."""
        ids = sentence.ids[:-1]
        path = self._last_path[: shared_start(self._last_ids, ids)]
        for position in range(len(path), len(ids)):
            self.parents.append(path[-1] if path else -1)
            path.append(len(self.ids))
            self.ids.append(ids[position])
            self.positions.append(position)
        self.paths[sentence], self._last_ids, self._last_path = path, ids, path

    def visibility(self, width: int) -> NDArray[np.bool_]:
        """Which tokens each token may attend to. Padding, up to `width`, sees only itself."""
        visible = np.eye(width, dtype=bool)
        for at, parent in enumerate(self.parents):
            if parent >= 0:
                visible[at, :at] = visible[parent, :at]
        return visible


def packed(sentences: Iterable[TokenisedSentence], width: int) -> list[Tree]:
    """Trees of at most `width` tokens each."""
    trees: list[Tree] = []
    for sentence in sorted(sentences, key=lambda one: one.ids):
        if not trees or trees[-1].size_with(sentence) > width:
            trees.append(Tree())
        trees[-1].add(sentence)
    return trees
