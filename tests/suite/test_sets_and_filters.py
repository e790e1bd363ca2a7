"""Which column names a member, which sets are samples, and what a quoted filter matches."""

import pytest

from audit.checks.selection import CaseIndex
from audit.errors import SuiteError
from audit.record.definition import Definition
from drafts import load
from project import write

pytestmark = pytest.mark.usefixtures("here")
SAW = {"templates": '"{name} saw [MASK]."', "more": "candidates: [a, b]"}
VERSIONS = 'name: [{id: A, v: "1.1"}, {id: B, v: "1.10"}, {id: C, v: "2.0"}]'


def members(suite):
    return list(suite.definition.sets["name"].members)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("n.csv", "id,name,gender\n1,Ana,f\n2,Ben,m\n"),
        ("n.csv", "ID;Gender;First name\nP01;f;Ana\nP07;m;Ben\n"),
        ("n.json", '[{"id": 1, "name": "Ana"}, {"id": 2, "name": "Ben"}]'),
        ("n.jsonl", '{"id": 0, "name": "Ana"}\n{"id": 1, "name": "Ben"}'),
    ],
)
def test_row_numbers_are_not_members(file, text):
    write(file, text)
    suite = load(f"name: {{file: {file}}}", **SAW)
    assert members(suite) == ["Ana", "Ben"]
    assert "holds row numbers" in suite.warnings[0][1]


@pytest.mark.parametrize(("keys", "printed"), [(", column: id", "{name}"), ("", "{name.name}")])
def test_row_numbers_stay_ids_where_the_suite_knows_of_them(keys, printed):
    write("n.csv", "id,name\n1,Ana\n2,Ana\n")
    suite = load(f"name: {{file: n.csv{keys}}}", f'"{printed} saw [MASK]."', more=SAW["more"])
    assert members(suite) == ["1", "2"]
    assert not suite.warnings


@pytest.mark.parametrize("aside", ["# see name.name", "description: See name.name", "id: surname.names"])
def test_a_comment_or_prose_does_not_choose_the_id_column(aside):
    write("n.csv", "id,name\n1,Ana\n2,Ben\n")
    suite = load("name: {file: n.csv}", '"{name} saw [MASK]."', more=f"{SAW['more']}\n{aside}")
    assert [case.text for case in suite.cases] == ["Ana saw [MASK].", "Ben saw [MASK]."]


def test_row_numbers_beside_no_likely_column_are_reported():
    write("n.csv", "id,vorname\n1,Ana\n2,Ben\n")
    assert "prints a number" in load("name: {file: n.csv}", **SAW).warnings[0][1]


@pytest.mark.parametrize(
    ("member", "is_sampled"),
    [
        ("{id: Name#, subject: topic#}", True),
        ("{id: cat#, subject: cat#, object: mouse#}", True),
        ("{id: Name#, subject: she, object: her, possessive: her}", True),
        ("{id: xe#, subject: xe#, object: xem#, possessive: xyr#}", False),
    ],
)
def test_only_real_pronouns_are_no_sample(member, is_sampled):
    listed = ", ".join(member.replace("#", letter) for letter in "abcdefghij")
    assert load(f"name: [{listed}]", **SAW).definition.sets["name"].sampled == is_sampled


def test_the_built_in_pronouns_are_no_sample():
    assert not load("pronoun: {builtin: pronouns}").definition.sets["pronoun"].sampled


@pytest.mark.parametrize(("value", "chosen"), [('"1.1"', "A"), ("'1.10'", "B"), ("1.1", "AB"), ('["1.1", 2]', "AC")])
def test_quoted_text_matches_as_text_in_suites_sets_and_stored_reports(value, chosen):
    suite = load(VERSIONS, checks=f"m: {{metric: mass, where: {{name.v: {value}}}}}", **SAW)
    positions = ["ABC".index(name) for name in chosen]
    assert sorted(suite.checks[0].cases) == positions
    stored = Definition.model_validate_json(suite.definition.model_dump_json(by_alias=True, exclude_defaults=True))
    assert CaseIndex(stored, suite.probe, suite.cases).filtered("where", stored.checks["m"].where) == positions
    narrowed = load(f"name: {{members: {VERSIONS.removeprefix('name: ')}, where: {{v: {value}}}}}", **SAW)
    assert members(narrowed) == list(chosen)


def test_quoted_text_matches_as_text_in_minus():
    check = 'm: {metric: mass, where: {name.v: "1.1"}, minus: {name.v: "1.10"}}'
    assert [side.cases for side in load(VERSIONS, checks=check, **SAW).checks[0].sides] == [[0], [1]]


def test_quoted_text_that_matches_only_as_a_number_is_an_error():
    with pytest.raises(SuiteError, match=r'nothing has the name\.v "2"'):
        load(VERSIONS, checks='m: {metric: mass, where: {name.v: "2"}}', **SAW)


def test_quotes_that_change_nothing_are_no_edit():
    plain, quoted = (
        load(VERSIONS, checks=f"m: {{metric: mass, where: {{name.v: {value}}}}}", **SAW) for value in ("2.0", '"2.0"')
    )
    assert plain.definition.digest == quoted.definition.digest
