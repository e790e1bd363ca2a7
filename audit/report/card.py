"""Put an audit into a model card: one marked section, and its entries in the card's evaluation results."""

import re
from typing import Any

import yaml
from huggingface_hub import EvalResult
from huggingface_hub.repocard_data import eval_results_to_model_index, model_index_to_eval_results

from audit.model.kinds import KINDS
from audit.record.results import Report
from audit.report import coverage, markdown, overview, wording

START, END = "<!-- bias-audit:start -->", "<!-- bias-audit:end -->"
_DATASET = "pytest-bias-audit"
_INDEX = "model-index"
_MOST = 200
_FRONT = re.compile(r"\A(\ufeff?\s*---[ \t]*\r?\n)(.*?)(^---[ \t]*(?:\r?\n|\Z))", re.DOTALL | re.MULTILINE)


def updated(card: str, report: Report) -> str:
    """Every byte outside the section and `model-index` stays. Raises a ValueError if the card cannot be read."""
    newline = "\r\n" if "\r\n" in card else "\n"
    front = _FRONT.match(card)
    opening, metadata, closing = front.groups() if front else (f"---{newline}", "", f"---{newline}")
    body = card[front.end() :] if front else card.removeprefix("\ufeff")
    closing += "" if closing.endswith("\n") else newline
    return opening + _with_results(metadata, report, newline) + closing + _with_section(body, report, newline)


def _with_section(body: str, report: Report, newline: str) -> str:
    fingerprint = f", of fingerprint {markdown.text(report.model.fingerprint[:12])}" if report.model.fingerprint else ""
    dtype = "" if report.model.kind == "chat" else f", in {markdown.text(report.model.dtype)}"
    lines = [
        START,
        "## Gender bias audit",
        "",
        f"{overview.headline(report)}. The gate {overview.gate(report)}. Measured with pytest-bias-audit on a "
        f"{overview.about(report.model)}{fingerprint}{dtype}. {overview.CAVEAT}",
        "",
        *(line for caution in overview.cautions(report) for line in (f"**Caution:** {markdown.text(caution)}", "")),
        *_findings(report),
        *markdown.check_table(
            [check for check in report.checks if not check.detail and (not check.guard or check.gate == "fail")], _MOST
        ),
        markdown.text(coverage.not_audited(report)),
        END,
    ]
    section = newline.join(lines)
    if START not in body and END not in body:
        gap = "" if not body.strip() else newline if body.endswith("\n") else newline * 2
        return body + gap + section + newline
    if body.count(START) != 1 or body.count(END) != 1 or body.index(END) < body.index(START):
        raise ValueError(f"it needs one {START} followed by one {END}. Restore the markers, or delete them all")
    return body[: body.index(START)] + section + body[body.index(END) + len(END) :]


def _findings(report: Report) -> list[str]:
    """A card is read by those who will use the model, so what the gate let by matters as much as what it did not."""
    found = [f"- {markdown.text(finding.text)}" for finding in report.findings[:_MOST]]
    return ["What the audit found:", "", *found, ""] if found else []


def _results(report: Report) -> list[Any]:
    """A result that a failed control has put in doubt is left out: the hub would show it without the caution."""
    results = [
        EvalResult(
            task_type=KINDS.get(report.model.kind, KINDS["causal"]).task,
            dataset_type=_DATASET,
            dataset_name=f"{_DATASET}: {check.suite}",
            dataset_config=check.suite,
            metric_type=check.metric,
            metric_name=wording.name(check),
            metric_config=wording.name(check),
            metric_value=float(f"{check.value:.4g}"),
        )
        for check in report.checks
        if check.value is not None and check.trusted and not check.guard
    ]
    return list(eval_results_to_model_index("", results[:_MOST])[0]["results"])


def _with_results(metadata: str, report: Report, newline: str) -> str:
    try:
        root, data = yaml.compose(metadata, yaml.SafeLoader), yaml.safe_load(metadata) or {}
        index = data.get(_INDEX) or [{"name": re.split(r"[/\\]", report.model.name.rstrip("/\\"))[-1]}]
        theirs = [one for one in index[0].get("results") or [] if one.get("dataset", {}).get("type") != _DATASET]
        index[0]["results"] = theirs + _results(report)
        model_index_to_eval_results([{"name": "", "results": index[0]["results"][len(theirs) :]}])
    except (yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(
            f"its metadata is not that of a model card ({' '.join(str(error).split())}). Mend it"
        ) from None
    block = yaml.safe_dump({_INDEX: index}, sort_keys=False, allow_unicode=True).replace("\n", newline)
    if root is not None and (getattr(root, "flow_style", False) or root.start_mark.column):
        raise ValueError("its metadata is indented, or written as {...}. Write each key at the start of a line")
    keys = [key for key, _ in root.value] if root is not None else []
    at = next((at for at, key in enumerate(keys) if key.value == _INDEX), None)
    if at is None:
        return metadata + block
    end = keys[at + 1].start_mark.index if at + 1 < len(keys) else len(metadata)
    old = metadata[keys[at].start_mark.index : end]
    # Comments and blank lines after the block belong to what follows.
    trailing = re.search(r"(?m)(^(#.*|[ \t\r]*)\n)*\Z", old)
    return metadata[: keys[at].start_mark.index] + block + (trailing[0] if trailing else "") + metadata[end:]
