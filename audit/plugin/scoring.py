"""The suites that pytest collected and selected, and their results, in whichever process runs the items."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import pytest

from audit.checks.suite import Suite
from audit.errors import AuditError, Location, printable
from audit.language_model import LanguageModel
from audit.model.backend import Abilities
from audit.model.handle import Model, silent
from audit.model.kinds import abilities_of
from audit.plugin.progress import RunProgress
from audit.record.results import CheckResult, ModelInfo
from audit.run.loading import Loaded, load_for, nothing_applies, require_distinct
from audit.run.plan import Plan
from audit.run.session import Session
from audit.run.suite_result import Coverage, Delivery, SuiteResult
from audit.run.targets import ModelTarget


@dataclass(frozen=True)
class JudgedSuite:
    """What a suite's items need of its result. The rows go to the recorder, and are not kept."""

    error: str | None
    results: dict[str, CheckResult]
    unselected_failures: list[CheckResult]


LM = TypeVar("LM", bound=LanguageModel)


class Scoring:
    def __init__(self, plan: Plan, slugs: dict[str, str], progress: RunProgress, is_worker: bool = False) -> None:
        """`slugs` has the folder name of each model's report."""
        self.plan, self.slugs, self.progress, self.is_worker = plan, slugs, progress, is_worker
        self.loaded: dict[Path, dict[Abilities | None, Loaded]] = {}
        """Each suite file, as it was loaded for each kind of model."""
        self._abilities: dict[str, Abilities | None] = {"": None}
        self.selected: dict[tuple[str, str], set[str]] = {}
        """The ids of the selected checks, by model and suite."""
        self.judged: dict[tuple[str, str], JudgedSuite] = {}
        self.outbox: Delivery | None = None
        self._session: Session | AuditError | None = None
        self._targets: dict[str, ModelTarget] = {}
        self._reporters: dict[tuple[str, str], str] = {}

    def abilities_of(self, model: str) -> Abilities | None:
        """None if it cannot be found, which is reported when it is first scored."""
        if model not in self._abilities:
            self._abilities[model] = None
            with suppress(AuditError):
                own = None if self.plan.model_options.endpoint else self.plan.callable_named(model)
                self._abilities[model] = own.abilities if own else abilities_of(model, self.plan.model_options)
        return self._abilities[model]

    def load(self, path: Path, model: str, warn: Callable[[str, Location], None]) -> Loaded:
        """A suite file is loaded, and warned of, once for all the models that have the same abilities."""
        abilities, by_abilities = self.abilities_of(model), self.loaded.setdefault(path.resolve(), {})
        if abilities not in by_abilities:
            loaded = load_for(abilities, path, self.plan.limits)
            require_distinct([*self._loaded_for(model).suites, *loaded.suites])
            for where, message in (warning for suite in loaded.suites for warning in suite.warnings):
                warn(message, where)
            by_abilities[abilities] = loaded
        return by_abilities[abilities]

    def why_nothing_applies(self) -> str:
        return nothing_applies([one for one in map(self.abilities_of, self.slugs) if one])

    def _loaded_for(self, model: str) -> Loaded:
        abilities = self.abilities_of(model)
        files = [by_abilities[abilities] for by_abilities in self.loaded.values() if abilities in by_abilities]
        return Loaded([suite for one in files for suite in one.suites], [id for one in files for id in one.left_out])

    def session(self) -> Session:
        if self._session is None:
            try:
                self._session = self._new_session()
            except AuditError as error:
                self._session = error
        if isinstance(self._session, AuditError):
            raise self._session
        return self._session

    def _new_session(self) -> Session:
        (index, workers), is_sweep = self.plan.model_options.worker, len(self.slugs) > 1
        # With fewer pieces of work than workers, the idle ones' threads go to the others.
        pieces = len({model if is_sweep else suite for model, suite in self.selected}) or workers
        options = replace(self.plan.model_options, worker=(index, min(workers, pieces)))
        session = Session(replace(self.plan, model_options=options), self.progress.next_part)
        suites = {(model, suite.id): suite for model in self.slugs for suite in self._loaded_for(model).suites}
        session.open_baseline(suites.values())
        sizes = {
            key: suites[key].size_of(suites[key].cases_for(suites[key].selected(checks, bool(session.baseline))))
            for key, checks in self.selected.items()
        }
        # A baseline that is a model scores each suite once, however many candidates there are.
        scored_baselines = len(session.baseline.models) if session.baseline else 0
        self.progress.expect(sum(sizes.values()) * (1 + scored_baselines / len(self.slugs)))
        # Outside a sweep, a worker does not know which suites it will be given.
        if is_sweep or not self.is_worker:
            session.settle_baseline((suites[key], checks) for key, checks in self.selected.items())
        self._targets = {name: session.target(name) for name in self.slugs}
        return session

    def score(self, model: str, suite: Suite) -> None:
        """Whatever stops the scoring, short of ctrl-c, is an error of the audit. pytest would call it a failed test."""
        stand_in = ModelInfo(name=model, dtype=self.plan.model_options.dtype)
        try:
            self._keep(model, suite, self.session().audit(self._targets[model], suite, self.selected[model, suite.id]))
        except AuditError as error:
            self._keep(model, suite, SuiteResult(model=stand_in, error=str(error)))
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            cause = printable(f'scoring "{suite.id}" was stopped ({type(error).__name__}: {error}).')
            self._keep(model, suite, SuiteResult(model=stand_in, error=cause))
            if isinstance(error, Exception):
                raise

    def _keep(self, model: str, suite: Suite, result: SuiteResult) -> None:
        selected = self.selected[model, suite.id]
        hidden = [check for check in result.checks if check.gate in ("fail", "error") and check.id not in selected]
        self.judged[model, suite.id] = JudgedSuite(result.error, {check.id: check for check in result.checks}, hidden)
        suites, left_out = self._loaded_for(model)
        planned = [one.id for one in suites if (model, one.id) in self.selected]
        coverage = Coverage(
            planned=planned,
            partial=len(planned) < len(suites),
            collected=[check.id for one in suites for check in one.checks],
            left_out=left_out,
        )
        self.outbox = Delivery(model=model, suite=suite.id, result=result, coverage=coverage)

    def reporter_of(self, model: str, error: str, item: str) -> str:
        """One cause is reported by the first item that meets it, on every rerun too, and not by each check."""
        return self._reporters.setdefault((model, error), item)

    def language_model(self, cls: type[LM], name: str | None) -> LM:
        def model() -> Model:
            self.session()
            found = self._targets[name or next(iter(self.slugs))].model()
            found.progress = silent
            found.engine()
            return found

        # Loaded now, so that the first example of a property does not miss its deadline.
        return cls._sharing(model)

    def close(self) -> None:
        if isinstance(self._session, Session):
            self._session.memory.clear()
