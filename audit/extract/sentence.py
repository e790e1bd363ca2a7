"""What can be told from one sentence alone: whether it is plain prose, its pronouns' forms, and their verbs."""

import re
from dataclasses import dataclass

from audit.errors import printable
from audit.extract.pronouns import HE, PRONOUN, PRONOUNS, SHE, THEY, form_of
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.tokens import QUOTES, Tokens, tokenise
from audit.extract.verbs import Verb, agreeing_verbs

LONGEST = 400
_WHOLE = re.compile(r"""[^\W\d_].*(?<!\b[A-Z])(?<![ ,:;])(?<!\.\.)[.!?](?:["”’)']|'')?""")
# Markup, undecodable bytes, and whatever a tokenizer may take for a special token: [MASK], <mask>, </s>.
_MARKUP = re.compile(r"[<>*|\\\ufffd]|\[[A-Z]|://")
# A word has been lost, or the sentence was cut at an abbreviation.
_BROKEN = re.compile(r"\b(?:at|in|on|of|as|the|titled) ,|\b(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec|No|St|Mt|Jr|Sr|vs|v|c)\.\Z")


@dataclass(frozen=True, slots=True)
class ParsedSentence:
    tokens: Tokens
    forms: dict[int, str]
    """The form of the pronoun at each position."""
    verbs: dict[int, Verb]
    agreeing_subjects: frozenset[int]
    """The pronouns that those verbs agree with."""


def analyse(text: str) -> ParsedSentence | Reason:
    """The cheapest tests come first, since most sentences of a corpus fail one."""
    if not PRONOUN.search(text):
        return Reason.NO_PRONOUN
    if len(text) > LONGEST:
        return Reason.TOO_LONG
    if not _WHOLE.fullmatch(text) or text[0].islower() or _BROKEN.search(text):
        return Reason.NOT_PROSE
    if _MARKUP.search(text) or printable(text) != text:
        return Reason.NOT_PROSE
    if THEY.search(text):
        return Reason.PLURAL
    try:
        return _parse(tokenise(text))
    except CannotRewrite as refusal:
        return refusal.reason


def _parse(tokens: Tokens) -> ParsedSentence:
    words = [token.word.text for token in tokens]
    positions = [index for index, word in enumerate(words) if word in PRONOUNS]
    quotes = [index for index, word in enumerate(words) if word in QUOTES]
    if not positions:
        raise CannotRewrite(Reason.NO_PRONOUN)
    if len(quotes) % 2 or words.count("(") != words.count(")"):
        raise CannotRewrite(Reason.NOT_PROSE)
    if not HE.isdisjoint(words) and not SHE.isdisjoint(words):
        raise CannotRewrite(Reason.TWO_PEOPLE)
    for index in positions:
        usual_spelling = words[index] if index else words[index].title()
        if tokens[index].text != usual_spelling or sum(quote < index for quote in quotes) % 2:
            raise CannotRewrite(Reason.QUOTED)
    forms = {index: form_of(tokens, index) for index in positions}
    verbs = {index: agreeing_verbs(tokens, index) for index, form in forms.items() if form == "subject"}
    merged = {index: verb for found in verbs.values() for index, verb in found.items()}
    return ParsedSentence(tokens, forms, merged, frozenset(subject for subject, found in verbs.items() if found))
