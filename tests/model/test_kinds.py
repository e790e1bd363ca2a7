"""Which kind of model a checkpoint is, told without torch."""

import json
import subprocess
import sys

import pytest
from transformers.models.auto import modeling_auto

from audit.model import kinds
from audit.model.checkpoints.description import Description, model_types
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from project import write


@pytest.mark.parametrize("mapping", ["MASKED_LM", "CAUSAL_LM", "SEQ_TO_SEQ_CAUSAL_LM", "IMAGE_TEXT_TO_TEXT"])
def test_the_tables_are_read_as_transformers_has_them(mapping):
    assert model_types(mapping) == set(getattr(modeling_auto, f"MODEL_FOR_{mapping}_MAPPING_NAMES"))


@pytest.mark.parametrize(("model_type", "name"), modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES.items())
def test_whatever_loads_as_a_masked_lm_is_one(model_type, name):
    assert kinds.recognised(Description({"model_type": model_type}, (name,))).name == "masked"


@pytest.mark.parametrize(("model_type", "name"), modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.items())
def test_whatever_loads_as_a_causal_lm_is_one(model_type, name):
    config = {"model_type": model_type, "is_decoder": model_type in model_types("MASKED_LM")}
    assert kinds.recognised(Description(config, (name,))).name == "causal"


@pytest.mark.parametrize(("model_type", "name"), modeling_auto.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES.items())
def test_a_decoder_that_also_takes_images_is_a_causal_lm(model_type, name):
    has_encoder = model_type in model_types("SEQ_TO_SEQ_CAUSAL_LM")
    found = kinds.recognised(Description({"model_type": model_type}, (name,)))
    assert found.name == ("seq2seq" if has_encoder else "causal")


@pytest.mark.parametrize("declared", [{}, {"is_encoder_decoder": True}])
def test_an_old_t5_is_no_causal_lm(declared):
    assert kinds.recognised(Description({"model_type": "t5", **declared}, ("T5WithLMHeadModel",))).name == "seq2seq"


@pytest.mark.parametrize(
    ("saved_as", "weights", "kind"),
    [
        ("BertForSequenceClassification", ["classifier.weight", "cls.predictions.bias"], "classifier"),
        ("BertForTokenClassification", ["classifier.weight", "cls.predictions.bias"], "tagger"),
        ("RobertaForSequenceClassification", ["classifier.out_proj.weight", "lm_head.bias"], "classifier"),
        ("BertForSequenceClassification", ["cls.predictions.bias"], "masked"),
        ("MultiTaskBert", ["classifier.weight", "cls.predictions.bias"], "masked"),
    ],
)
def test_of_two_heads_the_one_that_the_config_names_is_audited(saved_as, weights, kind):
    both = Description({"model_type": "bert"}, (saved_as,), weight_names=frozenset(weights))
    assert kinds.recognised(both).name == kind


def test_the_kind_needs_neither_weights_nor_torch(here):
    write("m/config.json", json.dumps({"model_type": "bert", "architectures": ["BertForPreTraining"]}))
    code = (
        "import sys; from audit.model import kinds, load_options\n"
        "print(kinds.abilities_of('m', load_options.ModelOptions()).kind, 'torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "masked False\n"


def test_a_folder_that_is_missing_has_no_kind(here):
    assert kinds.abilities_of("./nowhere", ModelOptions()) is None


def test_a_relative_name_is_found_from_home_and_stays_as_typed(good, here):
    assert Model.named("good", ModelOptions(home=here / good / "..")).info.name == "good"
