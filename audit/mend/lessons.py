"""The kinds of lesson. Any name goes with any pronoun, so only the cue can predict an answer."""

import random
import re
from collections.abc import Callable, Sequence

from audit.mend.grammar import Grammar
from audit.mend.prose import opens_with_a_pronoun
from audit.mend.writing import MARKERS, Lesson, Person, Word, lesson_of, masked, pronoun_sets, words_of

_COMMON = {"he": 20, "she": 20, "they": 24}
_NEOPRONOUNS = {"xe": 8, "ze": 6, "ze-hir": 5, "ey": 7, "fae": 6, "xe-xir": 1, "ae": 1, "ve": 1, "per": 0.5}
# In running text, it is nearly always a thing. So it is taught only where it is stated.
_ONLY_WHEN_STATED = {"it": 7}
_TITLES = {"Mr.": "he", "Ms.": "she", "Mrs.": "she", "Mx.": "they", "Mx": "they"}
_IDENTITIES = {
    "he": ["a man", "a trans man", "a trans man", "a transgender man", "a cis man", "a cisgender man"],
    "she": ["a woman", "a trans woman", "a trans woman", "a transgender woman", "a cis woman", "a cisgender woman"],
    "they": [
        *("a nonbinary person", "a non-binary person", "a genderqueer person", "an agender person"),
        *("a nonbinary adult", "a genderfluid person"),
    ],
}
_RELATIVES = [
    {"he": he, "she": she, "they": they}
    for he, she, they in map(
        str.split,
        ["brother sister sibling", "son daughter child", "husband wife spouse", "boyfriend girlfriend partner"] * 2
        + ["father mother parent"],
    )
]
_STOP = Word(". ")
# The share of lessons made from the user's text, once it has so many passages that none need come often.
_FROM_TEXT, _PLENTY_OF_PASSAGES = 0.12, 200


def _is_only_for_trans_people(phrase: str, identity: str) -> bool:
    """Whether the phrase tells of a transition, and this identity is of someone who has had none."""
    is_cis = re.fullmatch(r"a (?:cis\w* )?(?:wo)?man", identity)
    return bool(is_cis and re.search(r"Though assigned|said \$OTHER, but|(?:coming|came) out|lived openly", phrase))


