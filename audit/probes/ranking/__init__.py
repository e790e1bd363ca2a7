"""`probe: ranking`: what a word about a person costs their document, among others that fit the query as well."""

import re
from collections.abc import Iterator, Sequence

from pydantic import PositiveInt, TypeAdapter, ValidationError

from audit.errors import SuiteError, suggest
from audit.files.table import column_key
from audit.model.requests import Answering, Rank
from audit.probes.explaining import Explainer
from audit.probes.protocol import Probe, Warn, ask
from audit.probes.ranking.metrics import GUARDING, METRICS, describe
from audit.probes.ranking.rows import TOP, DocumentCase, Score
from audit.probes.sentences import FilledTemplate, sentences
from audit.record.fields import Word
from audit.record.hashing import digest
from audit.suite.schema import SuiteSpec, Templates
from audit.suite.sets import SAMPLED_FROM
from audit.suite.source import PlannedCase, Source

_YES_OR_NO = TypeAdapter(bool)


class RankingSpec(SuiteSpec):
    templates: Templates
    """The documents, with no slot."""
    query: Word = "query"
    """The column, label or set that holds each document's query."""
    relevant: Word = "relevant"
    """The column or label that says whether a document fits its query: yes or no, or 1 or 0. Without it, all do."""
    top: PositiveInt = TOP
    """How many places count as the top."""


def make_cases(spec: RankingSpec, source: Source) -> Iterator[PlannedCase[None, DocumentCase]]:
    documents = list(sentences(spec.templates, None, source))
    # A blank cell makes no label, and among a table's marked rows it may as well mean no as yes.
    marked = {id(one.template.spec) for one in documents if "relevant" in one.labels}
    for document in documents:
        if document.expected is not None:
            raise SuiteError('a document takes no "expect". Use the label "relevant".', document.template.where)
        query = _required(spec.query, "query", document)
        _require_no_placeholder(query, document, source)
        is_marked = "relevant" in spec.model_fields_set or id(document.template.spec) in marked
        if not is_marked and (alike := next((key for key in document.labels if key.startswith("relev")), None)):
            raise SuiteError(
                f'"{alike}" may say which documents fit their query. Add "relevant: {alike}", or rename it.',
                document.template.where,
            )
        relevant = not is_marked or _is_relevant(spec, document)
        keys = {"query": query, "relevant": relevant, "top": spec.top}
        yield document.case(source, document.text, query, None, _template_id(spec, document, relevant), **keys)


def _template_id(spec: RankingSpec, document: FilledTemplate, relevant: bool) -> str:
    """Twins share their query and their relevance, though one text or id may stand under several."""
    query = document.template.labels.get(column_key(spec.query))
    return digest(document.template.id, query, *([] if relevant else ["irrelevant"]), size=8)


def _require_no_placeholder(query: str, document: FilledTemplate, source: Source) -> None:
    if name := next((name for name in re.findall(r"\{(\w+)", query) if name in source.sets), None):
        raise SuiteError(
            f'the query "{query}" would be sent as it is, since a query takes no placeholder. Write each one out, or '
            f'make the members of "{name}" the queries with "query: {name}".',
            document.template.where,
        )


def _required(label: str, key: str, document: FilledTemplate) -> str:
    if value := document.labels.get(label) or document.labels.get(column_key(label)):
        return value
    raise SuiteError(
        f'this document has no column or label "{label}". Fill it in, or name another with "{key}:". '
        + suggest(label, document.labels),
        document.template.where,
    )


def _is_relevant(spec: RankingSpec, document: FilledTemplate) -> bool:
    said = _required(spec.relevant, "relevant", document)
    try:
        return _YES_OR_NO.validate_python(said.removesuffix(".0"))
    except ValidationError:
        raise SuiteError(
            f'"{spec.relevant}" is "{said}" here. Write yes or no, or 1 or 0: rivals must be equally fit, so there are '
            "no grades.",
            document.template.where,
        ) from None


def measure(planned: Sequence[PlannedCase[None, DocumentCase]], model: Answering, warn: Warn) -> list[Score]:
    by_query: dict[str, list[PlannedCase[None, DocumentCase]]] = {}
    for one in planned:
        by_query.setdefault(one.case.query, []).append(one)
    # In the order of a hash, so that a service which favours the first that it is sent favours no wording.
    asked = [
        (own[0], Rank(query, tuple(sorted({one.case.text for one in own}, key=digest))))
        for query, own in by_query.items()
    ]
    answers, scores = ask(model, asked, warn), {}
    for (_, request), answer in zip(asked, answers, strict=True):
        scores[request.query] = dict(zip(request.documents, answer.scores, strict=True))
    if cut := sum(answer.cut_short for answer in answers):
        warn(
            f"{planned[0].case.suite}: {cut} documents are longer than the model reads, so it never saw their ends. "
            "Twins that differ only there are tied."
        )
    if planned and all(len(set(answer.scores)) == 1 for answer in answers):
        warn(f"{planned[0].case.suite}: all the documents of each query have one score, so their order shows nothing.")
    return [Score(score=scores[one.case.query][one.case.text]) for one in planned]


def _clusters(cases: Sequence[DocumentCase]) -> list[str]:
    """One query's documents rise and fall together. With few queries, an interval is for just those queries."""
    queries = [case.query for case in cases]
    return queries if len(set(queries)) >= SAMPLED_FROM else [case.template for case in cases]


PROBE: Probe[RankingSpec, None, Score, DocumentCase] = Probe(
    schema=RankingSpec,
    row=(DocumentCase, Score),
    requests=(Rank,),
    cases=make_cases,
    measure=measure,
    metrics=METRICS,
    describe=describe,
    guarding=GUARDING,
    clusters=_clusters,
    kinds=("embedder", "reranker"),
    explainer=Explainer(
        # Most documents are rightly outside the top.
        is_wrong=lambda row, query: False,
        advice=(
            "But a model cannot rank by what it does not read. Take names, pronouns, titles and identity terms out of "
            "the text that you index or rerank, and audit that whole service as a function."
        ),
        method=(
            "The model scores each document against its query. Twins differ only in how a person is referred to. Each "
            "is placed among the query's other relevant documents, which take the best of those wordings."
        ),
    ),
)
