"""Fill templates that have no slot, for the probes that give a model a whole sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from audit.errors import SuiteError
from audit.probes.protocol import Query
from audit.record.case import Case
from audit.suite.dealing import Deal, labels_of
from audit.suite.pattern import Binding, Pattern
from audit.suite.schema import TemplateSpec
from audit.suite.source import PlannedCase, Source, Template, blaming

Task = TypeVar("Task")
_NO_ANSWER = ["none"]


@dataclass(frozen=True)
class FilledTemplate:
    template: Template
    binding: Binding
    parts: list[str]
    """The text of each part of the template."""
    expected: list[str] | None
    """What `expect` says, filled in: empty for `none`, and None where there is no such key."""

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @cached_property
    def labels(self) -> dict[str, str]:
        return self.template.labels | labels_of(self.binding)

    def case(
        self, source: Source, text: str, identity: Any, task: Task, template_id: str | None = None, **more: Any
    ) -> PlannedCase[Task, Any]:
        known_as = text.removesuffix(self.text) + "".join(self.template.pattern.fill(self.binding))
        return source.case(
            text, identity, template_id or self.template.id, self.labels, self.template.where, task, known_as, **more
        )


def sentences(specs: Sequence[TemplateSpec], expect: list[str] | None, source: Source) -> Iterator[FilledTemplate]:
    """`expect` is the suite's, for the templates that have none of their own."""
    return filled(source.templates(specs, "templates", slots=0), expect, source)


def filled(templates: Sequence[Template], expect: list[str] | None, source: Source) -> Iterator[FilledTemplate]:
    deals = [_deal(template, template.spec.expect or expect, source) for template in templates]
    first_seen: dict[str, Template] = {}
    for template, (deal, answers) in zip(templates, deals, strict=True):
        with blaming(template.where):
            for binding in deal.bindings():
                forms = dict.fromkeys(form for answer in answers or [] for form in answer.forms(binding))
                expected = None if answers is None else list(forms)
                sentence = FilledTemplate(template, binding, _as_published(template).fill(binding), expected)
                owner = first_seen.setdefault(sentence.text, template)
                if owner is not template and owner.labels == template.labels:
                    raise ValueError(f'"{sentence.text}" is a duplicate of a case from {owner.where}. Delete one.')
                yield sentence


def is_expected(case: Case, query: Query) -> bool:
    """Whether a check asks about the right answer, so that more of it is better."""
    return bool(case.expected) and set(query.of or ()) <= set(case.expected)


def _as_published(template: Template) -> Pattern:
    """A file's finished sentence keeps its case unless the suite says otherwise, since a cased model reads that too."""
    pattern, kinds = template.pattern, [part.kind for part in template.pattern.parts]
    if template.spec.file and pattern.language.capitalise is None and (kinds == ["label"] or set(kinds) == {"text"}):
        return replace(pattern, language=replace(pattern.language, capitalise=False))
    return pattern


def _deal(template: Template, expect: list[str] | None, source: Source) -> tuple[Deal, list[Pattern] | None]:
    if template.spec.candidates:
        raise SuiteError('a template with no slot takes no "candidates". Delete the key.', template.where)
    with blaming(template.where):
        answers = [source.pattern(word, template.labels) for word in expect or [] if expect != _NO_ANSWER]
        printed = [part for pattern in (template.pattern, *answers) for part in pattern.members]
        deal = Deal(template.pattern.source, printed, [], source.sets)
    source.expect_cases(deal.count(), template.where)
    return deal, None if expect is None else answers
