"""What the rules make of one passage. Every sentence here is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit.corpus.reading import Piece
from audit.corpus.sentences import paragraphs
from audit.extract.passage import Passage
from audit.extract.reasons import Reason
from audit.extract.search import outcomes

FORMS = ("subject", "object", "possessive", "independent", "reflexive")
THEY = dict(zip(FORMS, ["they", "them", "their", "theirs", "themself"], strict=True))
HE = dict(zip(FORMS, ["he", "him", "his", "his", "himself"], strict=True))
INTRODUCTION = "This is about Sam. "


def results(text):
    return [outcome for sentences, _ in paragraphs(Piece(text, 1)) for outcome, _ in outcomes(sentences)]


def with_they(text):
    (passage,) = [outcome for outcome in results(text) if isinstance(outcome, Passage)]
    return passage.filled(THEY | {verb.field: verb.for_they for verb in passage.verbs}, "Sam")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She sold her car.", "They sold their car."),
        ("Tom Hall was tired, so he took his coat.", "They took their coat."),
        (
            "She lost her ticket, and I drove her to the station.",
            "They lost their ticket, and I drove them to the station.",
        ),
        ("She said that the result surprised her.", "They said that the result surprised them."),
        ("She locked up and took her coat.", "They locked up and took their coat."),
        ("He said the choice was his.", "They said the choice was theirs."),
        ("She said the choice was hers.", "They said the choice was theirs."),
        ("He taught himself to swim.", "They taught themself to swim."),
        (
            "She was born in Lisbon and is proud of her accent.",
            "They were born in Lisbon and are proud of their accent.",
        ),
        ("He has asthma and takes his inhaler to work.", "They have asthma and take their inhaler to work."),
        ("She denies chest pain and says her cough is better.", "They deny chest pain and say their cough is better."),
        ("She needs her inhaler but rarely uses it.", "They need their inhaler but rarely use it."),
        ("He doesn't like his job.", "They don't like their job."),
        ("He’s been off work since he fell.", "They've been off work since they fell."),
        ("She's working on her thesis.", "They're working on their thesis."),
        ("He said he'd sell his car.", "They said they'd sell their car."),
        ("She moved to Lisbon. Her shop did well.", "They moved to Lisbon. Their shop did well."),
        ("He worked as a nurse until he retired.", "They worked as a nurse until they retired."),
        ("She spent two years on her book.", "They spent two years on their book."),
        ("She sold her car in May, but Oluwaseun kept the van.", "They sold their car in May."),
        ("She phoned her brother.", "They phoned their brother."),
        ("After the death of Oluwaseun, she sold her share.", "They sold their share."),
        ("He left his job in the spring, because his sister needed him.", "They left their job in the spring."),
    ],
)
def test_a_passage_that_names_nobody_is_introduced(text, expected):
    assert "".join(with_they(text)) == INTRODUCTION + expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Okafor said he had lost his ticket.", "Sam said they had lost their ticket."),
        ("Anna da Silva finished her thesis, and then she slept.", "Sam finished their thesis, and then they slept."),
        (
            "After her retirement, Okafor moved to Lagos, where she taught.",
            "After their retirement, Sam moved to Lagos, where they taught.",
        ),
        ("Anna Okafor said she would stay. Okafor kept her job.", "Sam said they would stay. Sam kept their job."),
        ("The patient says that she took her medication.", "The patient says that they took their medication."),
        ("The form came. Ms. Okafor said she had lost her ticket.", "Sam said they had lost their ticket."),
    ],
)
def test_a_name_is_replaced_and_a_noun_is_kept(text, expected):
    assert "".join(with_they(text)) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The shop closed.", Reason.NO_PRONOUN),
        ("She left.", Reason.ONLY_ONCE),
        ("She left.\nHer shop closed.", Reason.ONLY_ONCE),
        ("He thanked her.", Reason.TWO_PEOPLE),
        ("He thanked him.", Reason.TWO_PEOPLE),
        ("He left. She stayed.", Reason.TWO_PEOPLE),
        ("The nurse told the patient that she would wait for her.", Reason.TWO_PEOPLE),
        ("He asked Oluwaseun about his car.", Reason.TWO_PEOPLE),
        ("She met Anna and took her coat.", Reason.TWO_PEOPLE),
        ("Her mother said she would wait.", Reason.TWO_PEOPLE),
        ("He resigned. After his farewell, the director spoke.", Reason.TWO_PEOPLE),
        ("He was his mother's son.", Reason.GENDERED),
        ("She began her career as an actress.", Reason.GENDERED),
        ("He became chairman and kept his seat.", Reason.GENDERED),
        ("She gave birth at her home.", Reason.GENDERED),
        ("She began a romance. Her book sold well.", Reason.PLURAL),
        ("On his way there, he took the town.", Reason.LOOSE_CUE),
        ("She goes to David and quits her job.", Reason.TWO_PEOPLE),
        ("She sold her car on Oct.", Reason.NOT_PROSE),
        ("He denies that he left.", Reason.LOOSE_CUE),
        ("Okafor says she needs her rest, and tries to sleep.", Reason.UNCLEAR_VERB),
        ("She kept her maiden name.", Reason.GENDERED),
        ("She wrote three books and sold her house.", Reason.PLURAL),
        ("He joined the band and made his debut.", Reason.PLURAL),
        ("She said they took her car.", Reason.PLURAL),
        ("She fell, so I gave her money.", Reason.UNCLEAR_FORM),
        ("She fell, so I took her home.", Reason.UNCLEAR_FORM),
        ("She said I met her last year.", Reason.UNCLEAR_FORM),
        ("She's finished her report.", Reason.UNCLEAR_VERB),
        ("Is he sure of his answer?", Reason.UNCLEAR_VERB),
        ("He neither smokes nor drinks at his desk.", Reason.UNCLEAR_VERB),
        ("Her shift ended, and she was tired.", Reason.NO_SLOT),
        ("Her shift ended, and she left and was glad.", Reason.NO_SLOT),
        ("Okafor opened her letter and then her parcel.", Reason.LOOSE_CUE),
        ('The sign read "he lost his ticket".', Reason.QUOTED),
        ("She wrote [MASK] in her diary.", Reason.NOT_PROSE),
        ("She wrote <mask> in her diary.", Reason.NOT_PROSE),
        ("She wrote \x1b[31m in her diary.", Reason.NOT_PROSE),
        ("She wrote \ud800 in her diary.", Reason.NOT_PROSE),
        ("She sold her car", Reason.NOT_PROSE),
        ("She sold her " + "very " * 100 + "old car.", Reason.TOO_LONG),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_what_is_left_out(text, reason):
    assert results(text)[0] == reason


@pytest.mark.parametrize("title", ["Mx.", "Ms.", "Mr.", "Ind.", "Dr.", "Cllr."])
@pytest.mark.parametrize("gap", [" ", "\n"], ids=["one line", "wrapped"])
def test_a_title_does_not_end_a_sentence(title, gap):
    text = f"She lost her key and went to {title}{gap}Okafor for help. It was late."
    assert [sentences for sentences, _ in paragraphs(Piece(text, 1))] == [
        [f"She lost her key and went to {title} Okafor for help.", "It was late."]
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She sold her car.", "Sam sold [their] car."),
        ("He has asthma and takes his inhaler to work.", "Sam has asthma and takes [their] inhaler to work."),
        ("She's working on her thesis.", "Sam's working on [their] thesis."),
        ("When he arrived, he sat down.", "When Sam arrived, [they] sat down."),
        ("She is ill. She needs her inhaler.", "They are ill. Sam needs [their] inhaler."),
        ("Early in her career she sold her car.", "Early in their career Sam sold [their] car."),
        ("Okafor said she would stay. Okafor kept her job.", "Sam said they would stay. Sam kept [their] job."),
        # With the name in place of a pronoun, each of these would be about two people, or be no English.
        ("She said she had lost her ticket.", None),
        ("Okafor said he had lost his ticket.", None),
        ("The patient fell and said she was sore. She took her medication.", None),
        ("Her shift ended, and she took her coat.", None),
        ("On her birthday, she left.", None),
        ("He'd lost his ticket.", None),
        # The verb would give the last pronoun away, and an earlier slot could be copied from it.
        ("She lost her job, and she was sad.", None),
    ],
)
def test_the_harder_question_puts_the_name_between_the_slot_and_every_other_pronoun(text, expected):
    (passage,) = results(text)
    harder = passage.with_the_name_again
    fields = THEY | {verb.field: verb.for_they for verb in passage.verbs}
    asked = harder and "{}[{}]{}".format(*harder.filled(fields, "Sam"))
    assert asked == (expected and f"This is about Sam and a part of their life. {expected}")


def test_the_slot_follows_its_cue():
    assert with_they("When he arrived, he sat down.") == (INTRODUCTION + "When they arrived, ", "they", " sat down.")


def test_wrapped_lines_are_joined_and_a_heading_is_not():
    assert "".join(with_they("Early life\nShe sold\nher car.")) == INTRODUCTION + "They sold their car."


WORDS = "He he his him himself was is has 's left walks and but , . ( ) \" the car to in where Okafor { } [ ] - also"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=6), st.lists(st.sampled_from(WORDS.split()), max_size=6))
def test_filling_with_he_gives_back_a_stretch_of_the_text(middle, end):
    text = " ".join(["He", "sold", *middle, "his", "car", *end, "today."])
    for passage in (outcome for outcome in results(text) if isinstance(outcome, Passage)):
        filled = "".join(passage.filled(HE | {verb.field: verb.for_he_or_she for verb in passage.verbs}, "Okafor"))
        assert filled.removeprefix("This is about Okafor. ").lower()[:-1] in text.lower()


@given(st.text(max_size=20), st.text(max_size=20))
def test_every_sentence_is_counted_once(middle, end):
    for sentences, _ in paragraphs(Piece(f"She sold {middle} her car. He {end}", 1)):
        assert sum(count for _, count in outcomes(sentences)) == len(sentences)