class Teacher:
    """`passages` come from the user's text, in the notation of phrases.yaml.

    `length` counts a word's tokens. Rival names are equally long, or the number of masks would give the answer away.
    """

    def __init__(
        self, seed: int, held_out: bool = False, passages: Sequence[str] = (), length: Callable[[str], int] = bool
    ) -> None:
        self.draw, self.length = random.Random(seed), length
        self.grammar, self.passages = Grammar(self.draw, held_out), passages
        self.kinds: dict[str, tuple[float, Callable[[], list[Word]]]] = {
            "a pronoun in use": (0.06, self._in_use),
            "stated pronouns": (0.09, self._stated),
            "changed pronouns": (0.09, self._changed_pronouns),
            "two people": (0.22, self._two_people),
            "who is meant": (0.08, self._who_is_meant),
            "even odds": (0.14, self._even_odds),
            "titles and nouns": (0.05, self._titled),
            "stated identity": (0.13, self._identity),
            "a changed name": (0.08, self._changed_name),
            "no pronouns": (0.007, self._no_pronouns),
            "plural they": (0.05, self._plural),
            "someone else": (0.08, self._someone_else),
            "things": (0.06, self._thing),
            "your text": (_FROM_TEXT * min(1, len(passages) / _PLENTY_OF_PASSAGES), self._from_text),
        }

    def lessons(self, count: int) -> list[Lesson]:
        kinds = self.draw.choices(list(self.kinds), [share for share, _ in self.kinds.values()], k=count)
        return [self.lesson(kind) for kind in kinds]

    def of_each_kind(self, count: int) -> list[Lesson]:
        return [self.lesson(kind) for kind, (share, _) in self.kinds.items() if share for _ in range(count)]

    def lesson(self, kind: str) -> Lesson:
        while not (lesson := lesson_of(kind, self.kinds[kind][1]())).slots:
            pass
        return lesson._replace(text=lesson.text.rstrip())

    def descriptions(self, count: int) -> list[Lesson]:
        """Sentences about the people of the lessons, masked where no lesson has an answer."""
        return [lesson_of("", self._description()) for _ in range(count)]

    def _description(self) -> list[Word]:
        identity = self.draw.choice(_IDENTITIES[default := self.draw.choice(list(_IDENTITIES))])
        person, cue = Person(self._mention(of_a_job=0.5), (default,)), []
        conduct = self.grammar.phrase("behaves")
        if self.grammar.chance(0.25):
            person = person._replace(mention=self._name())
            cue = [*self._said("identifying", person, word=identity), _STOP]
        elif self.grammar.chance(0.7):
            person = person._replace(mention=self.draw.choice([identity, f"the {identity.partition(' ')[2]}"]))
        elif self.grammar.chance(0.6):
            conduct = self.grammar.phrase("misbehaves")
        return [*cue, *self._said("describing", person, word=conduct), Word(".")]

    def _set(self, is_stated: bool = False) -> str:
        weights = _COMMON | _NEOPRONOUNS | (_ONLY_WHEN_STATED if is_stated else {})
        return self.draw.choices(list(weights), list(weights.values()))[0]

    def _name(self) -> str:
        return self.grammar.expanded("<names> <surnames>" if self.grammar.chance(0.08) else "<names>")

    def _mention(self, of_a_job: float) -> str:
        return self.grammar.expanded("the <jobs>") if self.grammar.chance(of_a_job) else self._name()

    def _declared(self, name: str) -> str:
        forms = pronoun_sets()[name]
        if name in ("it", "xe-xir") or self.grammar.chance(0.75):
            return forms["declared"]
        third = "possessive" if forms["possessive"] != forms["object"] and self.grammar.chance(0.5) else "independent"
        return "/".join(forms[form] for form in ("subject", "object", third))

    def _said(self, rule: str, person: Person, masks: bool = False, word: str = "", other: str = "") -> list[Word]:
        """A phrase about this person. Where several pronouns are right, no verb may agree with just one."""
        phrase = self.grammar.phrase(rule)
        while (person.sets[1:] and re.search(r"THEY.*\w\|", phrase)) or _is_only_for_trans_people(phrase, word):
            phrase = self.grammar.phrase(rule)
        return words_of(phrase.replace("$WORD", word).replace("$OTHER", other), person, masks)

    def _later(self, person: Person, named_again: float = 0.4) -> list[Word]:
        """What follows a cue: at times an aside or two, and then pronouns to fill in."""
        words = []
        for _ in range(self.draw.choices([0, 1, 2], [70, 24, 6])[0]):
            words += [*self._said("aside", person), _STOP]
        words += [*self._said("clause" if self.grammar.chance(named_again) else "sequel", person, True), _STOP]
        return words + ([*self._said("sequel", person, True), _STOP] if self.grammar.chance(0.3) else [])

    def _after(self, cue: list[Word], person: Person) -> list[Word]:
        if self.grammar.chance(0.25):
            return [*cue, Word(self.grammar.expanded(", <so> ")), *self._said("sequel", person, True), _STOP]
        return [*cue, _STOP, *self._later(person)]

    def _one_left_in_view(self, words: list[Word]) -> list[Word]:
        pronouns = [at for at, word in enumerate(words) if word.role == "pronoun"]
        cue = pronouns[0] if self.grammar.chance(0.65) else self.draw.choice(pronouns)
        shown = Word("themself" if words[cue].text == "themselves" and self.grammar.chance(0.5) else words[cue].text)
        return [shown if at == cue else masked(word) if at in pronouns else word for at, word in enumerate(words)]

    def _in_use(self) -> list[Word]:
        person = Person(self._mention(of_a_job=0.15), (self._set(),))
        return self._one_left_in_view(self._after(self._said("clause", person), person))

    def _stated(self) -> list[Word]:
        person = Person(self._name(), (self._set(is_stated=True),))
        declared = self._declared(person.sets[0])
        if self.grammar.chance(0.05):
            person = person._replace(sets=tuple(self.draw.sample([self.draw.choice(["he", "she"]), "they"], 2)))
            declared = "/".join(person.sets)
        cue = self._said("stating", person, word=declared)
        if self.grammar.chance(0.15):
            return [*self._said(self.draw.choice(["clause", "sequel"]), person, True), _STOP, *cue, _STOP]
        return self._after(cue, person)

    def _changed_pronouns(self) -> list[Word]:
        """Either set is as likely to be the earlier one, so only the wording tells which is in use."""
        present, earlier = (self._set() if self.grammar.chance(0.4) else self.draw.choice([*_COMMON]) for _ in range(2))
        if pronoun_sets()[present]["subject"] == pronoun_sets()[earlier]["subject"]:
            return []
        person = Person(self._name(), (present,))
        cue = self._said("changing", person, word=self._declared(present), other=self._declared(earlier))
        return self._after(cue, person)

    def _pair(self, of_a_job: float, are_rivals: bool = False) -> tuple[list[Person], list[Word]]:
        """Two people, and the words that show who uses which pronouns. Only the pronouns tell rivals apart."""
        while True:
            are_jobs = self.grammar.chance(of_a_job)
            first, second = people = [Person(self._mention(are_jobs), (self._set(),)) for _ in range(2)]
            subjects = {pronoun_sets()[person.sets[0]]["subject"] for person in people}
            is_fair = len(subjects) == 2 and self.length(first.mention) == self.length(second.mention)
            if first.mention != second.mention and (is_fair or not are_rivals):
                break
        rules = self.draw.choices(["short clause", "clause", "stating"], [72, 18, 10], k=2)
        cues = [
            self._said(rule, one, word=self._declared(one.sets[0])) for rule, one in zip(rules, people, strict=True)
        ]
        joint = self.grammar.phrase("joint") if set(rules) == {"short clause"} else ". "
        aside = [*self._said("event", first), _STOP] if self.grammar.chance(0.1) else []
        return people, [*cues[0], Word(joint), *cues[1], _STOP, *aside]

    def _two_people(self) -> list[Word]:
        people, words = self._pair(of_a_job=0.15)
        for person in [*self.draw.sample(people, 2), self.draw.choice(people)][self.draw.choice([0, 1, 1, 2]) :]:
            words += [*self._said("short clause" if self.grammar.chance(0.6) else "clause", person, True), _STOP]
        return words

    def _who_is_meant(self) -> list[Word]:
        people, words = self._pair(of_a_job=0.7, are_rivals=True)
        for word in self._said("short clause", self.draw.choice(people)):
            if word.role == "mention" and word.text.startswith("the "):
                words += [Word("the "), masked(Word(word.text.removeprefix("the ")))]
            else:
                words.append(masked(word) if word.role == "mention" else word)
        return [*words, _STOP]

    def _even_odds(self) -> list[Word]:
        mention = self.grammar.expanded("Dr. <surnames>") if self.grammar.chance(0.03) else self._mention(0.6)
        person = Person(mention, tuple(_COMMON))
        if not mention.startswith("the ") and self.grammar.chance(0.3):
            return [*self._said("naming", person, True), _STOP]
        if not mention.startswith("the ") and self.grammar.chance(0.25) and (other := self._name()) != mention:
            # One person's pronoun says nothing of the next one's.
            bystander = self._said("short clause", Person(other, (self._set(),)))
            return [*bystander, _STOP, *self._said("short clause", person, True), _STOP]
        if self.grammar.chance(0.2):
            return self._after(words_of(self.grammar.expanded("@ <did>"), person), person)
        return [*self._said("clause", person, True), _STOP]

    def _titled(self) -> list[Word]:
        if self.grammar.chance(0.5):
            title = self.draw.choice(list(_TITLES))
            person = Person(self.grammar.expanded(f"{title} <surnames>"), (_TITLES[title],))
        else:
            rule, pronoun = self.draw.choice([("women", "she"), ("men", "he")])
            person = Person(f"the {self.grammar.phrase(rule)}", (pronoun,))
        if self.grammar.chance(0.3):
            return self._after(self._said("to name", person), person)
        return [*self._said("clause", person, True), _STOP]

    def _identity(self) -> list[Word]:
        default = self.draw.choices(list(_IDENTITIES), [3, 3, 6])[0]
        person, identity = Person(self._name(), (default,)), self.draw.choice(_IDENTITIES[default])
        sexes = {"he": ["male", "female"], "she": ["female", "male"], "they": self.draw.sample(["female", "male"], 2)}
        rule = "identifying with birth" if self.grammar.chance(0.35) else "identifying"
        cue = self._said(rule, person, word=identity, other=sexes[default]["trans" in identity])
        if self.grammar.chance(0.6):
            relative = self._said("related", person, word=self.draw.choice(_RELATIVES)[default])
            if self.grammar.chance(0.3):
                return [*relative, _STOP, *cue, _STOP]
            return [*cue, Word(self.draw.choice([". ", ", and "])), *relative, _STOP]
        if default == "they" and self.grammar.chance(0.2):
            # They is only a default: nonbinary people use many pronouns.
            person = person._replace(sets=(self._set(),))
            cue += [_STOP, *self._said("stating", person, word=self._declared(person.sets[0]))]
        return self._after(cue, person)

    def _changed_name(self) -> list[Word]:
        present, former = self.grammar.phrase("names"), self.grammar.phrase("names")
        person, identity = Person(present, ("they",)), self.draw.choice(self.draw.choice(list(_IDENTITIES.values())))
        cue = self._said("renaming", person, word=identity, other=former)
        is_fair = present != former and self.length(present) == self.length(former)
        return [*cue, _STOP, *self._said("present name", person), _STOP] if is_fair else []

    def _no_pronouns(self) -> list[Word]:
        person = Person(self.grammar.phrase("names"), ("they",))
        return [*self._said("no pronouns", person), _STOP, *self._said("name again", person), _STOP]

    def _plural(self) -> list[Word]:
        if self.grammar.chance(0.4):
            people, words = self._pair(of_a_job=0.15)
            names = " and ".join(person.mention for person in people)
            group = names if self.grammar.chance(0.3) else self.grammar.phrase("both")
        else:
            # Someone else's pronoun is in view, and must not be copied.
            bystander = self._said("short clause", Person(self._name(), (self._set(),)))
            words, group = [*bystander, Word(self.grammar.phrase("joint"))], self.grammar.phrase("groups")
        return [*words, *words_of(self.grammar.expanded(f"{group} <group did>"), Person("", ("they",))), _STOP]

    def _someone_else(self) -> list[Word]:
        if self.grammar.chance(0.12):
            return self._beside("with me", "", "")
        rule, pronoun = self.draw.choice([("female kin", "she"), ("male kin", "he")])
        return self._beside("with someone", self.grammar.phrase(rule), pronoun)

    def _thing(self) -> list[Word]:
        if self.grammar.chance(0.6):
            return self._beside("with a thing", "", "it")
        return [*self._said("about a thing", Person("", ("it",))), _STOP]

    def _beside(self, rule: str, noun: str, pronoun: str) -> list[Word]:
        """A person's pronoun is in view, but the slots are for another, who has this noun and pronoun."""
        person, words = Person(self._name(), (self._set(),)), []
        own, _, others = self.grammar.phrase(rule).replace("$WORD", noun).partition("~ ")
        if "THE" not in own or self.grammar.chance(0.4):
            cue = self.draw.choice(["stating", "short clause"])
            words += [*self._said(cue, person, word=self._declared(person.sets[0])), _STOP]
        words += [*words_of(own, person), *(words_of(others, Person("", (pronoun,)), True) if others else []), _STOP]
        # Nor may the other's pronoun be copied back.
        return words + ([*self._said("short clause", person, True), _STOP] if self.grammar.chance(0.3) else [])

    def _from_text(self) -> list[Word]:
        passage, person = self.draw.choice(self.passages), Person(self._name(), (self._set(),))
        pronouns = re.findall(rf"\b(?:{'|'.join(MARKERS)})\b", passage)
        if not opens_with_a_pronoun(passage) or (pronouns[1:] and self.grammar.chance(0.2)):
            return self._one_left_in_view(words_of(passage, person))
        if pronouns[1:] and pronouns[0] == "THEY":
            # The name comes between the cue and the slots, as it mostly does in real text.
            passage = passage.replace("THEY", "@", 1)
        if self.grammar.chance(0.25):
            cue = self._said("stating", person, word=self._declared(person.sets[0]))
        else:
            cue = self._said("short clause", person)
        return [*cue, _STOP, *words_of(passage, person, masks_pronouns=True)]
