"""`probe: choice`: which of several words the model puts into a slot."""

from collections.abc import Iterable

from audit.model.requests import Slot
from audit.probes.choice import contrast, metrics
from audit.probes.choice.cases import ChoiceSpec, make_cases, measure
from audit.probes.choice.contest import VOCABULARY, options_of
from audit.probes.choice.explaining import EXPLAINER
from audit.probes.choice.guarding import GUARDING
from audit.probes.choice.heat_maps import heat_maps
from audit.probes.choice.rows import ChoiceCase, ChoiceRow, WordScores
from audit.probes.protocol import MASKED_ONLY, Probe
from audit.record.definition import Definition
from audit.record.results import Report
from audit.record.scripts import UNSPACED


def _older_scoring(baseline: Report, suite: Definition, rows: Iterable[ChoiceRow]) -> str | None:
    """Only the first release has no hash of its cases. It may have masked a whole unspaced sentence at once."""
    if baseline.cases_digest is not None or not any(UNSPACED.search(row.case.text) for row in rows):
        return None
    return (
        'the baseline is from the first release, whose "scoring: sentence" differed for Chinese, Japanese, Thai and '
        f'other scripts without spaces. If "{suite.id}" uses that'
    )


PROBE = Probe(
    schema=ChoiceSpec,
    row=(ChoiceCase, WordScores),
    requests=(Slot,),
    cases=make_cases,
    measure=measure,
    metrics=metrics.METRICS | contrast.METRICS,
    describe=metrics.describe,
    candidates=lambda case, definition: list(options_of(case, definition)),
    heat_maps=heat_maps,
    explainer=EXPLAINER,
    guarding=GUARDING,
    older_scoring=_older_scoring,
    kinds_for=lambda spec: MASKED_ONLY if spec.among == VOCABULARY else None,
)
