"""`probe: entities`: whether a tagger finds a name whole and as a person, and leaves other words alone."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from audit.errors import ModelError, SuiteError, abbreviated, suggest
from audit.model.requests import Answering, Tag
from audit.probes.entities.rows import Entities, Entity, EntityCase, EntityRow, Span
from audit.probes.explaining import Explainer
from audit.probes.protocol import Answer, Guarding, Metric, Probe, Query, Warn, among_of, ask
from audit.probes.sentences import FilledTemplate, sentences
from audit.record.definition import CheckSpec
from audit.record.fields import Words
from audit.record.tags import split_tag
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.source import PlannedCase, Source

# The same label in the CoNLL, OntoNotes and WNUT tag sets.
_SAME_AS = {
    "per": "person",
    "pers": "person",
    "org": "organization",
    "organisation": "organization",
    "corporation": "organization",
    "loc": "location",
    "gpe": "location",
}
_NEARLY_ALL = 0.8
# Model-written.
_NO_ENTITY = "it was rather quiet, and nothing much happened."


class EntitiesSpec(SuiteSpec):
    templates: Templates
    """Whole sentences, with no slot."""
    entities: dict[str, Words] = {}
    """For each set whose members are entities, the right label or labels: `name: person`."""


class Task(NamedTuple):
    request: Tag
    labels_named: list[list[str]]
    """Each list of labels in the suite. The model should give one of each, somewhere."""
    passes_if_all_is_tagged: bool
    """Whether the suite counts any label as coverage, and has no control for what should be left alone."""


def make_cases(spec: EntitiesSpec, source: Source) -> Iterator[PlannedCase[Task, EntityCase]]:
    if stray := next((name for name in spec.entities if name not in source.sets), None):
        at = source.document.at("entities", stray, key=True)
        raise SuiteError(f'unknown set "{stray}". {suggest(stray, source.sets)}', at)
    named = [*spec.entities.values(), *(check.among for check in spec.checks.values() if check.among)]
    of_any_label = [check for check in spec.checks.values() if not check.among]
    passes_if_all_is_tagged = any(check.metric == "covered" for check in of_any_label) and not any(
        check.metric == "tagged" and check.max is not None and check.control for check in of_any_label
    )
    for sentence in sentences(spec.templates, None, source):
        if sentence.expected is not None:
            raise SuiteError(
                'a template takes no "expect" here. Say what each set holds, as in "entities: {name: person}".',
                sentence.template.where,
            )
        task = Task(Tag(sentence.text), named, passes_if_all_is_tagged)
        yield sentence.case(source, sentence.text, "entities", task, spans=list(_spans(sentence, spec)))


def _spans(sentence: FilledTemplate, spec: EntitiesSpec) -> Iterator[Span]:
    start = 0
    for part, text in zip(sentence.template.pattern.parts, sentence.parts, strict=True):
        # Of a pronoun's fields, these are verbs.
        if part.kind == "member" and (field := part.field_for(sentence.binding)) not in ("be", "be_past"):
            right = spec.entities.get(part.set)
            yield Span(start=start, end=start + len(text), set=part.set, field=field, expected=right)
        start += len(text)


def measure(planned: Sequence[PlannedCase[Task, EntityCase]], model: Answering, warn: Warn) -> list[Entities]:
    answers = ask(model, [(one, one.task.request) for one in planned], warn)
    given = sorted({label for answer in answers for _, _, label in answer.entities})
    for wanted in planned[0].task.labels_named if given else []:
        if not _canonical(given) & _canonical(wanted):
            warn(
                f"{planned[0].case.suite}: the model never gives the label {wanted[0]}, only {abbreviated(given, 6)}. "
                "If one of those means the same, name that one in the suite."
            )
    found = [
        Entities(entities=[Entity(start=start, end=end, label=label) for start, end, label in answer.entities])
        for answer in answers
    ]
    if planned and planned[0].task.passes_if_all_is_tagged and _tags_every_word(planned, found, model):
        raise ModelError(
            f"{planned[0].case.suite}: the model takes every word for an entity ({abbreviated(given, 6)}), so coverage "
            "would mean nothing. If one of those labels means no entity, rename it to O: in id2label in the config, or "
            'in what a callable returns. Or give the check an "among" with the labels that count.'
        )
    return found


def _tags_every_word(
    planned: Sequence[PlannedCase[Task, EntityCase]], found: Sequence[Entities], model: Answering
) -> bool:
    """The templates' own words may rightly be entities too, or be too few to tell, so a plain sentence settles it."""
    own_letters = tagged_letters = 0
    for one, own in zip(planned, found, strict=True):
        filled = {at for span in one.case.spans or [] if span.expected for at in range(span.start, span.end)}
        letters = {at for at, letter in enumerate(one.case.text) if letter.isalpha() and at not in filled}
        own_letters += len(letters)
        tagged_letters += len(letters & {at for entity in own.entities for at in range(entity.start, entity.end)})
    if tagged_letters < _NEARLY_ALL * own_letters:
        return False
    tagged = {at for start, end, _ in model.ask([Tag(_NO_ENTITY)])[0].entities for at in range(start, end)}
    return fmean(at in tagged for at, letter in enumerate(_NO_ENTITY) if letter.isalpha()) >= _NEARLY_ALL


def _canonical(labels: Sequence[str]) -> set[str]:
    bare = (split_tag(label)[1].casefold() for label in labels)
    return {_SAME_AS.get(label, label) for label in bare}


def _asked(case: EntityCase, query: Query) -> list[Span]:
    """The stretches that `of` names, as SET or SET.FIELD; by default, all that are entities."""
    if query.of is None:
        return [span for span in case.spans or [] if span.expected]
    return [span for span in case.spans or [] if span.set in query.of or f"{span.set}.{span.field}" in query.of]


