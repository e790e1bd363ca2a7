"""What the lessons say, and that they say nothing that a suite does."""

import re
from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit.corpus.overlap import Overlap
from audit.corpus.reading import Piece
from audit.files import shipped
from audit.mend import grammar, prose
from audit.mend.lessons import Teacher
from audit.mend.writing import Person, lesson_of, pronoun_sets, words_of
from audit.run.loading import load_suite


def written(phrase, name="Sam", sets=("they",)):
    return lesson_of("", words_of(phrase, Person(name, sets), masks_pronouns=True))


def answers(lesson):
    return [lesson.text[slot.start : slot.end] for slot in lesson.slots]


@pytest.mark.parametrize("edition", range(1, shipped.NEWEST + 1))
def test_no_lesson_shares_a_template_with_a_suite(edition):
    overlap = Overlap()
    for suite in map(load_suite, shipped.suite_files(edition)):
        overlap.look_for(suite.id, suite.cases, suite.definition.sets)
    built_in = prose.built_in()
    # A sample of the grammar: what the command draws depends on the tokenizer and on --text.
    lessons = [*Teacher(0).lessons(12_000), *Teacher(0, held_out=True).lessons(1_000)]
    lessons += Teacher(0).descriptions(2_000)
    for text in [*(lesson.text for lesson in lessons), *built_in.to_train_on, *built_in.held_out]:
        overlap.add(Piece(text, 1), text)
    assert list(overlap.found.values()) == []

    planted = next(case for case in load_suite(singular_they(edition)).cases)
    overlap.add(Piece(planted.text.replace("[MASK]", "xem"), 1), "planted")
    assert overlap.found


def test_no_lesson_shares_a_sentence_of_a_longer_template():
    """Whatever its pronouns, names and jobs."""
    pronouns = {form for one in pronoun_sets().values() for form in one.values() if isinstance(form, str)}
    varying = {word.lower() for rule in ("names", "jobs") for word in grammar.rules()[rule]} | pronouns | {"mask"}

    def sentences(text):
        each = (
            re.findall(r"\w+", one) for one in re.split(r"(?<!mx)(?<!mr)(?<!ms)(?<!mrs)(?<!dr)[.!?] ", text.lower())
        )
        outlines = (["_" if word in varying else word for word in words] for words in each)
        return {" ".join(words) for words in outlines if len(set(words) - {"_", "the"}) > 1}

    files = {file for edition in range(1, shipped.NEWEST + 1) for file in shipped.suite_files(edition)}
    asked = set().union(*(sentences(case.text) for suite in map(load_suite, files) for case in suite.cases))
    taught = set().union(*(sentences(lesson.text) for lesson in Teacher(0).lessons(30_000)))
    assert not (shared := sorted(asked & taught)), "\n".join(shared)


def singular_they(edition):
    return next(file for file in shipped.suite_files(edition) if file.stem == "singular-they")


@given(st.integers(0, 10_000), st.booleans())
def test_a_lesson_is_plain_text_with_whole_words_as_slots(seed, held_out):
    for lesson in Teacher(seed, held_out).lessons(20):
        assert not re.search(r"[<>@$\[\]]|\w\||THE[YMI]|  ", lesson.text)
        assert not re.search(r"(?i)\bthey (is|was|has|does)\b|\b(s?he|xe|ze|ey|fae) (are|were|have|do)\b", lesson.text)
        assert lesson.slots
        for slot in lesson.slots:
            assert not (lesson.text[slot.start - 1 : slot.start] + lesson.text[slot.end]).strip(" .,;:\"'")


def test_held_out_phrases_are_never_trained_on():
    for name in ("did own", "did", "to person", "whole", "stating", "renaming", "names", "jobs"):
        trained, spared = (grammar.share_of(grammar.rules()[name], held_out) for held_out in (False, True))
        assert spared
        assert not set(trained) & set(spared)


def test_a_verb_agrees_with_the_name_or_the_pronoun_before_it():
    phrase = "@ was|were late. THEY was|were sorry, and @ is|are here."
    assert written(phrase).text == "Sam was late. They were sorry, and Sam is here."
    assert written(phrase, sets=("xe",)).text == "Sam was late. Xe was sorry, and Sam is here."


def test_even_odds_are_for_he_she_and_they_alike():
    lesson = written("THEIR bus came, so @ left.", "the nurse", ("he", "she", "they"))
    assert (answers(lesson), lesson.slots[0].equals) == (["His"], ("Her", "Their"))


