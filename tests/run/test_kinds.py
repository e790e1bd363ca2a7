"""`models` leaves out what is for other kinds of model, and nothing else does."""

import json

import pytest

from audit import AuditError, run_audit
from audit.model.checkpoints.description import Description
from audit.model.kinds import of_checkpoint
from project import CHECKS, said, write


def test_what_is_for_other_kinds_is_deselected_and_counted(project, good):
    project.suite(CHECKS + "other: {metric: margin, min: 99, models: causal}")
    project.suite(name="tagging", more="models: [tagger, classifier]\n")
    result = project.run(good)
    result.assert_outcomes(passed=2, deselected=4)
    assert "4 checks" in said(result)
    assert project.report()["left_out"] == ["s::other", "tagging::control", "tagging::they", "tagging::margin"]
    assert not project.report()["partial"]
    assert run_audit(good, "suites").left_out == project.report()["left_out"]


def test_a_run_in_which_nothing_applies_is_no_pass(project, good):
    project.run(good)
    project.suite(more="models: causal\n")
    result = project.run(good)
    assert result.ret == 2
    assert "leaves that kind out of every check" in said(result)
    assert project.report()["status"] == "error"
    with pytest.raises(AuditError, match="leaves that kind out of every check"):
        run_audit(good, "suites")


def test_a_baseline_of_another_kind_is_refused(project, good):
    option = project.baseline(good)
    report = project.report("baseline")
    report["model"]["kind"] = "causal"
    write("baseline/report.json", json.dumps(report))
    result = project.run(good, option)
    assert result.ret == 2
    assert "not one measure" in said(result)
    assert project.command("compare", "baseline", "first/good")[0] == 2


def test_a_check_that_is_for_no_kind_at_all_is_refused(project, good):
    project.suite(CHECKS + "never: {metric: margin, min: 99, models: causal}", more="models: masked\n")
    with pytest.raises(AuditError, match='the check "never" would never run'):
        run_audit(good, "suites")


def test_a_sweep_in_which_nothing_applies_to_one_model_is_no_pass(project, good, causal):
    project.suite(more="models: masked\n")
    assert project.run(good, f"--model={causal}").ret == 2
    assert [project.report(f"reports/{name}")["status"] for name in ("good", "causal")] == ["passed", "error"]


def test_a_missing_model_does_not_put_other_kinds_suites_to_the_baseline(project, good):
    project.suite(name="a", more="models: causal\n")
    assert project.run("./nowhere", f"--model={good}", f"--audit-baseline={good}").ret == 2
    assert project.report()["status"] == "passed"
    assert "does not exist" in project.report("reports/nowhere")["errors"][0]
    with pytest.raises(AuditError, match="does not exist"):
        run_audit("./nowhere", "suites", baseline=good)


@pytest.mark.parametrize("task", ["SEQ_CLS", "TOKEN_CLS"])
def test_an_adapter_that_only_borrows_a_task_type_stays_a_masked_lm(task):
    lora = frozenset({"base_model.model.bert.encoder.layer.0.attention.self.query.lora_A.weight"})
    assert of_checkpoint(Description({"model_type": "bert"}, ("BertForPreTraining",), task, lora)).name == "masked"
