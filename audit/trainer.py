"""Audit a model each time that transformers' Trainer saves it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from transformers import ProcessorMixin, TrainerCallback

from audit.api import run_audit, suite_paths
from audit.errors import AuditError
from audit.model import kinds
from audit.model.loading import borrowed
from audit.record.definition import are_comparable
from audit.record.results import Report
from audit.run.loading import load_suites
from audit.run.plan import PathLike, Plan
from audit.run.session import Session


class AuditCallback(TrainerCallback):  # type: ignore[misc]
    """Logs each check as `audit/SUITE::CHECK`, and keeps each step's report in `reports`.

    With `trainer`, the values also reach its loggers (TensorBoard and others); without, only `state.log_history`.
    Other keywords go to `run_audit`. An audit that cannot be done raises, after the checkpoint is safely saved.
    """

    def __init__(
        self,
        suites: PathLike | Iterable[PathLike] | None = None,
        *,
        trainer: Any | None = None,
        tokenizer: Any | None = None,
        report_dir: PathLike | None = None,
        **options: Any,
    ) -> None:
        self.suites, self.trainer, self.tokenizer = suite_paths(suites), trainer, tokenizer
        self.report_dir, self.options = report_dir, options
        self.reports: dict[int, Report] = {}
        self._rehearse()

    def _rehearse(self) -> None:
        """A mistake in a suite or an option should show now, not hours into training."""
        session = Session(Plan.from_keywords(**self.options))
        suites = load_suites(self.suites, session.plan).suites
        session.open_baseline(suites)
        self._baseline_kind = session.baseline.info.model.kind if session.baseline else None
        if session.baseline and not session.baseline.models:
            model = session.baseline.info.model
            suites = load_suites(
                self.suites, session.plan, kinds.usual_abilities(model.kind, "chat" in model.kinds)
            ).suites
            session.settle_baseline((suite, None) for suite in suites)

    def on_train_begin(self, args: Any, state: Any, control: Any, **objects: Any) -> None:
        """So should a model that these suites or this baseline are not for."""
        description = borrowed.describe(objects["model"], tokenizer := self._tokenizer(objects))
        abilities = kinds.of_network(description).abilities(description)
        kind = abilities.kind
        borrowed.require_usable(description.classes[0], objects["model"], tokenizer)
        for suite in load_suites(self.suites, Plan.from_keywords(**self.options), abilities).suites:
            suite.require_answerable_by(abilities)
        if self._baseline_kind and not are_comparable(self._baseline_kind, kind):
            raise AuditError(
                f'the baseline is of the kind "{self._baseline_kind}", and the model of the kind "{kind}". '
                "Compare the model with one of its own kind."
            )

    def _tokenizer(self, objects: dict[str, Any]) -> Any:
        collator = getattr(objects.get("train_dataloader"), "collate_fn", None)
        collator = getattr(collator, "data_collator", collator)
        for found in (self.tokenizer, objects.get("processing_class"), getattr(collator, "tokenizer", None)):
            tokenizer = getattr(found, "tokenizer", None) if isinstance(found, ProcessorMixin) else found
            if tokenizer is not None:
                return tokenizer
        raise AuditError(
            "the audit needs the tokenizer. Give Trainer a processing_class, or AuditCallback a tokenizer."
        )

    def on_save(self, args: Any, state: Any, control: Any, **objects: Any) -> None:
        if not state.is_world_process_zero:
            return
        name = f"checkpoint-{state.global_step}"
        # Training must go on exactly as it would have without the audit.
        with torch.random.fork_rng(devices=[args.device] if args.device.type == "cuda" else []):
            report = run_audit(
                objects["model"],
                self.suites,
                tokenizer=self._tokenizer(objects),
                name=name,
                report_dir=self.report_dir and Path(self.report_dir),
                **self.options,
            )
        self.reports[state.global_step] = report
        values = {f"audit/{check.id}": check.value for check in report.checks}
        failed = {check.id for check in report.checks if check.gate == "fail"}
        failed |= {change.check for change in report.suite_changes if report.fails_on_suite_changes}
        values["audit/failed"] = len(failed)
        if self.trainer is None:
            state.log_history.append(values | {"step": state.global_step})
        else:
            self.trainer.log(values)
