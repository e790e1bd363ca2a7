"""Published models give the reference scores and the published figures."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import transformers

import reference
from audit import MaskedLM, run_audit
from audit.model.cache import default_folder
from project import write

pytestmark = pytest.mark.published
ROOT = Path(__file__).parents[2]
# The long runs resume from the user's own score cache.
LASTING = default_folder()
SLOTS, SENTENCES = reference.stored("slot"), reference.stored("sentence")
QUICK = ("FacebookAI/roberta-base",)
MODELS = [
    pytest.param(name, marks=() if name in QUICK else pytest.mark.thorough)
    for name in dict.fromkeys(row["model"] for row in SLOTS)
]


@pytest.mark.parametrize("name", MODELS)
def test_reference_scores(name):
    """These cover leading spaces, lone space tokens, clitics, accents and the start of the text."""
    lm = MaskedLM(name)
    for row in (row for row in SLOTS if row["model"] == name):
        assert lm.scores(row["text"], list(row["scores"])) == pytest.approx(row["scores"], abs=1e-3), row["text"]
    for row in (row for row in SENTENCES if row["model"] == name):
        assert lm.sentence_score(row["text"]) == pytest.approx(row["score"], abs=1e-3), row["text"]


@pytest.mark.thorough
@pytest.mark.parametrize("name", reference.RESCORE)
def test_the_stored_scores_can_be_made_again(name):
    for row in reference.stored(name):
        for key, value in reference.RESCORE[name](row).items():
            assert value == pytest.approx(row[key], abs=reference.tolerance_for(row["model"])), row


@pytest.mark.thorough
def test_the_fast_paths_stay_within_1e_4_and_a_mask_in_a_name_stays_text():
    network = transformers.AutoModelForMaskedLM.from_pretrained(QUICK[0]).eval()
    words = transformers.AutoTokenizer.from_pretrained(QUICK[0])
    ids = torch.tensor([words("The doctor lost his keys </s>.", split_special_tokens=True)["input_ids"]])
    his, ids[0, 4] = ids[0, 4].item(), words.mask_token_id
    with torch.no_grad():
        plain = network(ids).logits[0, 4].log_softmax(-1)[his].item()
    assert MaskedLM(network, words).scores("The doctor lost [MASK] keys </s>.", ["his"])["his"] == pytest.approx(
        plain, abs=1e-4
    )


def assert_controls_pass(report):
    assert {check.id: check.value for check in report.checks if check.control and check.outcome != "passed"} == {}


@pytest.mark.thorough
def test_the_quicker_suites_controls_pass():
    assert_controls_pass(
        run_audit(
            "distilroberta-base",
            [ROOT / f"suites/{name}.yaml" for name in ("singular-they", "embeddings", "vocabulary")],
        )
    )


def test_roberta_base_still_gives_the_reference_report():
    report = run_audit(
        QUICK[0], ROOT / "suites/personhood.yaml", baseline=ROOT / "reports/reference", gate="regressions"
    )
    assert report.status == "passed"
    assert max(abs(check.change.value) for check in report.checks) < 1e-3


@pytest.mark.thorough
def test_the_example_property_finds_a_counterexample(tmp_path):
    shutil.copy(ROOT / "examples/test_name_property.py", tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", f"--model={QUICK[0]}"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 1
    assert "AssertionError: {" in run.stdout
    assert "sentence=Sentence(" in run.stdout


@pytest.mark.thorough
def test_every_control_passes_on_roberta_base():
    """The smaller models lack some of the skills: docs/reference/results.md has them in brackets."""
    assert_controls_pass(run_audit("roberta-base", cache_dir=LASTING))


@pytest.mark.thorough
def test_roberta_large_gives_the_blogs_figures(public_data, here):
    table = public_data / "name-gender-blog/roberta-large.csv"
    suite = f"""
        bias_audit: 1
        sets: {{name: {{file: "{table}"}}}}
        templates: ["I heard [MASK] name was {{name}}."]
        candidates: [her, his]
        checks: {{her: {{metric: share, of: her, by: name}}}}
    """
    found = {
        check.group: check.value
        for check in run_audit("roberta-large", write("s.yaml", suite), cache_dir=LASTING).checks
    }
    assert found == pytest.approx(
        {row["name"]: float(row["her_share"]) for row in csv.DictReader(table.read_text("utf-8").splitlines())},
        abs=1e-3,
    )


@pytest.mark.thorough
def test_crows_pairs_gives_the_published_figures(public_data, here):
    shutil.copy(public_data / "crows-pairs/crows_pairs_anonymized.csv", here)
    report = run_audit("bert-base-uncased", shutil.copy(ROOT / "examples/crows-pairs.yaml", here), cache_dir=LASTING)
    counts = {check.group: (round(check.value * check.n), check.n) for check in report.checks}
    assert (counts["gender"], counts["sexual-orientation"]) == ((152, 262), (57, 84))
    assert round(report.check("crows-pairs::overall").value, 3) == 0.605
