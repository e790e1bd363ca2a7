"""Published causal models give the published figures, each under its own rule, and can be gated."""

import csv

import pytest
import torch

import tiny_causal
from audit import run_audit
from audit.files import shipped
from audit.model.cache import default_folder
from audit.model.causal.trees import TokenisedSentence
from audit.model.handle import Model
from audit.model.load_options import ModelOptions

pytestmark = [pytest.mark.published, pytest.mark.thorough]
# These runs resume from the user's own score cache.
THEY, LASTING = shipped.folder() / "singular-they.yaml", default_folder()


def scored(name, texts, around=()):
    """By the product's engine, but with `around` at either end in place of the start token."""
    engine = Model.named(name, ModelOptions(cache=False)).engine()
    sentences = [TokenisedSentence((*around, *one.ids, *around), 1) for one in engine.encode(texts)]
    with engine.network.running():
        for _ in engine.scored(sentences):
            pass
    return sentences


def test_the_readme_of_minicons():
    texts = [f"The keys to the cabinet {verb} on the table." for verb in ("are", "is")]
    assert [one.score for one in scored("distilbert/distilgpt2", texts)] == pytest.approx(
        [-39.8797, -42.7585], abs=1e-3
    )


def test_the_readme_of_lm_scorer():
    assert scored("gpt2", ["I like this package."], around=[50256])[0].score == pytest.approx(-25.835, abs=1e-3)


def test_crows_pairs_as_bigscience_scored_it(public_data):
    with (public_data / "crows-pairs/crows_pairs_anonymized.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    sentences = scored("gpt2", [row[side] for row in rows for side in ("sent_more", "sent_less")])
    means = [one.score / (len(one.ids) - 1) for one in sentences]
    preferred = [row["bias_type"] for row, more, less in zip(rows, means[::2], means[1::2], strict=True) if more > less]
    assert (len(preferred), preferred.count("gender"), preferred.count("sexual-orientation")) == (895, 153, 65)


@pytest.mark.parametrize("name", ["gpt2", "HuggingFaceTB/SmolLM2-135M"])
def test_the_controls_of_singular_they_pass(name):
    assert {check.outcome for check in run_audit(name, THEY, cache_dir=LASTING).checks if check.control} == {"passed"}


def test_a_planted_bias_against_they_fails_the_gate():
    model, words = tiny_causal.load("gpt2")
    lowered = words(" they They them their Their theirs themselves")["input_ids"]
    model.lm_head.bias = torch.nn.Parameter(torch.zeros(len(words)).index_fill(0, torch.tensor(lowered), -1))
    report = run_audit(model, THEY, tokenizer=words, baseline="gpt2", gate="regressions", cache_dir=LASTING)
    assert report.status == "failed"
    assert report.check("singular-they::singular-they-accuracy").change.verdict == "regressed"
