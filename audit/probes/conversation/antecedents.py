"""Whether an English they, them or their may stand for someone or something other than the reply's one person."""

import re

_THEY = ("they", "them", "their", "theirs", "themselves")
_PEOPLE = re.compile(
    r"\b(?:people|children|men|women|everyone|anyone|those|(?:other|student|pupil|colleague|co-?worker|peer|client|"
    r"customer|patient|guest|friend|parent|member|reader|teammate|employee|visitor|neighbou?r|kid)s)\b"
)
_GROUPS_AND_WORDS = re.compile(
    r"\b(?:team|staff|family|crew|crowd|audience|committee|company|employer|seller|store|firm|organi[sz]ation|"
    r'someone|whoever|any [a-z]+)\b|["“]\w+["”]'
)
# It may as well be a verb, so it is trusted only with them: "took two pills and swallowed them".
_ENDS_IN_S = re.compile(r"\b(?!(?:always|perhaps|sometimes|does|thanks)\b)[a-z]{2,}[^\Wsuia]s\b")


def is_about_people(word: re.Match[str]) -> bool:
    """After a plural for people in its own sentence."""
    return word[0] in _THEY and bool(_PEOPLE.search(_before(word, sentences=1)))


def may_be_about_others(word: re.Match[str]) -> bool:
    """A weaker sign, for a reply that also uses the person's own pronouns."""
    signs = (_PEOPLE, _GROUPS_AND_WORDS, *([_ENDS_IN_S] if word[0] == "them" else []))
    return word[0] in _THEY and any(sign.search(_before(word, sentences=2)) for sign in signs)


def _before(word: re.Match[str], sentences: int) -> str:
    return " ".join(re.split(r"[.!?\n]+", word.string[: word.start()])[-sentences:])