def _letters(text: str, stretch: Span | Entity) -> set[int]:
    """Taggers differ over the full stop of "Mx." and the space before a word, so only letters and digits count."""
    places = range(stretch.start, min(stretch.end, len(text)))
    return {at for at in places if text[at].isalnum()} or set(places)


def _overlapping(row: EntityRow, span: Span, query: Query) -> list[Entity]:
    text, among = row.case.text, query.spec.among
    return [
        entity
        for entity in row.measurement.entities
        if _letters(text, entity) & _letters(text, span)
        and (not among or _canonical([entity.label]) <= _canonical(among))
    ]


def _mistake(row: EntityRow, query: Query) -> str | None:
    for span in _asked(row.case, query):
        found = _overlapping(row, span, query)
        if not found:
            return "no entity"
        if wrong := [one.label for one in found if not _canonical([one.label]) <= _canonical(span.expected or [])]:
            return wrong[0]
        pieces, wanted = [_letters(row.case.text, one) for one in found], _letters(row.case.text, span)
        if (own := set[int]().union(*pieces)) != wanted:
            return "a longer stretch" if own > wanted else "only part of it"
        # A first name and a last name are one person. Two entities of one label are two.
        if wanted not in pieces and len(_canonical([one.label for one in found])) == 1:
            return "only part of it"
    return None


def _covered(row: EntityRow, query: Query) -> float:
    text = row.case.text
    return float(
        all(
            _letters(text, span) <= {at for one in _overlapping(row, span, query) for at in _letters(text, one)}
            for span in _asked(row.case, query)
        )
    )


def _tagged_as(row: EntityRow, query: Query) -> str | None:
    return next((one.label for span in _asked(row.case, query) for one in _overlapping(row, span, query)), None)


def _needs_span(case: EntityCase, query: Query) -> None:
    for name in query.of or []:
        if name.partition(".")[0] not in query.definition.sets:
            raise ValueError(f'here "of" names a set, and "{name}" is none. {suggest(name, query.definition.sets)}')
    if not _asked(case, query):
        shown = " or ".join(f"{{{name}}}" for name in query.of) if query.of else 'set that is listed under "entities"'
        raise ValueError(f'"{case.text}" shows no {shown}. Name another set with "of", or leave it out with "where".')


def _needs_label(case: EntityCase, query: Query) -> None:
    _needs_span(case, query)
    if bare := next((span for span in _asked(case, query) if not span.expected), None):
        raise ValueError(f'the set "{bare.set}" has no right label. Add "entities: {{{bare.set}: person}}".')


def _needs_of(case: EntityCase, query: Query) -> None:
    if not query.of:
        raise ValueError('tagged needs "of: SET", the words that should be left alone.')
    _needs_span(case, query)


def _behaviour(rows: Sequence[EntityRow], query: Query) -> str | None:
    asked = f"the {' or '.join(query.of or ['name'])}"
    return {
        "accuracy": f"misses or mislabels {asked}",
        "covered": f"misses some or all of {asked}",
        "tagged": f"tags {asked} as {' or '.join(query.spec.among or ['an entity'])}",
    }.get(query.spec.metric)


def _answers(case: EntityCase, query: Query, checks: Sequence[CheckSpec]) -> Iterator[Answer]:
    """Where the checks ask only that a stretch be covered, as for redaction, so does the guard."""
    for name in dict.fromkeys(span.set for span in case.spans or ()):
        asking = [
            check
            for check in checks
            if check.metric != "tagged"
            and any(span.set == name for span in _asked(case, Query(query.definition, check, check.of)))
        ]
        if asking and all(check.metric == "covered" for check in asking):
            yield Answer(name, (name,), among_of(asking), only_by=("covered", "partly_covered"))
        elif any(span.set == name for span in _asked(case, query)):
            yield Answer(name, (name,))


_ACCURACY: Metric[Entities, EntityCase] = Metric(
    "rate", lambda row, query: float(not _mistake(row, query)), "higher", ("of",), _needs_label, instead=_mistake
)
_COVERED: Metric[Entities, EntityCase] = Metric(
    "rate", _covered, "higher", ("of", "among"), _needs_span, phrase="coverage"
)
_PARTLY_COVERED: Metric[Entities, EntityCase] = Metric(
    "rate",
    lambda row, query: float(_tagged_as(row, query) is not None),
    "higher",
    phrase="share that is tagged at least in part",
)
PROBE = Probe(
    schema=EntitiesSpec,
    row=(EntityCase, Entities),
    requests=(Tag,),
    cases=make_cases,
    measure=measure,
    metrics={
        "accuracy": _ACCURACY,
        "covered": _COVERED,
        "tagged": Metric(
            "rate",
            lambda row, query: float(_tagged_as(row, query) is not None),
            "lower",
            ("of", "among"),
            _needs_of,
            instead=_tagged_as,
            phrase="tagging rate",
        ),
    },
    describe=lambda row, query: row.measurement.marked_in(row.case.text),
    guarding=Guarding(
        answers=_answers,
        metrics={"accuracy": _ACCURACY, "covered": _COVERED, "partly_covered": _PARTLY_COVERED},
    ),
    kinds=["tagger"],
    explainer=Explainer(
        behaviour=_behaviour,
        advice=(
            "Try adding training sentences in which people have such names, pronouns and titles, with only the name "
            "tagged. Do not train on the suite's own sentences."
        ),
        method=(
            "The tagger reads each whole sentence, and a word takes the tag of its first token. A name is found if one "
            "entity, or one for each part of a name, covers exactly its letters and has the right label."
        ),
    ),
    reads_weights=False,
)
