"""The editions of the shipped suites. `suites/` is the newest, and each older one lies unchanged in `editions/`."""

import re
from pathlib import Path

from audit.errors import AuditError
from pytest_bias_audit.yaml_files import FOLDER, is_marked, yaml_under

NEWEST = 3
_PACKAGE = Path(__file__).parent.parent


def edition_named(given: object) -> int | None:
    if given is not None and str(given) not in (known := [str(number) for number in range(1, NEWEST + 1)]):
        raise AuditError(f'there is no edition "{given}" of the shipped suites. Choose from: {", ".join(known)}.')
    return None if given is None else int(str(given))


def folder(edition: int = NEWEST) -> Path:
    if edition != NEWEST:
        return _PACKAGE / "editions" / str(edition)
    # A wheel has the newest inside the package, and a checkout beside it.
    return _PACKAGE / FOLDER if (_PACKAGE / FOLDER).is_dir() else _PACKAGE.parent / FOLDER


def suite_files(edition: int = NEWEST) -> list[Path]:
    return [file for file in yaml_under(folder(edition)) if is_marked(file)]


def kinds_of(file: Path) -> list[str]:
    """The kinds of model that a shipped suite is for. Those of the first edition do not say."""
    found = re.search(r"(?m)^models: \[(.*?)\]", file.read_text("utf-8"))
    return found[1].split(", ") if found else ["masked", "causal"]


def retired_check_hint(wanted: str) -> str:
    """If only an older edition has a suite or a check of this name or id, a sentence that says which."""
    suite, _, name = wanted.partition("[")[0].rpartition("::")
    suite, key = Path(suite).stem, re.compile(rf"(?ms)^checks:.*^  {re.escape(name)}:")

    def is_in(edition: int) -> bool:
        files = [file for file in suite_files(edition) if suite in ("", file.stem)]
        return any(file.stem == Path(name).stem or key.search(file.read_text("utf-8")) for file in files)

    last = next(filter(is_in, range(NEWEST, 0, -1)), NEWEST)
    if last == NEWEST:
        return ""
    return (
        f'"{wanted}" was retired after edition {last} of the shipped suites. To run it, pin that edition: '
        f"--audit-builtin --audit-edition={last}."
    )
