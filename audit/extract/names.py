"""Runs of capitalised words, and which of them may be a person's name."""

from collections.abc import Iterator

from audit.extract.lexicon import Word
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.tokens import QUOTES, Tokens

_BEFORE_PLACES = frozenset(["in", "at", "on", "near", "into", "throughout", "across", "outside", "within", "during"])


def possible_names(tokens: Tokens) -> Iterator[range]:
    """Every run that nothing shows to be a place, a date, a work or an institution."""
    last_thing_end = -2
    for run in _capitalised_runs(tokens):
        is_a_title = sum(token.text in QUOTES for token in tokens[: run.start]) % 2 == 1
        if not is_a_title and not _is_a_thing(tokens, run, follows_a_thing=last_thing_end == run.start - 1):
            yield run
            continue
        last_thing_end = run.stop
        verb = tokens.word(tokens.skip_adverbs(run.stop))
        ends_as_a_thing = tokens.word(run[-1]).lists & {"institutions", "calendar"}
        # "Tom Hall left" and "Carnegie Hall closed" look alike.
        if run == range(2) and "institutions" in tokens.word(1).lists and is_subject(tokens, run):
            raise CannotRewrite(Reason.TWO_PEOPLE)
        # In "In Lisbon Silva opened a shop", the run ends in the subject.
        if len(run) > 1 and not ends_as_a_thing and verb.can_follow_a_subject and not verb.is_noun:
            raise CannotRewrite(Reason.TWO_PEOPLE)


def is_subject(tokens: Tokens, phrase: range) -> bool:
    """Whether a phrase starts a clause, and a verb or 's follows it."""
    before, after = tokens.word(phrase.start - 1), tokens.word(tokens.skip_adverbs(phrase.stop))
    if phrase.start == 0 and after.text in (",", "("):
        after = _word_after_an_aside(tokens, phrase.stop)
    starts_a_clause = (
        phrase.start == 0
        or before.text in (",", "after", "before", "as", "since", "but")
        or (before.text == "and" and tokens.word(phrase.start - 2).text == ",")
        or before.text.isdigit()
        or before.is_adverb
        or bool(before.lists & {"clause_openers", "times", "belongings", "shared_belongings"})
    )
    return starts_a_clause and (after.can_follow_a_subject or after.text == "'s")


def _word_after_an_aside(tokens: Tokens, opening: int) -> Word:
    """The verb in "Silva, a lawyer, left" and "Silva (born 1970) left"."""
    closer = ")" if tokens.word(opening).text == "(" else ","
    closing = next((at for at in range(opening + 1, len(tokens)) if tokens[at].text == closer), len(tokens))
    return tokens.word(tokens.skip_adverbs(closing + 1))


def _capitalised_runs(tokens: Tokens) -> Iterator[range]:
    index = 0 if _starts_with_a_name(tokens) else 1
    while index < len(tokens):
        start = index
        while index < len(tokens) and (_is_a_proper_word(tokens, index) or (index > start and _links(tokens, index))):
            index += 1
        if index > start:
            yield range(start, index)
        index += 1


def _is_a_proper_word(tokens: Tokens, index: int) -> bool:
    return tokens[index].is_capitalised and tokens[index].text != "I"


def _links(tokens: Tokens, index: int) -> bool:
    """The stop of "Dr. Silva" or "J. Silva", or the particle of "Ana da Silva"."""
    before, word = tokens.word(index - 1), tokens.word(index)
    if word.text == ".":
        return index + 1 < len(tokens) and ("titles" in before.lists or len(before.text) <= 3)
    return "name_particles" in word.lists


def _starts_with_a_name(tokens: Tokens) -> bool:
    """Every first word has a capital, so here the dictionary must decide."""
    word, after = tokens.word(0), tokens.word(tokens.skip_adverbs(1))
    if word.is_function or word.is_adverb:
        return False
    if not word.is_known or word.lists & {"given_names", "titles"}:
        return True
    if tokens[1].is_capitalised:
        return not word.is_verb or (word.is_noun and not word.text.endswith("ing"))
    is_bare_subject = after.text in ("'s", "and", "(") or (after.can_follow_a_subject and not after.is_noun)
    if is_bare_subject and not word.is_person and not word.text.endswith("ing"):
        # "Hope returned" may be about hope, or about Hope.
        raise CannotRewrite(Reason.TWO_PEOPLE)
    return False


def _is_a_thing(tokens: Tokens, run: range, follows_a_thing: bool) -> bool:
    words, after = [tokens.word(index) for index in run], tokens.word(run.stop)
    if "titles" in words[0].lists:
        return False
    if words[0].text in ("st", "saint"):
        return True
    if len(run) == 1 and tokens[run.start].text.isupper():
        return True
    if "given_names" not in words[0].lists and any("institutions" in word.lists for word in words):
        return True
    if (is_subject(tokens, run) and tokens.word(run.start - 1).text not in _BEFORE_PLACES) or after.text == "'s":
        return False
    before = tokens.word(run.start - 1)
    is_followed_by_who = "who" in (after.text, tokens.word(run.stop + 1).text)
    if is_followed_by_who or ("given_names" in words[0].lists and before.text not in ("in", "at", "the")):
        return False
    if "calendar" in words[0].lists or _is_placed_as_a_thing(tokens, run.start, follows_a_thing):
        return True
    if "given_names" in words[0].lists:
        return False
    # "Home Secretary" is made of common words, and in "Danish passport" the name describes a thing.
    is_of_common_words = len(run) > 1 and all(word.is_known for word in words)
    return is_of_common_words or (after.is_noun and not after.is_adverb and not after.is_past)


def _is_placed_as_a_thing(tokens: Tokens, start: int, follows_a_thing: bool) -> bool:
    """By the words before it: "in Lisbon", "moved to Lisbon", "the film Lisbon Story"."""
    before, earlier = tokens.word(start - 1), tokens.word(start - 2)
    if before.text in _BEFORE_PLACES or before.text in ("the", "a", "an", "his", "her"):
        return True
    if before.lists & {"before_roles", "works", "verbs_with_an_institution"} and before.text not in ("is", "was"):
        return True
    if before.text in ("to", "from", "for"):
        takes_a_place = earlier.lists & {"verbs_of_travel", "verbs_with_an_institution", "times", "calendar"}
        return follows_a_thing or bool(takes_a_place)
    if before.text == "of":
        return follows_a_thing or bool(earlier.lists & {"kinds_of_place", "works"}) or earlier.is_person
    if before.text in (",", "and", "(", "&", ":"):
        return (follows_a_thing and start > 3) or "works" in earlier.lists
    is_described = (before.is_adjective or before.text[0].isdigit()) and not before.is_person
    return is_described and (earlier.text in ("his", "her") or "determiners" in earlier.lists)
