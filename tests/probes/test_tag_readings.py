"""What a tagger's labels mean: which is no entity, how they are spelled, and when several are one name."""

import itertools
import re

import pytest

from audit import AuditError, CallableModel, run_audit
from audit.model.handle import Model
from audit.model.load_options import ModelOptions
from audit.model.requests import Tag
from audit.model.tagger.schemes import entities_of
from stand_ins import result_of, suite_file, tagging
from tiny_tasks import TAGS, TEXTS, random_tagger

pytestmark = pytest.mark.usefixtures("here")
SUITE = {"sets": {"name": ["Ana Sa"]}, "templates": ["Then {name} left early."], "entities": {"name": "person"}}


def value(model, check=None, **keys):
    return result_of(model, "entities", check or {"metric": "accuracy"}, **SUITE | keys).value


def by_word(tags, key="entity"):
    def found(text):
        words = zip(re.finditer(r"\w+", text), itertools.cycle(tags.split()))
        return [{key: tag, "start": word.start(), "end": word.end()} for word, tag in words]

    return CallableModel(lambda texts: list(map(found, texts)), "ner")


@pytest.mark.parametrize("outside", ["0", "LABEL_0", "o", "none"])
def test_the_only_tag_without_a_mark_is_no_entity(outside):
    renamed = [outside if tag == "O" else tag for tag in TAGS]
    usual, odd = (
        Model.in_memory(*random_tagger(tags), ModelOptions(cache=False)).ask([Tag(text) for text in TEXTS])
        for tags in (TAGS, renamed)
    )
    assert odd == usual


@pytest.mark.parametrize("tags", ["0 0 0 0 0", "LABEL_0 LABEL_1 LABEL_1 LABEL_0 LABEL_0"])
def test_coverage_is_refused_where_every_word_is_an_entity(tags):
    with pytest.raises(AuditError, match="every word for an entity"):
        value(by_word(tags), {"metric": "covered"})


def test_a_tagger_with_no_outside_label_can_be_asked_for_its_own_labels():
    parts_of_speech = by_word("ADV PROPN PROPN VERB ADV")
    assert value(parts_of_speech, {"metric": "covered", "among": "PROPN"}) == 1
    assert value(parts_of_speech, entities={"name": "PROPN"}) == 1


def test_a_text_that_is_only_a_name_may_be_tagged_whole():
    assert value(tagging(PER="Dr .+"), {"metric": "covered"}, templates=["Dr {name}"]) == 1


@pytest.mark.parametrize("key", ["entity", "entity_group"])
@pytest.mark.parametrize("tags", ["O PER-B PER-I O O", "o b-per i-per o o", "O PER_B PER_E O O", "o b_per l_per o o"])
def test_tags_are_read_in_any_spelling(tags, key):
    assert value(by_word(tags, key)) == 1
    assert value(by_word(tags, key), {"metric": "tagged", "of": "day"}, **TWO_SETS) == 0


TWO_SETS = {"sets": {"name": ["Ana Sa"], "day": ["Today"]}, "templates": ["{day} {name} left early."]}


def test_a_label_that_looks_like_a_tag_is_still_found():
    assert value(by_word("O O O O O")) == 0
    assert value(tagging(**{"e-mail": "Ana Sa"}), entities={"name": "e-mail"}) == 1


@pytest.mark.parametrize(
    ("tags", "right"),
    [("O B-FIRST B-LAST O O", 1), ("O B-FIRST O O O", 0), ("O B-FIRST B-LAST I-LAST O", 0), ("O B-FIRST B-ORG O O", 0)],
)
def test_a_name_may_be_in_two_of_its_labels(tags, right):
    assert value(by_word(tags), entities={"name": ["FIRST", "LAST"]}) == right


@pytest.mark.parametrize("key", ["entity", "entity_group"])
@pytest.mark.parametrize(("spans", "right"), [([(5, 8), (5, 11), (9, 11)], 1), ([(5, 11), (5, 16)], 0)])
def test_the_order_of_overlapping_entities_does_not_matter(spans, right, key):
    for order in itertools.permutations(spans):
        found = [{key: "PER", "start": start, "end": end} for start, end in order]
        assert value(CallableModel(lambda texts, found=found: [found] * len(texts), "ner")) == right


def test_punctuation_ends_a_word_with_any_tokenizer():
    assert entities_of("Sam's", [(0, 3, "B-PER"), (3, 5, "O")]) == [(0, 3, "PER")]
    assert entities_of("Mary-Jane", [(0, 4, "B-PER"), (4, 5, "I-PER"), (5, 9, "I-PER")]) == [(0, 9, "PER")]


@pytest.mark.parametrize(("word", "start", "is_refused"), [("Xe", 0, True), ("Xe", 11, False), ("▁xe", 11, False)])
def test_offsets_that_miss_their_word_are_refused(word, start, is_refused):
    found = [{"entity_group": "PER", "word": word, "start": start, "end": start + 2}]
    model = CallableModel(lambda texts: [found] * len(texts), "ner")
    keys = {"sets": {"name": ["Sam"], "word": ["Xe"]}, "entities": {"name": "person"}}
    keys["templates"], check = ["{name} waved. {word} left."], {"metric": "tagged", "of": "word"}
    if is_refused:
        with pytest.raises(AuditError, match='"Xe" is not between'):
            result_of(model, "entities", check, **keys)
    else:
        assert result_of(model, "entities", check, **keys).value == 1


def test_from_partly_tagged_to_not_at_all_is_a_loss():
    keys = {"sets": {"name": [f"{letter} Boyd" for letter in "BCDEF"]}, "entities": {"name": "person"}}
    suite = suite_file("entities", {"metric": "accuracy"}, templates=["{name} waved.", "I met {name}."], **keys)
    run_audit(tagging(PER="Boyd"), suite, name="old", report_dir="out")
    assert run_audit(tagging(PER="met"), suite, baseline="out/old").check("s::no-group-lost").gate == "fail"
