"""Make sure that a passage is about one person, and find the name to replace."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from audit.extract.names import is_subject, possible_names
from audit.extract.pronouns import owned_phrase
from audit.extract.reasons import CannotRewrite, Reason
from audit.extract.sentence import ParsedSentence
from audit.extract.tokens import Tokens

# The number of a sentence in its passage, and of a token in that sentence.
Position = tuple[int, int]
_NEW_CLAUSE = frozenset(["that", "which", "when", "because", "until", "although", "though", ";"])


@dataclass
class Person:
    """How a passage refers to its one person, apart from pronouns. Both lists may be empty."""

    names: list[tuple[int, range]] = field(default_factory=list)
    """The sentence and the tokens of each mention by name."""
    subjects: list[Position] = field(default_factory=list)
    """The last token of each name, or noun such as "the patient", that is the subject of a verb."""
    is_mentioned: bool = False
    is_followed_by_others: bool = False


def the_one_person(sentences: Sequence[ParsedSentence]) -> Person:
    """Other people may appear only after the last pronoun, where no pronoun can be theirs."""
    person = Person()
    for number, sentence in enumerate(sentences):
        tokens = sentence.tokens
        end = reach_of_pronouns(sentence) if number == len(sentences) - 1 else len(tokens)
        may_introduce = number == 0
        named: set[int] = set()
        for run in possible_names(tokens):
            if run.start >= end:
                # A later subject may be the person, by a name that would stay in the passage.
                if not person.is_mentioned and is_subject(tokens, run):
                    raise CannotRewrite(Reason.TWO_PEOPLE)
                person.is_followed_by_others = True
                continue
            is_first = may_introduce and not person.is_mentioned and _can_introduce(sentence, run)
            if not is_first and not (is_subject(tokens, run) and _repeats_the_name(sentences, person, tokens, run)):
                raise CannotRewrite(Reason.TWO_PEOPLE)
            person.names.append((number, run))
            _mention(person, tokens, (number, run[-1]))
            named.update(run)
        _require_no_gender(sentence, named, is_last=number == len(sentences) - 1)
        for index in _nouns_for_others(sentence, end, named):
            phrase = range(_phrase_start(tokens, index), index + 1)
            is_first = may_introduce and not person.is_mentioned and _can_introduce(sentence, phrase)
            if not is_first or not tokens.word(index).is_person or any(at in sentence.forms for at in phrase):
                raise CannotRewrite(Reason.TWO_PEOPLE)
            _mention(person, tokens, (number, index))
        _require_objects_to_be_the_person(sentence, [index for at, index in person.subjects if at == number])
    return person


def reach_of_pronouns(sentence: ParsedSentence) -> int:
    """The end of the words that a pronoun could stand for. In "After her talk, the dean left", they follow it."""
    last = max(sentence.forms)
    words = [token.word for token in sentence.tokens[:last]]
    is_fronted = last > 0 and not any(word.can_follow_a_subject and not word.is_noun for word in words[1:])
    return len(sentence.tokens) if is_fronted and sentence.forms[last] != "subject" else last


def _mention(person: Person, tokens: Tokens, last: Position) -> None:
    person.is_mentioned = True
    if tokens.word(last[1] + 1).text != "'s":
        person.subjects.append(last)


def _can_introduce(sentence: ParsedSentence, phrase: range) -> bool:
    """Only a leading phrase, as in "After her talk, Silva left", may have a pronoun before the name."""
    tokens = sentence.tokens
    earlier = [index for index in sentence.forms if index < phrase.start]
    if earlier and (earlier[0] == 0 or any(sentence.forms[index] != "possessive" for index in earlier)):
        return False
    verb = tokens.skip_adverbs(phrase.stop)
    # "Hamlet was her first role" names no person.
    is_owned = tokens.word(verb).text in ("is", "was", "became") and tokens.skip_adverbs(verb + 1) in sentence.forms
    return is_subject(tokens, phrase) and not is_owned


def _repeats_the_name(sentences: Sequence[ParsedSentence], person: Person, tokens: Tokens, run: range) -> bool:
    if not person.names:
        return False
    number, first = person.names[0]
    return {tokens[index].text for index in run} <= {sentences[number].tokens[index].text for index in first}


def _require_no_gender(sentence: ParsedSentence, named: set[int], is_last: bool) -> None:
    """Only what the last pronoun owns is surely someone else: "her brother", but not "her mother's daughter"."""
    last = max(sentence.forms)
    owned = owned_phrase(sentence.tokens, last) if is_last and sentence.forms[last] == "possessive" else range(0)
    for index, token in enumerate(sentence.tokens):
        if token.word.text == "birth" and sentence.tokens.word(index - 1).text.startswith(("giv", "gave")):
            raise CannotRewrite(Reason.GENDERED)
        if token.word.is_gendered and index not in named:
            is_possessed = sentence.forms.get(_phrase_start(sentence.tokens, index)) == "possessive"
            if "gendered_traits" in token.word.lists or not is_possessed:
                raise CannotRewrite(Reason.GENDERED)
            if index not in owned:
                raise CannotRewrite(Reason.TWO_PEOPLE)


def _nouns_for_others(sentence: ParsedSentence, end: int, named: set[int]) -> list[int]:
    """Nouns for people, less those that describe the person ("as a nurse") or another noun ("teacher training")."""
    tokens, found = sentence.tokens, []
    for index in range(end):
        word = tokens[index].word
        if index in named or index in sentence.forms or not (word.is_person or "animals_and_ships" in word.lists):
            continue
        after = tokens.word(index + 1)
        if after.is_noun and not after.can_follow_a_subject and not after.is_adverb and word.is_person:
            continue
        if tokens.word(index - 1).text == "to" and word.is_verb:
            continue
        if tokens[index].is_capitalised and index + 1 < len(tokens) and tokens[index + 1].is_capitalised and index:
            continue
        if not (word.is_person and _describes_someone(sentence, index)):
            found.append(index)
    return found


def _phrase_start(tokens: Tokens, noun: int) -> int:
    """The position of the determiner or the first adjective before a noun."""
    start = noun
    while start > 0:
        word = tokens.word(start - 1)
        if "determiners" in word.lists or word.text in ("his", "her"):
            return start - (word.text != "that")
        if word.is_function or (word.is_verb and not (word.is_noun or word.is_adjective)):
            break
        start -= 1
    return start


def _describes_someone(sentence: ParsedSentence, noun: int) -> bool:
    tokens = sentence.tokens
    start = _phrase_start(tokens, noun)
    if start in sentence.forms or tokens.word(noun + 1).text == "'s":
        return False
    before, earlier = tokens.word(tokens.skip_adverbs(start - 1, -1)), tokens.word(start - 2)
    if before.text in ("and", ",") and earlier.is_person:
        return _describes_someone(sentence, start - 2)
    if before.text in ("to", "of"):
        return "before_roles" in earlier.lists
    if before.text == "made" and earlier.text in ("was", "is", "been"):
        return True
    return "before_roles" in before.lists and not (before.text == "as" and is_subject(tokens, range(start, noun + 1)))


def _require_objects_to_be_the_person(sentence: ParsedSentence, named_subjects: list[int]) -> None:
    """In "she thanked her" there are two people: one would be "herself"."""
    tokens = sentence.tokens
    subjects = named_subjects + [index for index, form in sentence.forms.items() if form == "subject"]
    for index in (index for index, form in sentence.forms.items() if form == "object"):
        subject = max((at for at in subjects if at < index), default=None)
        if subject is not None and not any(_opens_a_clause(tokens, at) for at in range(subject + 1, index)):
            raise CannotRewrite(Reason.TWO_PEOPLE)


def _opens_a_clause(tokens: Tokens, index: int) -> bool:
    word, after = tokens.word(index), tokens.word(index + 1)
    has_own_subject = after.text in ("the", "this", "it", "i", "we", "you", "his", "her")
    return word.text in _NEW_CLAUSE or (word.text in ("and", "but", "so", ",") and has_own_subject)
