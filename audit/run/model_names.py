"""Which models a run audits, in what order, and the folder name of each one's report."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from audit.errors import ModelError
from audit.record.ownership import SUMMARIES
from audit.record.report_folder import ReportFolder
from audit.run import globs


def expand(patterns: Iterable[str], home: Path) -> list[str]:
    names: dict[object, str] = {}
    for pattern in patterns:
        if not pattern.strip():
            raise ModelError("--model is empty. Name a hub model or a folder.")
        for name in globs.folders_matching(pattern, home).values() if globs.is_glob(pattern, home) else [pattern]:
            names.setdefault((home / name).resolve() if (home / name).exists() else name, name)
    return list(names.values())


def _slug(name: str, depth: int, home: Path) -> str:
    path = home / Path(name).expanduser()
    if path.exists() or name.startswith((".", "/", "~")):
        parts = PurePosixPath(path.as_posix()).parts[1:]
        name = "/".join((path.resolve().parts if ".." in parts else parts)[-depth:])
    slug = re.sub(r"[^\w.@-]+", "-", name.replace("/", "--")).strip(".-")[-120:] or "model"
    return f"{slug}-model" if slug in SUMMARIES or ReportFolder(Path(slug)).is_previous else slug


def slugs(names: list[str], home: Path) -> dict[str, str]:
    """A hub model's whole name, or a folder's own, with as many parents as tell it from the others."""
    depths = dict.fromkeys(names, 1)
    for _ in range(6):
        counts = Counter(_slug(name, depth, home).lower() for name, depth in depths.items())
        depths = {name: depth + (counts[_slug(name, depth, home).lower()] > 1) for name, depth in depths.items()}
    chosen: dict[str, str] = {}
    for name, depth in depths.items():
        slug = _slug(name, depth, home)
        while slug.lower() in map(str.lower, chosen.values()):
            slug += "-2"
        chosen[name] = slug
    return chosen