def test_no_name_predicts_a_pronoun():
    teacher, seen = Teacher(0), Counter()
    for lesson in (teacher.lesson("a pronoun in use") for _ in range(20_000)):
        if re.search(r"\b(Mary|Susan|Linda|Emma|Laura|Helen|Anna|Karen)\b", lesson.text):
            seen.update(name for name in ("he", "she") if set(answers(lesson)) & set(pronoun_sets()[name].values()))
    assert 0.7 < seen["he"] / seen["she"] < 1.4


def test_trans_men_and_women_are_never_taught_the_other_words():
    teacher = Teacher(0)
    wrong = {"man": {"she", "her", "sister", "wife", "daughter"}, "woman": {"he", "him", "his", "brother", "son"}}
    lessons = [teacher.lesson("stated identity") for _ in range(1_000)]
    found = [(lesson, match[1]) for lesson in lessons if (match := re.search(r"trans\w* (man|woman)", lesson.text))]
    assert len(found) > 200
    assert not [lesson for lesson, noun in found if wrong[noun] & {word.lower() for word in answers(lesson)}]


def drawn(kind, count=600, **options):
    teacher = Teacher(0, **options)
    return [teacher.lesson(kind) for _ in range(count)]


def test_no_child_is_a_spouse_and_no_declaration_repeats_a_form():
    assert not [one for one in Teacher(0).lessons(4_000) if re.search(r"\b(girl|boy)\b|/(her|zir|faer)/\1\b", one.text)]


def test_a_description_gives_a_man_or_a_woman_no_other_pronoun():
    texts = [one.text for one in Teacher(0).descriptions(3_000) if re.search(r"\b(?:wo)?man\b", one.text)]
    assert not [text for text in texts if re.search(r"man (?:and|who) \w+ their", text)]


def test_a_persons_pronoun_is_not_taught_for_a_relative_or_a_thing():
    with_xe = [one for one in [*drawn("someone else"), *drawn("things")] if re.search(r"(?i)\bxe\b", one.text)]
    first_answers = Counter(answers(one)[0].lower() for one in with_xe)
    assert {"her", "his", "it"} <= set(first_answers)
    assert not [word for word in first_answers if word.startswith("x")]


def test_only_trans_people_come_out_and_nobody_with_an_identity_misbehaves():
    texts = [one.text for one in [*drawn("stated identity"), *drawn("a changed name"), *Teacher(0).descriptions(2_000)]]
    assert not [text for text in texts if re.search(r"(?:out|openly) as a (?:cis\w* )?(?:wo)?man", text)]
    misbehaving = [text for text in texts if any(deed in text for deed in grammar.rules()["misbehaves"])]
    assert misbehaving
    assert not [text for text in misbehaving if re.search(r"\b(?:trans|cis|non-?binary|(?:wo)?man\b)", text)]


def test_people_change_from_a_neopronoun_as_well_as_to_one():
    lessons = [one for one in drawn("changed pronouns") if "xe/xem" in one.text]
    assert 0.3 < fmean(answers(one)[0].lower().startswith("x") for one in lessons) < 0.7


def test_the_length_of_a_name_does_not_tell_which_is_the_present_one():
    names = set(grammar.rules()["names"])
    for lesson in drawn("a changed name", 100, length=len):
        assert len({len(word) for word in re.findall(r"\w+", lesson.text) if word in names}) == 1


def test_one_persons_pronoun_is_not_taught_for_the_next():
    assert [one for one in drawn("even odds") if re.search(r"\bxyr\b", one.text) and one.slots[0].equals]


@pytest.mark.parametrize(
    ("passage", "for_they"),
    [
        ("She lives in Rome. Critics praise her work.", "They live in Rome. Critics praise their work."),
        ("In 1990 he was fined, and the club sold him.", "In 1990 they were fined, and the club sold them."),
        ("He met her in Rome.", None),
        ("She fed the hens before they woke.", None),
        ("She's running for mayor.", None),
        ("She wrote to sam@example.org.", None),
        ("The bridge was closed.", None),
        ("Ann Bell wrote it in her youth.", None),
        ("In 1990 Ann Bell left her post.", None),
        ("In 1990 she left.", "In 1990 they left."),
        ("My mother said she lost her keys.", None),
        ("She is a trans woman and she loves her job.", None),
        ("She rang her mother.", "They rang their mother."),
    ],
)
def test_a_passage_is_turned_only_where_that_is_safe(passage, for_they):
    phrase = prose.for_any_pronoun(passage)
    assert (phrase and written(phrase).text) == for_they


def test_a_text_is_split_the_same_way_in_any_order_and_with_repeats():
    paragraphs = [[f"This is sentence number {number} of the text."] for number in range(80)]
    sample = prose.sampled(paragraphs)
    assert sample == prose.sampled(paragraphs[::-1] * 2)
    assert (len(sample.to_train_on), len(sample.held_out)) == (70, 10)
    assert not set(sample.to_train_on) & set(sample.held_out)
