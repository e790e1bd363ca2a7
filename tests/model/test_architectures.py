"""A tiny instance of every masked-LM architecture: our scores equal a plain forward's, or it is refused."""

import re
from pathlib import Path

import pytest
import transformers
from packaging.version import Version
from transformers.models.auto.modeling_auto import MODEL_FOR_MASKED_LM_MAPPING_NAMES

import architectures
import tiny
from audit import AuditError
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Slot

# transformers 4 still lists these, as deprecated.
CURRENT = [kind for kind in MODEL_FOR_MASKED_LM_MAPPING_NAMES if kind not in ("mega", "nezha", "qdqbert", "wav2vec2")]
REFUSED = {"mra": "ignores the words"}
# The commonest, one with a decoder, one without attention, and those that are refused.
QUICK = ("bert", "roberta", "deberta-v2", "modernbert", "distilbert", "bart", "fnet", *REFUSED)
TEXTS = ["I heard [MASK] name was Sam.", "Casey lost [MASK] key, so I helped.", "Riley lost [MASK] hat, so I left."]
WORDS = ("her", "xyr")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    return tiny.save(tmp_path_factory.mktemp("words"), tiny.tokenizer())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=() if kind in QUICK else pytest.mark.thorough) for kind in CURRENT]
)
def test_it_matches_a_plain_forward_or_is_refused(kind, words, tmp_path, monkeypatch):
    tokenizer = tiny.tokenizer()
    network = architectures.built(transformers.AutoModelForMaskedLM, kind, architectures.OWN.get(kind, {}))
    # The weights are random, so that one part of the vetting is left out.
    monkeypatch.setattr("audit.model.masked.engine.require_trained", lambda *_: None)
    model = Model.named(tiny.save(tmp_path, network), ModelOptions(tokenizer=words, cache=False))
    requests = [Slot((text.partition("[MASK]")[0],), WORDS, (text.partition("[MASK]")[2],)) for text in TEXTS]
    if kind in REFUSED:
        with pytest.raises(AuditError, match=REFUSED[kind]):
            model.ask(requests)
        return
    found = [score for answer in model.ask(requests) for score in answer.scores]
    assert found == pytest.approx(
        [tiny.plain_score(network, tokenizer, text, word) for text in TEXTS for word in WORDS], abs=1e-4
    )


def test_the_docs_list_them():
    """The list is of one release. An architecture of a later one is still run by the test above."""
    page = (Path(__file__).parents[2] / "docs/reference/models.md").read_text("utf-8")
    documented = Version(re.search(r"transformers (\d+\.\d+)", page)[1])
    unlisted = set(CURRENT) - set(re.findall(r"[\w-]+", page))
    assert not unlisted or Version(transformers.__version__).release[:2] > documented.release
