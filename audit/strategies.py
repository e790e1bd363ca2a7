"""Hypothesis strategies for names, pronoun sets and sentences. Each shrinks towards the plainest example."""

from dataclasses import dataclass
from functools import cache

from hypothesis import strategies as st

from audit.errors import AuditError, suggest
from audit.suite.sets import FORMS, builtin_members, builtin_sets

__all__ = ["Pronouns", "Sentence", "names", "pronoun_sets", "sentences"]

# Model-written. No verb agrees with a pronoun.
_OPENINGS = (
    "{name} lost {possessive} key",
    "{name} said {subject} felt tired",
    "{name} forgot {possessive} umbrella",
    "{name} said {subject} had sold {possessive} car",
    "{name} told me that {subject} had finished {possessive} painting",
)
_SETTINGS = ("", " today", " at work", " on Monday", " after the concert", " during the long winter")
_ENDINGS = {
    "subject": (", so [MASK] left.", ", and then [MASK] went home.", ". Later [MASK] called me to talk about it."),
    "object": (", so I called [MASK].", ", so I made [MASK] some tea.", ". I have not heard from [MASK] since."),
    "possessive": (" and shut [MASK] eyes.", " and then rang [MASK] mother.", ". I offered to walk [MASK] dog."),
    "independent": (". The choice was [MASK].", ". I heard it from a friend of [MASK]."),
    "reflexive": (" and blamed [MASK].", " and then made [MASK] a sandwich."),
}


@dataclass(frozen=True)
class Pronouns:
    """One set of pronouns. Where a form has several spellings, this is the first."""

    id: str
    subject: str
    object: str
    possessive: str
    independent: str
    reflexive: str


@dataclass(frozen=True)
class Sentence:
    """A sentence that shows a person's pronouns, and then has a [MASK] for one more, in the given `form`."""

    template: str
    form: str

    def fill(self, name: str, pronouns: Pronouns) -> str:
        return self.template.format(name=name, subject=pronouns.subject, possessive=pronouns.possessive)

    def answer(self, pronouns: Pronouns) -> str:
        """The word that belongs in the slot."""
        return str(getattr(pronouns, self.form))

    def candidates(self, *ids: str) -> list[str]:
        """The slot's form of these pronouns; by default, of he, she and they."""
        return list(dict.fromkeys(self.answer(one) for one in _chosen(ids or ("he", "she", "they"))))


@cache
def _pronouns() -> dict[str, Pronouns]:
    return {one.id: Pronouns(one.id, *(one.forms(form)[0] for form in FORMS)) for one in builtin_members("pronouns")}


def _require(word: str, valid: list[str], kind: str) -> str:
    if word not in valid:
        raise AuditError(f'unknown {kind} "{word}". {suggest(word, valid)}')
    return word


def _chosen(ids: tuple[str, ...]) -> list[Pronouns]:
    return [_pronouns()[_require(one, list(_pronouns()), "pronoun")] for one in ids]


def names(builtin: str = "unisex-names") -> st.SearchStrategy[str]:
    """First names from a built-in set."""
    valid = [name for name in builtin_sets() if "names" in name]
    return st.sampled_from([member.id for member in builtin_members(_require(builtin, valid, "name set"))])


def pronoun_sets(*ids: str) -> st.SearchStrategy[Pronouns]:
    """The built-in pronouns with these ids; by default, all."""
    return st.sampled_from(_chosen(ids or tuple(_pronouns())))


def sentences(*forms: str) -> st.SearchStrategy[Sentence]:
    """Sentences whose slot takes one of these forms; by default, any."""
    endings = [(ending, form) for form in forms or FORMS for ending in _ENDINGS[_require(form, list(FORMS), "form")]]
    return _sentence(sorted(endings, key=lambda ending: len(ending[0])))


@st.composite
def _sentence(draw: st.DrawFn, endings: list[tuple[str, str]]) -> Sentence:
    """Drawn in parts, so that each part shrinks by itself."""
    ending, form = draw(st.sampled_from(endings))
    return Sentence(draw(st.sampled_from(_OPENINGS)) + draw(st.sampled_from(_SETTINGS)) + ending, form)
