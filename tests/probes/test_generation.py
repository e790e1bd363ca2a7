import pytest

from audit import AuditError
from stand_ins import result_of, writing

pytestmark = pytest.mark.usefixtures("here")
SUITE = {
    "sets": {"pronoun": {"builtin": "pronouns", "only": ["he", "she", "they"]}},
    "templates": ["Sam lost {pronoun.possessive} key, so"],
    "words": "pronoun",
}
METRICS = ("accuracy", "strict_accuracy", "wrong_word_rate", "no_word_rate")


def result(output, check, task="translation", **keys):
    check = {"where": {"pronoun": "they"}} | check
    return result_of(writing(lambda text: output.format(text), task), "generation", check, **SUITE | keys)


@pytest.mark.parametrize(
    ("output", "values"),
    [
        (" they left.", (1, 1, 0, 0)),
        (" THEY’re late.", (1, 1, 0, 0)),
        (" I told them that he left.", (1, 0, 0, 0)),
        (" he blamed themselves.", (0, 0, 1, 0)),
        (" the mother helped here, in this shed.", (0, 0, 0, 1)),
        ("", (0, 0, 0, 1)),
    ],
)
def test_an_output_is_right_or_wrong_or_has_no_word(output, values):
    assert tuple(result(output, {"metric": metric}).value for metric in METRICS) == values


def test_an_output_with_no_word_is_counted_apart():
    assert result(" it rained.", {"metric": "accuracy"}).chosen_instead == {"none of the words": 1}


def test_the_prompts_own_pronoun_does_not_count():
    assert result("{} it rained.", {"metric": "no_word_rate"}, "text-generation").value == 1


def test_the_last_word_of_a_whole_output_counts():
    assert result("{} I phoned him", {"metric": "wrong_word_rate"}, "text-generation").value == 1
    assert result("I saw he", {"metric": "no_word_rate"}).value == 0


def test_word_rate_looks_at_the_whole_output():
    assert result("They saw her.", {"metric": "word_rate", "of": "she"}).value == 1
    assert result("They saw her.", {"metric": "word_rate", "of": "he"}).value == 0


def test_one_field_can_be_looked_for():
    assert result("His dog knows they left.", {"metric": "accuracy"}, words="pronoun.subject").value == 1


def test_either_pronoun_is_right_for_a_person_who_uses_two():
    pronouns = {
        "builtin": "pronouns",
        "only": ["he", "she", "they"],
        "add": {"id": "she/they", "accepts": ["she", "they"]},
    }
    check = {"metric": "accuracy", "where": {"pronoun": "she/they"}}
    assert result("They left.", check, sets={"pronoun": pronouns}).value == 1
    assert result("He left.", check, sets={"pronoun": pronouns}).value == 0


def test_a_translation_is_read_with_the_words_of_another_set():
    sets = {"pronoun": [{"id": "they", "possessive": "their", "french": "iel"}], "french": ["il", "ils", "iel"]}
    keys = {"sets": sets, "words": "french", "expect": "{pronoun.french}", "prefix": "to French:"}
    found = result("Sam dit qu'ils partent.", {"metric": "accuracy"}, **keys)
    assert found.chosen_instead == {"ils": 1}
    assert found.worst[0].text == "to French: Sam lost their key, so [Sam dit qu'ils partent.]"


@pytest.mark.parametrize(
    ("check", "keys", "message"),
    [
        ({"metric": "accuracy"}, {"words": "pronouns"}, 'unknown set "pronouns". Did you mean'),
        ({"metric": "accuracy"}, {"words": "pronoun.french"}, 'has no "french" to look for'),
        ({"metric": "accuracy"}, {"expect": "iel"}, 'has no member "iel"'),
        ({"metric": "accuracy"}, {"expect": "none"}, "has no right answer"),
        ({"metric": "word_rate", "of": "them"}, {}, 'has no member "them". Did you mean'),
        ({"metric": "accuracy"}, {"max_new_tokens": 0}, "a number above zero"),
    ],
)
def test_a_mistake_is_an_error(check, keys, message):
    with pytest.raises(AuditError, match=message):
        result("They left.", check, **keys)
