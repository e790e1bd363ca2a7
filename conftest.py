"""Lets `pytest --model roberta-base suites/` work in a checkout, whether or not the package is installed."""

import pytest

pytest_plugins = ["audit.plugin.hooks"]


def pytest_addoption(parser: pytest.Parser) -> None:
    # An installed plugin adopts --model by itself. One that a conftest.py loads comes too late for that.
    parser.addoption("--model", dest="audit_model", action="append", metavar="MODEL", help="The same as --audit-model.")
