"""What is declared once reaches the plan by each route."""

import inspect
from dataclasses import replace

import pytest

from audit import run_audit
from audit.plugin.settings import plan_of
from audit.run.plan import Plan
from project import write
from pytest_bias_audit.options import PLAN_OPTIONS

CHOSEN = {
    "tokenizer": "org/words",
    "revision": "v2",
    "device": "cpu",
    "dtype": "float64",
    "edition": 1,
    "baseline": "org/old",
    "gate": "regressions",
    "inconclusive": "fail",
    "suite_changes": "fail",
    "cache_dir": "scores",
    "cache": False,
    "trust_remote_code": True,
    "model_check": False,
    "limits": {"cases": 7},
}


def test_run_audit_has_each_option_with_the_default_of_its_field():
    parameters = inspect.signature(run_audit).parameters
    assert Plan.from_keywords(**{keyword: parameters[keyword].default for keyword in PLAN_OPTIONS}) == Plan()


@pytest.mark.parametrize("keyword", CHOSEN)
def test_the_flag_the_ini_setting_and_the_keyword_make_one_plan(pytester, keyword):
    option, text = PLAN_OPTIONS[keyword], "cases=7" if keyword == "limits" else CHOSEN[keyword]
    by_flag = pytester.parseconfig("--audit-builtin", f"{option.flag}={text}" if option.metavar else option.flag)
    write("pytest.ini", f"[pytest]\n{option.key} = {text if option.metavar else 'true'}\n")
    expected = Plan.from_keywords(**{keyword: CHOSEN[keyword]})
    assert expected != Plan()
    for config in (by_flag, pytester.parseconfig("--audit-builtin")):
        assert replace(plan_of(config), callable_named=expected.callable_named) == expected
