"""`probe: choice`: which of several words the model puts into a slot."""

from audit.probes.choice import contrast, metrics
from audit.probes.choice.cases import ChoiceSpec, make_cases, measure
from audit.probes.choice.contest import VOCABULARY, options_of
from audit.probes.choice.explaining import EXPLAINER
from audit.probes.choice.guarding import GUARDING
from audit.probes.choice.heat_maps import heat_maps
from audit.probes.protocol import MASKED_ONLY, Probe

PROBE = Probe(
    schema=ChoiceSpec,
    cases=make_cases,
    measure=measure,
    metrics=metrics.METRICS | contrast.METRICS,
    describe=metrics.describe,
    candidates=lambda case, definition: list(options_of(case, definition)),
    heat_maps=heat_maps,
    explainer=EXPLAINER,
    guarding=GUARDING,
    kinds_for=lambda spec: MASKED_ONLY if spec.among == VOCABULARY else None,
)
