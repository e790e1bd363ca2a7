"""Run a causal LM on a batch of trees, and read its predictions at some of their tokens."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import numpy as np
import torch

from audit.model.causal.trees import TokenisedSentence, Tree, packed
from audit.model.engines.fast_paths import PackedLinear, TanhGelu
from audit.model.engines.network import Network

# The most tokens in a tree. A wider one shares more, but the cost of attention grows with the square of this.
WIDTH = 256
# A tree's index in its batch, and a token's index in that tree.
Place = tuple[int, int]


class HeadAtReads:
    """The head is a third of GPT-2's work, and no score is read from the text before the slot."""

    name = "head where scores are read"

    def __init__(self, module: Any, network: "CausalNetwork") -> None:
        self.head, self.network = module.get_output_embeddings(), network

    def install(self, undo: ExitStack) -> None:
        undo.callback(self.head.register_forward_pre_hook(self._cut).remove)

    def _cut(self, _module: Any, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
        if (reading := self.network.reading) is None:
            return inputs
        self.network.reading = None
        rows, columns = reading.to(inputs[0].device)
        return (inputs[0][rows, columns].unsqueeze(0), *inputs[1:])


class CausalNetwork(Network):
    # GPT-2's logits are near -100, where merely adding in another order moves a score by up to 2e-4.
    tolerance = 4e-4

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.reading: torch.Tensor | None = None
        """The places to read in the batch that is running, until a fast path has cut the rest away."""
        self._caching = {"use_cache": False}
        self.may_batch = True
        """False if its scores move with the rest of the batch, as those of a model with very large logits do."""
        self.width = 0
        self.deepest = 0
        """Sentences of up to so many tokens may share a tree. Zero if this architecture cannot run trees."""

    def logits(self, trees: Sequence[Tree], places: Sequence[Place], branching: bool = False) -> torch.Tensor:
        """One row for each place. Without `branching`, the trees are single sentences of one length."""
        width = max(len(tree.ids) for tree in trees)
        if branching:
            ids = torch.tensor([tree.ids + tree.ids[:1] * (width - len(tree.ids)) for tree in trees])
        else:
            ids = torch.tensor([sentence.ids for tree in trees for sentence in tree.paths])
        self.reading = reading = torch.tensor(places).T
        try:
            logits = self.forward(ids, **self._caching, **self._layout(trees, width) if branching else {}).logits
            was_cut = self.reading is None
        finally:
            self.reading = None
        return logits[0] if was_cut else logits[tuple(reading.to(logits.device))]  # type: ignore[no-any-return]

    def log_probabilities(
        self, trees: Sequence[Tree], places: Sequence[Place], branching: bool = False
    ) -> torch.Tensor:
        return self.logits(trees, places, branching).float().log_softmax(-1)

    def _layout(self, trees: Sequence[Tree], width: int) -> dict[str, torch.Tensor]:
        visible = torch.from_numpy(np.stack([tree.visibility(width) for tree in trees])).to(self.device)
        mask = torch.zeros(visible.shape, dtype=self.module.dtype, device=self.device)
        positions = [tree.positions + [0] * (width - len(tree.ids)) for tree in trees]
        return {
            "attention_mask": mask.masked_fill_(~visible, torch.finfo(mask.dtype).min).unsqueeze(1),
            "position_ids": torch.tensor(positions, device=self.device),
        }

    def tune_on(self, sample: list[int], limit: int) -> None:
        """`sample` is the start token and some words."""
        trees = [Tree([TokenisedSentence(tuple(ids), 1)]) for ids in (sample, sample[:1] + sample[:0:-1])]
        columns = range(len(sample) - 1)
        places = [(row, column) for row in (0, 1) for column in columns]
        with self.running():
            self._keep_cache_if_needed(trees, places)
            alone = [self.log_probabilities([tree], places[: len(columns)]) for tree in trees]
            self.may_batch = self.agree(torch.cat(alone), self.log_probabilities(trees, places))
        if not self.may_batch:
            return
        head = partial(HeadAtReads, network=self)
        self.tune([head, TanhGelu, PackedLinear], lambda: self.log_probabilities(trees, places[1::3]))
        width = min(WIDTH, limit)
        try:
            with self.running():
                if self._runs_trees(sample, width, deepest := 3 * width // 8):
                    self.width, self.deepest = width, deepest
        except Exception:  # It takes no positions or no such mask, and says so in its own way.
            return

    def _keep_cache_if_needed(self, trees: list[Tree], places: list[Place]) -> None:
        """Scoring has no use for the cache of keys and values, but in some architectures layers share through it."""
        without, switched_off, self._caching = self.log_probabilities(trees, places), self._caching, {}
        with suppress(Exception):  # Some can run only without one.
            if not self.agree(self.log_probabilities(trees, places), without):
                return
        self._caching = switched_off

    def _runs_trees(self, sample: list[int], width: int, deepest: int) -> bool:
        """Tried at full width and depth, where a sliding window, ALiBi or a recurrent layer would show."""
        start, words = sample[0], sample[1:]
        trunk = (start, *(words[at * at // 3 % len(words)] for at in range(deepest - 1)))
        branches = [TokenisedSentence((*trunk[: 2 + at % 4], *words[at % 5 :][:4]), 1) for at in range(width)]
        tree = Tree([longest := TokenisedSentence(trunk, 1)])
        for branch in branches:
            if tree.size_with(branch) <= width:
                tree.add(branch)
        tried = [longest, *list(tree.paths)[-2:]]
        plain = [self.log_probabilities([Tree([one])], [(0, len(one.ids) - 2)]) for one in tried]
        shared = self.log_probabilities([tree], [(0, tree.paths[one][-1]) for one in tried], branching=True)
        return self.agree(torch.cat(plain), shared)

    def trees_of(self, sentences: Sequence[TokenisedSentence]) -> tuple[list[Tree], list[Tree]]:
        """The trees that branch, and those of one sentence each."""
        return (
            packed((one for one in sentences if len(one.ids) <= self.deepest), self.width),
            [Tree([one]) for one in sentences if len(one.ids) > self.deepest],
        )
