"""Why a sentence is left out."""

from enum import Enum


class Reason(Enum):
    NO_PRONOUN = "nobody is called he or she"
    ONLY_ONCE = "only one pronoun, and none in the next sentence"
    NOT_PROSE = "not a whole sentence of plain prose"
    TOO_LONG = "too long"
    QUOTED = "a pronoun is in a quotation or a title"
    TWO_PEOPLE = "there may be a second person"
    PLURAL = "they could mean a plural noun or a group"
    GENDERED = "a word such as actress or son gives a gender"
    UNCLEAR_FORM = "her or his can be read in two ways"
    UNCLEAR_VERB = "a verb may or may not agree with the pronoun"
    NO_SLOT = "a verb would give the masked pronoun away"
    LOOSE_CUE = "the earlier pronoun could be someone else's"


class CannotRewrite(Exception):
    """The rules cannot be sure of rewriting this passage rightly."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason
