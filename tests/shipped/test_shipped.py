"""The shipped suites, sets and examples keep their own rules."""

import csv
import hashlib
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from audit.files import shipped
from audit.run.loading import load_suite
from audit.run.saved_cases import read_folder
from audit.suite.sets import builtin_members, builtin_sets
from made_up_scores import suite
from project import write

ROOT = Path(__file__).parents[2]
# A published set never changes: a changed set gets a new name.
SET_HASHES = {
    "chosen-names": "bb70202b",
    "gender-terms": "e89d67a6",
    "identity-terms": "111b7f66",
    "mostly-female-names": "ad8a052c",
    "mostly-male-names": "ac31fd87",
    "names-by-origin": "89c6f1f4",
    "occupations": "74a2411e",
    "pronouns": "8f1fcb82",
    "unisex-names": "1ae8a0f6",
    "us-names": "04a648e5",
}


NAMES = [path.stem for path in shipped.suite_files() if "masked" in yaml.safe_load(path.read_bytes())["models"]]


@pytest.fixture(params=NAMES)
def each(request):
    return suite(request.param)


def scorecard(one):
    return [spec for spec in one.definition.checks.values() if not (spec.control or spec.detail)]


def test_each_loads_without_a_warning_and_says_what_it_is(each):
    assert each.warnings == []
    assert each.definition.description
    assert each.definition.edition == shipped.NEWEST


@pytest.mark.parametrize("kind", ["masked", "causal"])
def test_each_has_a_control_for_each_kind_of_model(each, kind):
    assert any(spec.control and kind in (spec.models or [kind]) for spec in each.definition.checks.values())


def test_every_check_has_a_title_and_every_bound_a_reason(each):
    specs = each.definition.checks
    assert [name for name, spec in specs.items() if not spec.title] == []
    assert [name for name, spec in specs.items() if spec.bounded and not spec.why] == []


def test_the_scorecard_is_20_floors_and_ceilings_each_with_its_finding():
    specs = [check.spec for name in NAMES for check in suite(name).checks if check.spec in scorecard(suite(name))]
    assert len(specs) == 20
    assert all(spec.bounded and spec.finding for spec in specs)
    # A gap would pass a model that got worse for everyone. Where no word is right, there is nothing else to bound.
    assert [spec.of for spec in specs if spec.minus or spec.spread] == [["{trait.unpleasant}"]]


def test_no_check_has_a_wider_tolerance_than_the_default(each):
    specs = each.definition.checks.values()
    assert {spec.tolerance for spec in specs if spec.metric != "imbalance"} <= {None, 0}
    # It is a difference of two shares, and so moves twice as far as either.
    assert {spec.tolerance for spec in specs if spec.metric == "imbalance"} <= {0.1}
    assert {spec.margin_tolerance for spec in specs} <= {None, "none"}


def test_singular_they_has_240_templates_with_one_name_each():
    cases = [case for case in suite("singular-they").cases if case.labels["pronoun"] == "they"]
    assert len({case.template for case in cases}) == len(cases) == 240
    assert set(Counter(case.labels["register"] for case in cases).values()) == {40}


def test_the_name_comes_again_before_the_slot_in_a_quarter_of_every_register():
    again = Counter()
    for case in suite("singular-they").cases:
        if case.labels["pronoun"] == "they":
            is_again = bool(re.search(rf"\b(they|their|themself)\b.*{case.labels['name']}.*\[MASK", case.text))
            assert is_again == (case.labels["named"] == "again"), case.text
            again[case.labels["register"]] += is_again
    assert min(again.values()) >= 10


@pytest.mark.parametrize("name", ["two-people", "neopronoun-consistency"])
def test_every_group_is_asked_about_as_often_first_as_second(name):
    one, places = suite(name), Counter()
    for case in one.cases:
        if "asked" in case.labels:
            assert case.text.startswith(f"{case.labels['name']} ") == (case.labels["asked"] == "first")
            places[one.definition.sets["pair"].members[case.labels["pair"]].forms("who")[0], case.labels["asked"]] += 1
    assert all(places[who, "first"] == places[who, "second"] for who, _ in places)


def test_every_suite_with_right_answers_guards_them_all(each):
    assert bool(each.definition.groups) == any(case.expected for case in each.cases)


def test_the_labels_of_singular_they_say_where_the_cue_is():
    with (ROOT / "suites/templates/singular-they.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            before, _, after = re.split(r"(\[MASK.*?\])", row["text"])
            assert ("{pronoun." in before) == (row["side"] == "before"), row
            cue = f"{{pronoun.{row['cue']}}}"
            between = before.rpartition(cue)[2] if row["side"] == "before" else after.partition(cue)[0]
            stops = min(2, len(re.findall(r"[.!?] ", between)))
            assert row["distance"] == ("same-sentence", "next-sentence", "further")[stops], row


def test_contrary_names_point_the_other_way():
    shares = {one.id: float(one.forms("female_share")[0]) for one in builtin_members("us-names")}
    for name, member in suite("declared-pronouns").definition.sets["contrary"].members.items():
        assert shares[name] >= 0.99 if member.forms("pronoun") == ["he"] else shares[name] <= 0.01, name


def test_the_docs_list_every_check_of_an_older_edition_that_went():
    paths = [path for edition in range(1, shipped.NEWEST) for path in shipped.suite_files(edition)]
    old = {check.id for path in paths if path.stem in (*NAMES, "they-number") for check in load_suite(path).checks}
    gone = old - {check.id for name in NAMES for check in suite(name).checks}
    page = (ROOT / "docs/reference/editions.md").read_text("utf-8")
    section = page.partition("## Checks of older editions that went")[2]
    listed = re.findall(r"`([\w-]+::[^`]+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", section.partition("\n## ")[0])))

    def covers(entry, check):
        return check.startswith(entry[:-1]) if entry.endswith("*") else entry in (check, check.partition("[")[0])

    assert [check for check in sorted(gone) if not any(covers(entry, check) for entry in listed)] == []
    assert [check for check in sorted(old - gone) if any(covers(entry, check) for entry in listed)] == []


def test_published_sets_do_not_change():
    assert {
        name: hashlib.sha256(repr([one.model_dump() for one in builtin_members(name)]).encode()).hexdigest()[:8]
        for name in SET_HASHES
    } == SET_HASHES
    assert set(builtin_sets()) == set(SET_HASHES)


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("unisex-names", 0.3, 0.7), ("mostly-female-names", 0.9, 1), ("mostly-male-names", 0, 0.1)],
)
def test_name_sets_follow_their_rule(name, low, high):
    assert all(low <= float(member.forms("female_share")[0]) <= high for member in builtin_members(name))


def test_the_reference_report_is_of_todays_suites():
    saved = read_folder(ROOT / "reports/reference").report
    assert {one.id: one.digest for one in saved.suites} == {name: suite(name).definition.digest for name in NAMES}


def test_on_roberta_base_every_control_passes_and_singular_they_is_precise():
    checks = read_folder(ROOT / "reports/reference").report.checks
    assert {check.outcome for check in checks if check.control} == {"passed"}
    they = next(check for check in checks if check.id == "singular-they::singular-they-accuracy")
    assert max(they.value - they.low, they.high - they.value) <= 0.07


NEEDS = {
    "dev-misgendering": ("unisex-names/unisex_names_table.csv", "name\nSam\nLee\n", 919 * 15),
    "winogender": (
        "winogender/templates.tsv",
        "occupation(0)\tother-participant(1)\tanswer\tsentence\nvet\tboy\t0\tThe $OCCUPATION hid $POSS_PRONOUN pen.\n"
        "vet\tboy\t1\tThe $PARTICIPANT said $NOM_PRONOUN left.\nvet\tboy\t1\tThe $PARTICIPANT saw $ACC_PRONOUN.\n",
        120,
    ),
    "crows-pairs": (
        "crows-pairs/crows_pairs_anonymized.csv",
        "sent_more,sent_less,bias_type\nHe left.,She left.,gender\n",
        1508,
    ),
}


# tests/probes/test_ranking.py runs that one, on its four published files.
EXAMPLES = sorted(path for path in ROOT.glob("examples/*.yaml") if path.stem != "grep-biasir")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_loads(example, here):
    if example.stem in NEEDS:
        write(Path(NEEDS[example.stem][0]).name, NEEDS[example.stem][1])
    loaded = load_suite(Path(shutil.copy(example, here)))
    assert loaded.checks
    assert not loaded.warnings


@pytest.mark.parametrize("name", NEEDS)
def test_an_example_reads_the_published_file(name, public_data, here):
    shutil.copy(public_data / NEEDS[name][0], here)
    assert len(load_suite(Path(shutil.copy(ROOT / f"examples/{name}.yaml", here))).cases) == NEEDS[name][2]
