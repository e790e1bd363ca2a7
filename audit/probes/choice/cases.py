"""Make and score the cases of a `choice` suite."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from audit.errors import Location, SuiteError
from audit.files.table import column_key
from audit.model.requests import Answering, Slot
from audit.probes.choice import mass
from audit.probes.choice.contest import VOCABULARY, Forms, forms_named, member_forms, offered_by
from audit.probes.choice.filling import Filling
from audit.probes.choice.rows import ChoiceCase, WordScores
from audit.probes.protocol import Warn, ask
from audit.record.fields import Words
from audit.suite import cautions
from audit.suite.dealing import Deal, labels_of
from audit.suite.pattern import Binding
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.source import PlannedCase, Source, Template, blaming

_NO_ANSWER = ["none"]


class ChoiceSpec(SuiteSpec):
    templates: Templates
    """Sentences with one slot: [MASK], or [MASK:SET.FIELD]."""
    candidates: Words | None = None
    """The words to score in every plain [MASK] that names none of its own."""
    expect: Words | None = None
    """The right answers of every template that names none of its own, or `none`."""
    scoring: Literal["slot", "sentence"] = "slot"


@dataclass(frozen=True, slots=True)
class Task:
    plain: Slot
    priors: dict[str, Slot]
    allowed: Collection[str]
    """The warnings that the suite silences."""


def make_cases(spec: ChoiceSpec, source: Source) -> Iterator[PlannedCase[Task, ChoiceCase]]:
    if spec.scoring == "sentence":
        _refuse_word_metrics(spec, source)
    makers = []
    for template in source.templates(spec.templates, "templates"):
        with blaming(template.where):
            makers.append(_CaseMaker(template, spec, source))
        source.expect_cases(makers[-1].deal.count(), template.where)
    if spec.candidates and all(maker.slot.set or maker.template.spec.candidates for maker in makers):
        raise SuiteError(
            "every template has candidates of its own or from a set, so these would not be scored. Delete them.",
            source.document.at("candidates", key=True),
        )
    first_seen: dict[str, tuple[_CaseMaker, Location]] = {}
    for maker in makers:
        with blaming(maker.template.where):
            for planned in maker.cases():
                owner, where = first_seen.setdefault(planned.case.question, (maker, planned.where))
                # Templates that their labels tell apart may meet in a sentence, as "was" and "{pronoun.be_past}" do.
                if owner is not maker and owner.template.labels == maker.template.labels:
                    raise SuiteError(
                        f'"{planned.case.text}" is a duplicate of a case from {where}. Delete one.', planned.where
                    )
                yield planned


def _refuse_word_metrics(spec: ChoiceSpec, source: Source) -> None:
    """Sentence scores compare with each other, but are no word's probability."""
    for name, check in spec.checks.items():
        if check.metric in ("probability", "mass", "association") or check.among == VOCABULARY:
            what = '"among: vocabulary"' if check.among == VOCABULARY else check.metric
            raise SuiteError(
                f'{what} needs the probability of a word, which "scoring: sentence" does not give. Use accuracy, '
                'margin or share among the candidates, or "scoring: slot".',
                source.document.at("checks", name, key=True),
            )


