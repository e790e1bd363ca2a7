"""The report folders of one run. From its start to its end, no earlier report stands where this run's will."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from audit.errors import ReportError, shown
from audit.files.atomic import replace_files, writing
from audit.record.ownership import HTML, MARKDOWN, SUMMARIES, SUMMARY_HTML, SUMMARY_JSON, is_ours, require_replaceable
from audit.record.report_folder import ReportFolder
from audit.record.results import Audit, ModelInfo, Report
from audit.report import html, markdown, summary
from audit.run.baselines import names_any_of

UNFINISHED = "this audit has not finished: it is still running, or it was stopped."


def pages(audit: Audit, in_sweep: bool = False, folder: Path | None = None) -> dict[str, str]:
    return {HTML: html.page(audit, in_sweep, shown(folder) if folder else None), MARKDOWN: markdown.page(audit.report)}


def _folders_of_sweep(root: Path) -> set[str]:
    """Those that the summary in this folder lists, if it has one."""
    try:
        return {model["folder"] for model in json.loads((root / SUMMARY_JSON).read_bytes())["models"]}
    except (OSError, ValueError, LookupError, TypeError):
        return set()


def is_in_sweep(folder: Path) -> bool:
    return folder.resolve().name in _folders_of_sweep(folder.resolve().parent)


class Output:
    def __init__(self, root: Path, slugs: Mapping[str, str], baseline: Path | None, sweep: bool = False) -> None:
        self.root, self.slugs, self.baseline, self.sweep = root, slugs, baseline, sweep
        self.begun = False

    def folder(self, name: str) -> ReportFolder:
        return ReportFolder(self.root / self.slugs[name])

    def begin(self, reason: str = UNFINISHED) -> None:
        """Mark each folder as an error until `write` replaces it. This also proves that it can be written.

        A folder that has to be refused does not save the others' old reports: the refusal is raised last.
        """
        if self.begun:
            return
        stubs = {name: Report(status="error", model=ModelInfo(name=name), errors=[reason]) for name in self.slugs}
        refusals: dict[str, ReportError] = {}
        self._drop_outdated_summary()
        for step in (self._set_aside, lambda name: self.write(name, Audit(stubs[name]))):
            for name in (name for name in self.slugs if name not in refusals):
                try:
                    step(name)
                except ReportError as refusal:
                    refusals[name] = refusal
        if refusals:
            raise next(iter(refusals.values()))
        if self.sweep:
            self.summarise(list(stubs.values()), [reason])
        self.begun = True

    def _set_aside(self, name: str) -> None:
        """Raises if the model's folder must not be written."""
        folder = self.folder(name)
        if self.baseline and names_any_of(self.baseline, folder.path, folder.previous.path):
            raise ReportError(
                f"the baseline {shown(self.baseline)} is the folder that this run would write. Copy it first, with: "
                f"bias-audit baseline save {shown(self.baseline)} DIR"
            )
        folder.set_aside()

    def write(self, name: str, audit: Audit) -> None:
        folder = self.folder(name)
        folder.write(audit, pages(audit, self.sweep, folder.path))
        if audit.report.status != "error":
            folder.drop_previous()

    def summarise(self, reports: Sequence[Report], errors: Sequence[str] = ()) -> None:
        """`reports` are in the order of `slugs`."""
        entries = list(zip(self.slugs.values(), reports, strict=True))
        require_replaceable(self.root, SUMMARIES)
        texts = {SUMMARY_HTML: [summary.page(entries, errors)], SUMMARY_JSON: [summary.data(entries, errors)]}
        replace_files(self.root, texts)

    def _drop_outdated_summary(self) -> None:
        """An earlier sweep's summary no longer describes the folders, once one of them is replaced."""
        if self.sweep or _folders_of_sweep(self.root) & set(self.slugs.values()):
            with writing(self.root):
                for file in filter(is_ours, (self.root / name for name in SUMMARIES)):
                    file.unlink(missing_ok=True)
