"""Find the probes: every module of this package that defines `PROBE`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic_core import from_json

import audit.probes
from audit.errors import ReportError
from audit.probes.protocol import Probe
from audit.record.definition import Definition
from audit.record.row import Row

AnyProbe = Probe[Any, Any, Any, Any]


@cache
def probes() -> dict[str, AnyProbe]:
    names = [module.name for module in pkgutil.iter_modules(audit.probes.__path__)]
    modules = {name: importlib.import_module(f"audit.probes.{name}") for name in names}
    return {name: module.PROBE for name, module in modules.items() if hasattr(module, "PROBE")}


def read_row(line: str | bytes, suites: Mapping[str, Definition]) -> Row[Any]:
    """A line of cases.jsonl, as its suite's probe reads it. Raises a ValueError if it is damaged."""
    keys = from_json(line)
    if not isinstance(keys, dict):
        raise ValueError("the line is not a JSON object")
    if (suite := suites.get(str(keys.get("suite")))) is None:
        raise ValueError("the line is of no suite that the report lists")
    if suite.probe not in probes():
        raise ReportError(f'the suite "{suite.id}" uses the probe "{suite.probe}". Upgrade pytest-bias-audit.')
    return probes()[suite.probe].read_row(keys)
