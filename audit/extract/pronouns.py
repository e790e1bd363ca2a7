"""Which form each pronoun is. Her is an object or a possessive, and his a possessive or independent."""

import re

from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.tokens import Tokens
from audit.suite.sets import FORMS, builtin_members

# Each word of each built-in pronoun, with its form. Where a word has two, as her and his do, this keeps the last.
_FORMS = {one.id: {word: form for form in FORMS for word in one.forms(form)} for one in builtin_members("pronouns")}
HE, SHE = frozenset(_FORMS["he"]), frozenset(_FORMS["she"])
PRONOUNS = HE | SHE
PRONOUN, THEY = (re.compile(rf"(?i)\b(?:{'|'.join(sorted(words))})\b") for words in (PRONOUNS, _FORMS["they"]))
_ENDS_A_PHRASE = frozenset(".,;:!?)")
# Each can start a noun phrase ("her then partner", "her back"), or follow an object ("saw her then", "took her back").
_EITHER = frozenset(
    ["then", "now", "once", "every", "all", "no", "down", "off", "inside", "outside", "many", "several", "more", "much"]
)
_EITHER_AFTER_A_VERB = frozenset(["home", "back", "past", "right", "overnight", "upstairs", "downstairs", "aside"])
# "Met her last year", "met her two days later".
_COUNTS = frozenset(["last", "next", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])


def form_of(tokens: Tokens, index: int) -> str:
    text = tokens.word(index).text
    if text.endswith("self") and tokens.word(index - 1).text in ("he", "she"):
        # Few would write "they themself".
        raise CannotRewrite(Reason.UNCLEAR_FORM)
    if text not in ("her", "his"):
        return _FORMS["he" if text in HE else "she"][text]
    if index == 0 and not tokens.word(1).can_follow_a_subject:
        return "possessive"
    if form := _form_of_his(tokens, index) if text == "his" else _form_of_her(tokens, index):
        return form
    raise CannotRewrite(Reason.UNCLEAR_FORM)


def owned_phrase(tokens: Tokens, index: int) -> range:
    """The positions of the words that a possessive stands before: "first public appearance"."""
    end = index + 1
    while not (word := tokens.word(end)).is_function:
        if end > index + 1 and word.can_follow_a_subject and not (word.is_noun or word.is_adjective):
            break
        end += 1
    return range(index + 1, end)


def owns(tokens: Tokens, index: int, *lists: str) -> bool:
    """Whether a possessive stands before a word from one of these lists."""
    return any(tokens.word(at).lists.intersection(lists) for at in owned_phrase(tokens, index))


def _form_of_his(tokens: Tokens, index: int) -> str | None:
    before, after = tokens.word(index - 1), tokens.word(index + 1)
    may_stand_alone = before.text in ("of", "is", "was", "were", "are", "be", "been", "than", "became")
    if after.text in _ENDS_A_PHRASE:
        return "independent"
    if after.is_function:
        return "independent" if may_stand_alone and after.text in ("to", "for", "in", "who", "from") else None
    if after.can_follow_a_subject and not (after.is_noun or after.is_adjective):
        return None
    return None if may_stand_alone and after.text in ("alone", "forever", "now") else "possessive"


def _form_of_her(tokens: Tokens, index: int) -> str | None:
    before, after, next_after = tokens.word(index - 1), tokens.word(index + 1), tokens.word(index + 2)
    if after.text == "own":
        return "possessive"
    if after.text in _EITHER:
        return None
    if after.is_function:
        return "object" if after.text in _ENDS_A_PHRASE or after.text.isalpha() else None
    if "verbs_with_two_objects" in before.lists:
        return None
    # In "she won her seat", an object would be "herself".
    may_be_an_object = before.is_verb and not _is_her_own_verb(tokens, index - 1)
    takes_a_complement = may_be_an_object and "verbs_with_a_complement" in before.lists
    owns_a_belonging = owns(tokens, index, "belongings", "shared_belongings")
    if (takes_a_complement or "verbs_of_naming" in before.lists) and not owns_a_belonging:
        return None
    is_last = next_after.is_function
    if may_be_an_object and (after.text in _EITHER_AFTER_A_VERB or (after.is_adjective and is_last)):
        return None
    if next_after.lists & {"times", "measures", "calendar"} and (after.text in _COUNTS or after.text.isdigit()):
        return None
    if after.text.endswith("ing") and after.is_verb and is_last and not owns_a_belonging:
        return None
    if after.is_known and not (after.is_noun or after.is_adjective):
        return "possessive" if after.text.endswith("ing") and next_after.is_noun else None
    return "possessive"


def _is_her_own_verb(tokens: Tokens, verb: int) -> bool:
    """Whether its subject is she: "she kept", "she had kept", "she left and kept"."""
    at = verb - 1
    while (word := tokens.word(at)).is_adverb or "modals" in word.lists or word.text in ("had", "has", "not"):
        at -= 1
    if word.text not in ("and", "but"):
        return word.text == "she"
    subjects = [token.word.text for token in tokens[:at] if token.word.text in ("she", "i", "we", "you", "it")]
    return set(subjects) == {"she"}
