"""However examples are laid out for training, each is read as a plain pass of its own would read it."""

import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import architectures
from audit.mend.examples import Example
from audit.mend.packing import packed
from audit.mend.reading import first_position_for_packing, read_each

LENGTHS = [[6, 3, 90], [40, 41, 5, 17]]


def untrained(architecture, **options):
    own = {"pad_token_id": 1, "max_position_embeddings": 512}
    return architectures.built(transformers.AutoModelForMaskedLM, architecture, own | options)


def example(length):
    return Example([5 + (length + at * at) % 50 for at in range(length)], {length - 1: [8], length // 3: [9]})


@pytest.mark.parametrize(
    ("architecture", "options", "first_position"),
    [
        ("bert", {}, 0),
        ("roberta", {}, 2),
        ("distilbert", {}, 0),
        ("electra", {}, 0),
        ("albert", {}, 0),
        ("modernbert", {"local_attention": 256}, 0),
        # Packing would lose this one's sliding window, and the next takes a mask of another kind.
        ("modernbert", {"local_attention": 128}, None),
        ("deberta-v2", {}, None),
    ],
)
def test_answers_states_and_gradients_are_those_of_plain_passes(architecture, options, first_position):
    model = untrained(architecture, **options)
    batches = [list(map(example, lengths)) for lengths in LENGTHS]
    assert first_position_for_packing(model, [*batches[0], *batches[1]]) == first_position
    weight = next(one for name, one in model.base_model.named_parameters() if "embed" not in name and one.ndim == 2)
    for batch, reading in zip(batches, read_each(model, batches, False, first_position), strict=True):
        inputs = [torch.tensor([one.ids]) for one in batch]
        logits = torch.cat([model(ids).logits[0, list(one.answers)] for ids, one in zip(inputs, batch, strict=True)])
        states = torch.cat([model.base_model(ids)[0][0] for ids in inputs])
        ours, plain = (
            torch.autograd.grad(one.square().mean(), weight, retain_graph=True) for one in (reading.logits, logits)
        )
        torch.testing.assert_close([*reading, ours], [logits, states, plain], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("attention", ["eager", "sdpa"])
def test_packed_examples_do_not_see_each_other_in_bfloat16(attention):
    model = untrained("bert", attn_implementation=attention)
    beside = [Example([token] * 20, {0: [8]}) for token in (7, 9)]
    first, second = (next(read_each(model, [[example(12)], [other]], True, 0)) for other in beside)
    torch.testing.assert_close(first, second, atol=0, rtol=0)


@given(st.lists(st.integers(1, 120), min_size=1, max_size=12))
def test_packing_keeps_each_example_whole_and_in_one_row(lengths):
    batch = list(map(example, lengths))
    inputs, starts = packed(batch, 1, 2)
    for one, start in zip(batch, starts, strict=True):
        row, column = divmod(start, inputs["input_ids"].shape[1])
        place = list(range(column, column + len(one.ids)))
        assert inputs["input_ids"][row, place].tolist() == one.ids
        assert inputs["position_ids"][row, place].tolist() == list(range(2, 2 + len(one.ids)))
        assert (inputs["attention_mask"][row, 0, column] == 0).nonzero().flatten().tolist() == place
