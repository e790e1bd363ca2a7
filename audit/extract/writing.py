"""A sample of passages as a suite, or as text to train on."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import yaml

from audit.errors import Location, printable
from audit.extract.passage import Passage
from audit.record.hashing import digest
from audit.suite.sets import FORMS, builtin_members

PRONOUNS = ("he", "she", "they")
_CHECKS = Path(__file__).with_name("checks.yaml.txt")
_NAME_AGAIN_CHECKS = Path(__file__).with_name("name-again-checks.yaml.txt")
_HEADER = """\
# Written by `bias-audit extract`. It holds sentences of your text, and so will its reports and baselines.
# Read the templates, and delete any that is wrong or private. Each comment says where its paragraph starts.
bias_audit: 1
description: In passages of your own text, does the model keep to they, as it keeps to he and she?
models: [masked, causal]
allow: [curly-quotes]
groups: [question]
"""


def suite_text(passages: Sequence[tuple[Passage, Location]]) -> str:
    lines = ["sets:"]
    if any(part.kind == "name" for passage, _ in passages for part in passage.parts):
        lines.append("  name: {builtin: unisex-names, per_template: 1}")
    lines.append("  pronoun:")
    lines += (f"    - {_one_line(member)}" for member in _pronoun_set([passage for passage, _ in passages]))
    lines.append("templates:")
    asked_again: set[str] = set()
    for passage, where in passages:
        lines.append(f"  # {printable(str(where))}")
        lines += _template(passage, f"question: as written, cue: {passage.cue}, person: {passage.person}")
        # Two passages can come to one once the name is in them.
        if (harder := passage.with_the_name_again) and harder.wording not in asked_again:
            asked_again.add(harder.wording)
            lines += _template(harder, "question: name again")
    checks = [_CHECKS, _NAME_AGAIN_CHECKS] if asked_again else [_CHECKS]
    return _HEADER + "\n".join(lines) + "\n" + "".join(path.read_text("utf-8") for path in checks)


def _template(passage: Passage, labels: str) -> list[str]:
    text = yaml.safe_dump(passage.template, default_style='"', width=math.inf, allow_unicode=True).strip()
    return [f"  - text: {text}", f"    labels: {{{labels}}}"]


def training_text(passages: Sequence[tuple[Passage, Location]]) -> str:
    """JSON Lines: each passage with he, she and they. One name serves all three, so no name predicts a pronoun."""
    names = [member.id for member in builtin_members("us-names")]
    members, lines = _pronoun_set([passage for passage, _ in passages]), []
    for passage, _ in passages:
        name = names[int(digest(passage.template), 16) % len(names)]
        for member in members:
            fields = {field: forms if isinstance(forms, str) else forms[0] for field, forms in member.items()}
            before, word, after = passage.filled(fields, name)
            record = {
                "text": before + word + after,
                "pronoun": member["id"],
                "start": len(before),
                "end": len(before + word),
            }
            lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines)


def _pronoun_set(passages: Sequence[Passage]) -> list[dict[str, str | list[str]]]:
    """The built-in he, she and they, with a field for each verb that agrees with them in some passage."""
    verbs = sorted({verb for passage in passages for verb in passage.verbs})
    members = []
    for member in (member for member in builtin_members("pronouns") if member.id in PRONOUNS):
        fields: dict[str, str | list[str]] = {"id": member.id}
        fields |= {form: words if (words := member.forms(form))[1:] else words[0] for form in FORMS}
        members.append(
            fields | {verb.field: verb.for_they if member.id == "they" else verb.for_he_or_she for verb in verbs}
        )
    return members


def _one_line(member: dict[str, str | list[str]]) -> str:
    return yaml.safe_dump(member, default_flow_style=True, width=math.inf, sort_keys=False, allow_unicode=True).strip()
