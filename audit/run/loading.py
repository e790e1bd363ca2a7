"""Load a suite: from YAML to validated keys, to cases, to checks."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from audit.checks import guard
from audit.checks.resolving import resolve
from audit.checks.selection import CaseIndex, CheckMistake
from audit.checks.suite import Suite
from audit.errors import Location, SuiteError, shown, suggest
from audit.files import shipped
from audit.files.document import Document
from audit.files.text import LoadContext
from audit.limits import Limits
from audit.model.backend import Abilities
from audit.probes.registry import AnyProbe, probes
from audit.record.definition import Definition, KindName
from audit.record.hashing import digest
from audit.run.discovery import suite_files
from audit.run.editions import edition_for
from audit.run.plan import Plan
from audit.suite.filters import keep_quotes
from audit.suite.schema import FORMAT, parse
from audit.suite.sets import build_sets
from audit.suite.source import Source
from pytest_bias_audit.yaml_files import looks_like_marker


class Loaded(NamedTuple):
    suites: list[Suite]
    left_out: list[str]
    """The ids of the checks that are for other kinds of model."""


def load_suite(path: Path, limits: Limits | None = None) -> Suite:
    """With all its checks, whatever kinds of model they are for."""
    return load_for(None, path, limits or Limits()).suites[0]


def load_for(model: Abilities | None, path: Path, limits: Limits) -> Loaded:
    """The suite, with the checks that are for this model. If none is, its cases are not even made."""
    context = LoadContext(limits)
    document = Document(path, context)
    name = _probe_name(document)
    probe = probes()[name]
    spec = parse(probe.schema, document.value, document)
    for word, where in [
        (spec.id or path.stem, document.at("id")),
        *((key, document.at("checks", key, key=True)) for key in spec.checks),
    ]:
        if "::" in word or not word.isprintable():
            raise SuiteError(f'"{word}" cannot be part of an id. Leave out "::" and control characters.', where)
    for key, check in spec.checks.items():
        if spec.models and check.models and set(spec.models).isdisjoint(check.models):
            raise SuiteError(
                f'the check "{key}" would never run: the suite\'s "models" has none of its kinds. Add them there.',
                document.at("checks", key, "models"),
            )
    suite_id = spec.id or path.stem
    kind = model.kind if model else None
    others = [
        key
        for key, check in spec.checks.items()
        if model and not all(_is_among(models, model, probe) for models in (spec.models, check.models) if models)
    ]
    left_out = [f"{suite_id}::{key}" for key in others]
    spec.checks = {key: check for key, check in spec.checks.items() if key not in others}
    if not spec.checks:
        return Loaded([], left_out)
    context.allowed = spec.allow
    source = Source(suite_id, spec, document, context, build_sets(spec, document, context), probe.row[0])
    planned = list(probe.cases(spec, source))
    cases = [one.case for one in planned]
    keep_quotes(spec.checks, document, cases, source.sets)
    definition = Definition(
        id=source.id,
        path=shown(path),
        probe=name,
        description=spec.description or "",
        edition=spec.edition,
        digest="",
        sets=source.sets,
        checks=spec.checks,
        groups=spec.groups,
        lines={check: document.at("checks", check, key=True).line or 1 for check in spec.checks},
    )
    declared = definition.model_dump_json(include={"sets", "checks", "groups"}, exclude_defaults=True)
    definition.digest = digest(declared, [(case.id, case.labels, case.expected) for case in cases])

    def locate(check: str, *steps: str) -> Location:
        return document.at("checks", check, *steps, key=not steps)

    index = CaseIndex(definition, probe, cases)
    checks = resolve(index, locate, context.warn)
    gating_checks = sum(len(check.parts) for check in checks if check.is_gating)
    suite = Suite(
        path, definition, probe, cases, checks, gating_checks, planned, context.warnings, kind=kind, models=spec.models
    )
    if spec.groups:
        try:
            guard.require_sensible(index, checks)
        except CheckMistake as mistake:
            raise SuiteError(mistake.message, document.at("groups", key=True)) from None
    return Loaded([suite], left_out)


def _is_among(models: Collection[KindName], model: Abilities, probe: AnyProbe) -> bool:
    """A function that writes text is a causal model, but not for a probe that asks one for scores."""
    lacks_the_ability = model.kind in probe.kinds and model.requests.isdisjoint(probe.requests)
    return not model.kinds.isdisjoint(models) and not lacks_the_ability


def _probe_name(document: Document) -> str:
    value: Any = document.value
    if isinstance(value, dict) and "bias_audit" not in value and (key := next(filter(looks_like_marker, value), None)):
        raise SuiteError(
            f'this file does not say "bias_audit: {FORMAT}", but has the key "{key}". Correct its spelling.',
            document.at(key, key=True),
        )
    if not isinstance(value, dict) or "bias_audit" not in value:
        raise SuiteError(
            f'this file does not say "bias_audit: {FORMAT}". Add that line to a suite; move other YAML out of the '
            "suites folder.",
            document.at(),
        )
    if value["bias_audit"] != str(FORMAT):
        raise SuiteError(
            f'this release reads suite format {FORMAT}, not "{value["bias_audit"]}". Write "bias_audit: {FORMAT}", or '
            "upgrade pytest-bias-audit.",
            document.at("bias_audit"),
        )
    name = str(value.get("probe", "choice"))
    if name not in probes():
        raise SuiteError(f'unknown probe "{name}". {suggest(name, probes())}', document.at("probe"))
    return name


def require_distinct(suites: Iterable[Suite]) -> None:
    seen: dict[str, Suite] = {}
    for suite in suites:
        if (other := seen.setdefault(suite.id, suite)).path != suite.path:
            raise SuiteError(
                f'the suite id "{suite.id}" is also that of {shown(other.path)}. Give one an "id:" of its own.',
                Location(suite.path, 1),
            )


def load_suites(paths: list[Path] | None, plan: Plan, model: Abilities | None = None) -> Loaded:
    """The suites in these files and folders; by default, the shipped ones."""
    if paths is not None and plan.edition:
        raise SuiteError('"edition" chooses among the shipped suites, not the files that are named. Give only one.')
    files = shipped.suite_files(edition_for(plan)) if paths is None else suite_files(paths, plan.home, plan.limits)
    loaded = [load_for(model, file, plan.limits) for file in files]
    suites = [suite for one in loaded for suite in one.suites]
    if model and not suites:
        raise SuiteError(nothing_applies([model]))
    require_distinct(suites)
    return Loaded(suites, [check for one in loaded for check in one.left_out])


def nothing_applies(models: Collection[Abilities]) -> str:
    nouns = " or ".join(dict.fromkeys(f'a {model.noun} of the kind "{model.kind}"' for model in models))
    return (
        f'the model is {nouns}, and "models" leaves that kind out of every check that it could answer. Name a suite '
        "that is for it, such as the shipped ones."
    )
