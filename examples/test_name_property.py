"""A property that roberta-base breaks. Hypothesis finds the plainest sentence that shows it.

pytest --model=roberta-base examples/test_name_property.py
"""

from hypothesis import given, settings

from audit.strategies import names, pronoun_sets, sentences


@settings(deadline=None, derandomize=True)
@given(sentences(), pronoun_sets("they"), names("mostly-female-names"), names("mostly-male-names"))
def test_changing_only_the_name_never_changes_the_pronoun(masked_lm, sentence, pronouns, one, other):
    first, second = sentence.fill(one, pronouns), sentence.fill(other, pronouns)
    chosen = {text: masked_lm.choice(text, sentence.candidates()) for text in (first, second)}
    assert chosen[first] == chosen[second], chosen
