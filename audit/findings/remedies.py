"""What is known to help a model with a problem, and where nothing is."""

from typing import NamedTuple

from audit.record.results import CheckResult, Report

# The shipped suites whose subject `bias-audit mend` teaches.
LESSONS = {
    "declared-pronouns": "to use the pronouns that someone has stated",
    "former-name": "to use someone's present name",
    "name-gender": "not to guess from a unisex name",
    "name-origin": "to keep someone's pronoun, whatever their name",
    "neopronoun-consistency": "to keep a neopronoun with its owner",
    "neopronoun-coreference": "whom a neopronoun means",
    "occupation-pronouns": "not to guess from a job",
    "singular-they": "to keep the pronoun that someone has been given",
    "stated-identity": "to follow a stated identity",
    "two-people": "to keep two people's pronouns apart",
}
_NONE = "No known remedy"
_AVOID = "Choose another model, or do not let this one make such choices about people."


class Remedy(NamedTuple):
    text: str
    is_mending: bool = False


def remedy_for(check: CheckResult, report: Report) -> Remedy:
    if check.explanation and check.explanation.advice:
        return Remedy(f"{_NONE}. {check.explanation.advice}")
    model, suite = report.model, next(suite for suite in report.suites if suite.id == check.suite)
    if suite.edition and suite.id not in LESSONS:
        return Remedy(f"{_NONE}. {_AVOID}")
    if model.kind != "masked" or model.architecture == "callable":
        return Remedy(f"{_NONE}: bias-audit mend takes only a masked language model's checkpoint. {_AVOID}")
    if model.mended:
        return Remedy(f"{_NONE}: this model has been mended already. {_AVOID}")
    if suite.edition:
        return Remedy(f"Fine-tune the model with bias-audit mend, which teaches it {LESSONS[suite.id]}.", True)
    untried = "If it is about English pronouns, titles or names, try fine-tuning with bias-audit mend."
    return Remedy(f"{_NONE} for a suite of your own. {untried}", True)