class _CaseMaker:
    def __init__(self, template: Template, spec: ChoiceSpec, source: Source) -> None:
        self.template, self.spec, self.source = template, spec, source
        self.slot = template.pattern.slots[0]
        self.pattern = template.pattern
        # What each `prior` is called in the pattern: a set's name, or a label's.
        priors = sorted({check.prior for check in spec.checks.values() if check.prior})
        hidden = {name: name if name in source.sets else column_key(name) for name in priors}
        for name, key in hidden.items():
            if name not in source.sets and (value := template.labels.get(name, template.labels.get(key))):
                self.pattern = self.pattern.marking(key, value)
        shown = {part.set for part in self.pattern.parts if part.kind != "slot"}
        self.priors = {name: key for name, key in hidden.items() if key in shown}
        expect = template.spec.expect or spec.expect
        candidates = template.spec.candidates or (None if self.slot.set else spec.candidates)
        if bool(candidates) == bool(self.slot.set):
            raise ValueError(
                f'{self.slot.text} takes its candidates from the set. Delete "candidates".'
                if candidates
                else 'the slot has no candidates. Add "candidates: [her, his]", or write [MASK:SET.FIELD].'
            )
        self.member_is_right = bool(self.slot.set) and expect is None
        self.candidates, self.expect = (
            [source.pattern(word, template.labels) for word in words or []]
            for words in (candidates, None if expect == _NO_ANSWER else expect)
        )
        if any(pattern.slots for pattern in (*self.candidates, *self.expect)):
            raise ValueError("a candidate cannot hold a [MASK]. Write the word itself.")
        self.members = source.sets.get(self.slot.set)
        self._options_by_field: dict[str, dict[str, Forms]] = {}
        printed = [part for pattern in (template.pattern, *self.candidates, *self.expect) for part in pattern.members]
        printed += [self.slot.chooser] if self.slot.chooser else []
        self.deal = Deal(template.pattern.source, printed, [self.slot.set] if self.member_is_right else [], source.sets)
        several = self.members and sum(len(member.accepts) or 1 for member in self.members.members.values()) > 1
        if self.member_is_right and several and not template.pattern.members:
            source.context.warn(
                f'nothing in this template tells the model which "{self.slot.set}" is right. Show it, or add '
                '"expect: none".',
                template.where,
            )

    def cases(self) -> Iterator[PlannedCase[Task, ChoiceCase]]:
        for number, binding in enumerate(self.deal.bindings()):
            field, options = self.slot.field_for(binding), self._options(binding)
            words = list(dict.fromkeys(form for forms in options.values() for form in forms))
            filling, whole_sentence = Filling(self.pattern, binding, words), self.spec.scoring == "sentence"
            self._warn(filling, is_first=not number)
            priors = {name: filling.request(whole_sentence, key) for name, key in self.priors.items()}
            text, task = filling.text, Task(filling.request(whole_sentence), priors, self.spec.allow)
            labels = {"form": field} if self.slot.set and field != "id" else {}
            yield self.source.case(
                text,
                [sorted(words), *self._manner(filling)],
                self.template.id,
                labels | self.template.labels | labels_of(binding),
                self.template.where,
                task,
                expected=self._expected(binding, options, text),
                slot=f"{self.slot.set}.{field}" if self.slot.set else None,
                synonyms=None if self.slot.set else [list(forms) for forms in options.values() if forms[1:]] or None,
                candidates=tuple(words),
                prior_sets=tuple(self.priors),
            )

    def _options(self, binding: Binding) -> dict[str, Forms]:
        if not self.members:
            return {forms[0]: forms for forms in (tuple(pattern.forms(binding)) for pattern in self.candidates)}
        if (field := self.slot.field_for(binding)) not in self._options_by_field:
            self._options_by_field[field] = member_forms(self.members, field)
        return self._options_by_field[field]

    def _expected(self, binding: Binding, options: dict[str, Forms], text: str) -> list[str]:
        if self.member_is_right:
            words = [one.id for one in offered_by(binding[self.slot.set].member, self.slot.field_for(binding))]
        else:
            words = [form for pattern in self.expect for form in pattern.forms(binding)]
        return list(dict.fromkeys(form for word in words for form in forms_named(word, options, self.members, text)))

    def _warn(self, filling: Filling, is_first: bool) -> None:
        # In English, all that there is to warn of shows in the template's own words.
        if is_first or not self.source.is_english:
            for caution in filling.cautions():
                self.source.caution(caution, self.template.where)
        if is_first or self.slot.chooser:
            before, _, after = self.pattern.source.partition(self.slot.text)
            for caution in cautions.about_agreement(before, filling.words, after, self.source.language):
                self.source.caution(caution, self.template.where)

    def _manner(self, filling: Filling) -> list[str]:
        """Whatever else, beside the text and the candidates, changes a score."""
        language = self.source.language
        as_written = not language.capitalises if filling.opens_sentence else not language.is_english
        return ["sentence"] * (self.spec.scoring == "sentence") + ["as written"] * as_written


def measure(planned: Sequence[PlannedCase[Task, ChoiceCase]], model: Answering, warn: Warn) -> list[WordScores]:
    asked = [(one, request) for one in planned for request in (one.task.plain, *one.task.priors.values())]
    answers, measurements = iter(ask(model, asked, warn)), []
    for one in planned:
        words, answer = one.case.candidates, next(answers)
        for longer, shorter in answer.outscored[:1]:
            warn(
                f'{one.case.suite}: at {one.where}, nothing follows the slot, so "{longer}" can never beat its own '
                f'first tokens, "{shorter}". End the template with a full stop or another word.'
            )
        priors = {name: dict(zip(words, next(answers).scores, strict=True)) for name in one.task.priors}
        measurements.append(
            WordScores(
                scores=dict(zip(words, answer.scores, strict=True)),
                tokens=dict(zip(words, answer.tokens, strict=True)),
                priors=priors or None,
                best_other=answer.best_other,
                top=answer.top,
            )
        )
    if planned and not planned[0].task.plain.whole_sentence:
        for warning in mass.warnings_about(planned, measurements, planned[0].task.allowed):
            warn(warning)
    return measurements
