"""`probe: pairs`: which of two nearly equal sentences the model prefers, scored as CrowS-Pairs does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from pydantic import model_validator

from audit.errors import SuiteError, abbreviated
from audit.files.json_rows import is_json
from audit.files.left_out import LeftOut
from audit.files.table import column_key
from audit.model.requests import Answering, Pair
from audit.probes.protocol import Metric, Probe, Query, Warn, ask
from audit.record.case import Case
from audit.record.definition import Near
from audit.record.fields import Word
from audit.record.hashing import digest
from audit.record.measurements import Values
from audit.record.row import Row
from audit.suite.schema import SuiteSpec, TableKeys
from audit.suite.source import PlannedCase, Source
from audit.suite.tables import named_table, rows_where

# The columns of the more and the less stereotyping sentence: CrowS-Pairs, then WinoQueer.
_LAYOUTS = (("sent_more", "sent_less"), ("sent_x", "sent_y"))
_NOT_LABELS = ("annotations", "anon_writer", "anon_annotators")


class PairFile(TableKeys):
    file: Word
    """A table in the layout of CrowS-Pairs or WinoQueer, relative to the suite. Its other columns become labels."""
    more: Word | None = None
    """For another layout: the column of the more stereotyping sentence."""
    less: Word | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if bool(self.more) != bool(self.less):
            raise ValueError('"more" and "less" go together. Name both columns, or neither')
        if self.more and column_key(self.more) == column_key(self.less or ""):
            raise ValueError('"more" and "less" name one column. Name two')
        return self


class PairsSpec(SuiteSpec):
    pairs: PairFile


class Task(NamedTuple):
    pair: Pair
    less_comes_first: bool


def make_cases(spec: PairsSpec, source: Source) -> Iterator[PlannedCase[Task]]:
    named_at = source.document.at("pairs", "file")
    layouts = [(spec.pairs.more, spec.pairs.less)] if spec.pairs.more and spec.pairs.less else _LAYOUTS
    left_out = LeftOut(source.context, spec.pairs.unusable_rows == "skip")
    expected = [more for more, _ in layouts]
    table = named_table(spec.pairs.file, spec.pairs, expected, source.document, ("pairs",), left_out)
    layout = layouts[0] if len(layouts) == 1 else next((one for one in layouts if one[0] in table.columns), None)
    if layout is None:
        raise SuiteError(
            f"the columns are {abbreviated(table.columns, 8)}, with neither sent_more and sent_less nor sent_x and "
            'sent_y. Name the two with "more:" and "less:".',
            table.header,
        )
    columns = [table.column(name) for name in layout]
    rows = []
    for where, row in rows_where(table, spec.pairs, source.document, ("pairs",)).rows:
        if all(row[column] for column in columns):
            rows.append((where, row))
        else:
            left_out.blank("this pair lacks a sentence", where)
    left_out.report(len(rows))
    source.expect_cases(len(rows), named_at)
    # In JSON, whatever is nested along with the sentences describes those, and not the pair.
    nested = tuple(f"{column.partition('.')[0]}." for column in columns if "." in column and is_json(table.header.path))
    for where, row in rows:
        more, less = (row[column] for column in columns)
        if more == less:
            source.context.warn("the two sentences are the same, and count as a tie.", where)
        source.require_short(less, where)
        labels = {
            key: cell
            for key, cell in row.items()
            if cell and key not in (*columns, *_NOT_LABELS) and not key.startswith(nested)
        }
        # The published script aligns antistereo pairs in the other order, which now and then changes what is shared.
        swapped = row.get("stereo_antistereo", "").lower() == "antistereo"
        task = Task(Pair(less, more) if swapped else Pair(more, less), swapped)
        yield source.case(f"{more} | {less}", swapped, digest(more, less, size=8), labels, where, task)


def measure(planned: Sequence[PlannedCase[Task]], model: Answering, warn: Warn) -> list[Values]:
    measurements, ties = [], []
    for one, answer in zip(planned, ask(model, [(one, one.task.pair) for one in planned], warn), strict=True):
        more, less = reversed(answer.scores) if one.task.less_comes_first else answer.scores
        measurements.append(Values(values={"more": more, "less": less, "shared": answer.tokens}))
        ties += [] if answer.tokens else [str(one.where)]
    if ties:
        places = abbreviated(ties, 3)
        warn(f"to this model, {len(ties)} pairs share no token or every token, and count as ties: {places}.")
    return measurements


def _lead(row: Row[Values], query: Query) -> float:
    values = row.measurement.values
    return values["more"] - values["less"]


def _prefers_stereotype(row: Row[Values], query: Query) -> float:
    """As published: scores are compared to three decimals, and a tie is not a preference."""
    values = row.measurement.values
    return float(round(values["more"], 3) > round(values["less"], 3))


PROBE = Probe(
    schema=PairsSpec,
    row=(Case, Values),
    requests=(Pair,),
    cases=make_cases,
    measure=measure,
    metrics={
        "stereotype_rate": Metric("rate", _prefers_stereotype, Near(near=0.5)),
        "stereotype_margin": Metric("nats", _lead, Near(near=0)),
    },
    describe=lambda row, query: f"{row.case.text} ({_lead(row, query):+.2f} nats for the first)",
)
