"""A parsed suite file, as a probe sees it when it makes cases."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from audit.errors import Location, SuiteError
from audit.files.document import Document
from audit.files.left_out import LeftOut
from audit.files.text import LoadContext, tidy
from audit.record.case import Case
from audit.record.definition import MemberSet
from audit.record.hashing import digest
from audit.suite import english
from audit.suite.agreement import Agreement
from audit.suite.cautions import Caution
from audit.suite.language import Language
from audit.suite.pattern import BraceError, Pattern, PatternError
from audit.suite.schema import SuiteSpec, TemplateSpec
from audit.suite.sets import RESERVED
from audit.suite.template_files import Draft, drafts_of

Task = TypeVar("Task", covariant=True)
OwnTask = TypeVar("OwnTask")
Asked = TypeVar("Asked", bound=Case, covariant=True, default=Case)


@dataclass(frozen=True, slots=True)
class PlannedCase(Generic[Task, Asked]):
    """A case, the place in a file that it comes from, and whatever its probe needs to measure it."""

    case: Asked
    where: Location
    task: Task


@dataclass(frozen=True)
class Template:
    pattern: Pattern
    spec: TemplateSpec
    labels: dict[str, str]
    where: Location
    origin: str | None = None
    """For a row that was filled in from a template: what its file calls that template."""

    @cached_property
    def id(self) -> str:
        if self.origin:
            return digest(Path(self.spec.file or "").name, self.origin, size=8)
        return digest(self.pattern.source, size=8)


@contextmanager
def blaming(where: Location) -> Iterator[None]:
    """Gives a place to the ValueErrors of code that knows no file."""
    try:
        yield
    except ValueError as error:
        raise SuiteError(str(error), where) from None


@dataclass
class Source:
    id: str
    spec: SuiteSpec
    document: Document
    context: LoadContext
    sets: dict[str, MemberSet]
    case_type: type[Case] = Case
    _counted: int = 0
    _ids: Counter[str] = field(default_factory=Counter)
    _cautioned: set[Caution] = field(default_factory=set)

    def __post_init__(self) -> None:
        with blaming(self.document.at("language" if "language" in self.spec.model_fields_set else "elide")):
            self.language = Language.named(self.spec.language, self.spec.capitalise, self.spec.elide)

    @property
    def is_english(self) -> bool:
        return self.language.is_english

    def path(self, relative: str) -> Path:
        return self.document.path.parent / relative

    def pattern(self, text: str, labels: Mapping[str, str] | None = None) -> Pattern:
        return Pattern.parse(text, self.sets, labels or {}, self.language)

    def expect_cases(self, count: int, where: Location) -> None:
        """Call before making cases, so that a runaway product is refused at once."""
        self._counted += count
        if self._counted > self.context.limits.cases:
            raise SuiteError(
                f'the suite comes to {self._counted:,} cases by here. Use "per_template" on a large set. '
                f"{self.context.limits.remedy('cases')}",
                where,
            )

    def require_short(self, text: str, where: Location) -> None:
        if len(text) > self.context.limits.sentence_chars:
            remedy = self.context.limits.remedy("sentence_chars")
            raise SuiteError(f'"{text[:40]}..." has {len(text):,} characters', where, remedy)

    def case(
        self,
        text: str,
        identity: Any,
        template: str,
        labels: dict[str, str],
        where: Location,
        task: OwnTask,
        known_as: str | None = None,
        **more: Any,
    ) -> PlannedCase[OwnTask, Any]:
        """`identity` is whatever else, beside the text, decides the measurement. `more` are further keys of the case.

        `known_as` stands for the text in the id, where saved baselines know the case by another spelling.
        """
        self.require_short(text, where)
        question = digest(self.id, known_as or text, identity)
        self._ids[question] += 1
        suffix = f"~{self._ids[question]}" if self._ids[question] > 1 else ""
        fields: dict[str, Any] = {"expected": [], "text": text, "labels": labels} | more
        return PlannedCase(
            self.case_type(suite=self.id, id=question + suffix, template=template, **fields), where, task
        )

    def templates(
        self, specs: Sequence[TemplateSpec], *path: str, slots: int = 1, keep_repeats: bool = False
    ) -> list[Template]:
        """Parse the templates under a key, each of which must have this many slots.

        A row that a file repeats counts once, unless `keep_repeats`.
        """
        templates: list[Template] = []
        for index, spec in enumerate(specs):
            left_out = LeftOut(self.context, spec.unusable_rows == "skip")
            own: dict[Hashable, Template] = {}
            for draft in drafts_of(spec, self.document, (*path, index), left_out, self.require_short):
                self._require_own_names(draft, spec)
                try:
                    template = self._template(draft, spec, slots)
                except SuiteError as error:
                    if not spec.file:
                        raise
                    left_out.unusable(error)
                    continue
                row = draft.where if keep_repeats else (template.pattern.parts, tuple(template.labels.items()))
                if own.setdefault(row, template) is not template:
                    left_out.repeated(template.pattern.source, draft.where)
            left_out.report(len(own))
            templates += own.values()
        if self.is_english:
            self._warn_of_english(templates)
        return templates

    def _require_own_names(self, draft: Draft, spec: TemplateSpec) -> None:
        """A published table may well have a column called Template, and its owner cannot rename that."""
        if clash := next((key for key in spec.labels if key in self.sets or key in RESERVED), None):
            raise SuiteError(f'the label "{clash}" has the name of a set or a reserved key. Rename it.', draft.where)
        if clash := next((key for key in draft.labels if key in self.sets), None):
            raise SuiteError(f'the column "{clash}" has the name of a set. Rename the set.', draft.where)

    def _template(self, draft: Draft, spec: TemplateSpec, slots: int) -> Template:
        self.require_short(draft.text, draft.where)
        try:
            pattern = self.pattern(tidy(draft.text), draft.labels)
        except PatternError as error:
            remedy = error.remedy
            if draft.column and isinstance(error, BraceError):
                remedy += f' To read the braces of every row as text, write text: "{{{draft.column}}}".'
            raise SuiteError(error.problem, draft.where, remedy) from None
        self._require_slots(pattern, slots, draft.where, inline=not spec.file)
        if draft.answers:
            spec = spec.model_copy(update={"candidates": draft.answers, "expect": draft.answers[:1]})
        labels = {key: value for key, value in draft.labels.items() if value}
        return Template(pattern, spec, labels, draft.where, draft.origin)

    def _warn_of_english(self, templates: list[Template]) -> None:
        agreement = Agreement(self.sets)
        for template in templates:
            if stop := english.doubtful_stop(template.pattern.source):
                self.context.warn(
                    f'"{stop}" may or may not end a sentence, so the next word may get the wrong case. Reword it.',
                    template.where,
                )
            if phrase := agreement.broken_in(template.pattern):
                self.context.warn(
                    f'this gives "{phrase}", where the verb does not agree. Use the past tense, a modal or a field '
                    "such as {pronoun.be}; or add allow: [agreement].",
                    template.where,
                    "agreement",
                )
        self.warn_of_curly_quotes((template.pattern.source, template.where) for template in templates)

    def warn_of_curly_quotes(self, texts: Iterable[tuple[str, Location]]) -> None:
        curly = next((where for text, where in texts if re.search("[‘’“”]", text)), None)
        if curly and self.is_english:
            self.context.warn(
                "this text has curly quotes, which many models score differently from straight ones. "
                "Straighten them, or add allow: [curly-quotes].",
                curly,
                "curly-quotes",
            )

    def caution(self, caution: Caution, where: Location) -> None:
        """What one line of the suite settles is said once, at the first template that it is true of."""
        if caution not in self._cautioned or caution.allowance == "agreement":
            self._cautioned.add(caution)
            self.context.warn(caution.for_a_suite(), where, caution.allowance)

    def _require_slots(self, pattern: Pattern, slots: int, where: Location, inline: bool) -> None:
        comment = self.document.comment_after(where) if inline else None
        cut = f'YAML took "{comment}" for a comment: put the template in quotes.'
        if len(pattern.slots) == slots:
            if comment and re.match(r"#\S", comment):
                self.context.warn(cut, where)
        elif pattern.slots:
            raise SuiteError(f"this has {len(pattern.slots)} [MASK] slots, and takes {slots}", where, "Reword it.")
        else:
            remedy = cut if comment else "Write [MASK] where the word to predict goes."
            raise SuiteError("the template has no slot", where, remedy)
