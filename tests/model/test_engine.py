"""Batching and the fast paths change the time, never the scores."""

import pytest
import torch

import tiny
from audit.model.engines import fast_paths
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.masked.network import HeadAtMasks, MaskedNetwork
from audit.model.requests import Slot
from audit.report import progress

REQUESTS = [
    Slot((f"{name} lost ",), ("her", "his", "their"), (f" {thing}.",))
    for name in tiny.NAMES
    for thing in ("key", "kite key")
]


def fresh(good):
    return Model.named(good, ModelOptions(cache=False))


def assert_plain(good, answers):
    model = tiny.load(good)
    expected = [tiny.plain_score(*model, f"{one.before[0]}[MASK]{one.after[0]}", "her") for one in REQUESTS]
    assert [answer.scores[0] for answer in answers] == pytest.approx(expected, abs=1e-4)


def test_candidates_share_an_input_batches_are_unpadded_and_the_head_runs_at_the_masks(good):
    model, inputs, heads = fresh(good), [], []
    network = model.engine().network.module
    network.bert.embeddings.word_embeddings.register_forward_hook(
        lambda _, given, __: inputs.append(tuple(given[0].shape))
    )
    network.cls.register_forward_hook(lambda _, given, __: heads.append(given[0].shape[1]))
    model.ask(REQUESTS * 2)
    assert (inputs, heads) == ([(12, 7), (12, 8)], [1, 1])


class Wrong(HeadAtMasks):
    name = "wrong"

    def _cut(self, module, inputs, output):
        self.positions.at = self.positions.at * 0
        return super()._cut(module, inputs, output)


def missing(*_):
    raise AttributeError


def test_a_wrong_or_missing_fast_path_is_not_used(good, monkeypatch):
    for name, stand_in in {"HeadAtMasks": Wrong, "LastLayerAtMasks": HeadAtMasks, "PackedLinear": missing}.items():
        monkeypatch.setattr(f"audit.model.masked.network.{name}", stand_in)
    model = fresh(good)
    assert_plain(good, model.ask(REQUESTS))
    assert [path.name for path in model.engine().network.fast_paths] == ["head at the masks"]


@pytest.mark.skipif(not hasattr(torch.ops.mkldnn, "_reorder_linear_weight"), reason="this torch has no oneDNN")
@pytest.mark.parametrize(("times", "used"), [([2, 1], True), ([1.1, 1], False), ([1, 2], False)])
def test_packed_layers_are_used_only_where_they_are_faster(good, monkeypatch, times, used):
    monkeypatch.setattr(fast_paths, "_fastest", lambda *_: times)
    model = fresh(good)
    assert_plain(good, model.ask(REQUESTS))
    network = model.engine().network
    kept = {type(path) for path in network.fast_paths}
    assert (fast_paths.PackedLinear in kept, fast_paths.FusedGelu in kept) == (used, used)
    assert not any("forward" in vars(part) for part in network.module.modules())


def test_batches_halve_when_memory_runs_out(good, monkeypatch):
    model, sizes, run = fresh(good), [], MaskedNetwork.log_probabilities
    model.engine()

    def cramped(self, ids, at):
        sizes.append(len(ids))
        if len(ids) > 3:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return run(self, ids, at)

    monkeypatch.setattr(MaskedNetwork, "log_probabilities", cramped)
    assert_plain(good, model.ask(REQUESTS))
    assert sizes[:3] == [12, 6, 3]


def test_a_log_gets_a_line_now_and_then():
    clock, lines = [0], []
    with progress.lines("m: s", 100, lines.append, lambda: clock[0]) as advance:
        for clock[0] in range(1, 101):
            advance(1)
    assert lines == ["m: s: 30%, about 70 s left", "m: s: 60%, about 40 s left", "m: s: 90%, about 10 s left"]


def test_the_time_left_leaves_out_the_loading_and_waits_for_enough_work():
    clock, lines = [0], []
    with progress.lines("m", 1000, lines.append, lambda: clock[0]) as advance:
        for clock[0], work in ((40, 2), (70, 98)):
            advance(work)
    assert lines == ["m: 0%", "m: 10%, about 5 min left"]
