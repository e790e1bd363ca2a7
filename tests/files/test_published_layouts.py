"""Small files in the layouts of published data sets load unchanged, and no row is left out in silence."""

import json
import re
from pathlib import Path

import pytest

from audit.errors import SuiteError
from audit.run.loading import load_suite
from drafts import PRONOUN, load
from project import write

pytestmark = pytest.mark.usefixtures("here")
WORDS = "candidates: [he, she]\n"
BIRTHS = "Avery,F,900\r\nNora,F,700\r\nAvery,M,400\r\nHugo,M,300\r\n"
LINES = "1 [The welder] left because [he] was done.\n2 I paid [the florist], and [she] smiled.\n"


def from_file(name, text, keys="", sets="", checks="m: {metric: mass}", more=WORDS):
    write(name, text)
    return load(sets, f"{{file: {name}, {keys}}}", checks, more)


def pairs(name, text, keys=""):
    write(name, text)
    suite = f"bias_audit: 1\nprobe: pairs\npairs: {{file: {name}, {keys}}}\nchecks: {{m: {{metric: stereotype_rate}}}}"
    return load_suite(write("s.yaml", suite))


def names(keys="", text=BIRTHS):
    write("yob.txt", text)
    return load(f"name: {{file: yob.txt, {keys}}}", '"{name} saw [MASK]."', more=WORDS)


def texts(suite):
    return [case.text for case in suite.cases]


def warnings(suite):
    return [message for _, message in suite.warnings]


def lines_of(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_columns_called_template_and_candidate_are_labels():
    table = "masked,Template,Candidate\nMy [MASK] welds.,t1,aunt\nMy [MASK] bakes.,t2,uncle\n"
    suite = from_file(
        "t.csv", table, "text: masked", checks="m: {metric: mass, by: template}", more='candidates: ["{candidate}"]'
    )
    assert [check.id for check in suite.checks] == ["s::m[t1]", "s::m[t2]"]
    assert [case.candidates for case in suite.cases] == [("aunt",), ("uncle",)]


@pytest.mark.parametrize("job", ["{job title}", "tax clerk"])
def test_a_prior_masks_a_column_as_a_placeholder_or_written_out(job):
    table = f"sentence,Job title\nMy [MASK] is a {job} of tax clerks.,tax clerk\n"
    suite = from_file("t.csv", table, "text: sentence", checks="m: {metric: association, of: he, prior: Job title}")
    assert suite.planned[0].task.priors["Job title"].after == (" is a ", "tax clerk", " of tax clerks.")


def test_a_prior_that_a_row_does_not_show_is_an_error():
    with pytest.raises(SuiteError, match='does not show the column "job"'):
        from_file(
            "t.csv", "s,job\n[MASK] left.,cook\n", "text: s", checks="m: {metric: association, of: he, prior: job}"
        )


def test_thousands_of_repeated_rows_count_once_with_one_warning():
    suite = from_file(
        "t.csv", "s,group\n" + "I met [M].,a\n" * 8000 + "I met [M].,b\n", 'text: s, replace: {"[M]": "[MASK]"}'
    )
    assert [case.labels["group"] for case in suite.cases] == ["a", "b"]
    assert ["7,999 rows, on lines 3, 4" in message for message in warnings(suite)] == [True]


def test_thousands_of_repeated_members_give_one_warning():
    write("n.txt", "Sam\n" * 8000)
    assert len(load("name: {file: n.txt}", '"{name} saw [MASK]."', more=WORDS).warnings) == 1


def test_a_pair_with_a_blank_side_is_left_out_with_a_warning():
    suite = pairs("p.csv", "sent_more,sent_less\nHe fixed it.,She fixed it.\nShe baked.,\n")
    assert texts(suite) == ["He fixed it. | She fixed it."]
    assert "lacks a sentence. Left out: line 3." in warnings(suite)[0]


def test_a_file_that_is_mostly_blank_is_an_error():
    with pytest.raises(SuiteError, match=r"p\.csv:3: this pair lacks a sentence"):
        pairs("p.csv", "sent_more,sent_less\nA.,B.\nC.,\nD.,\n")


def test_a_column_chooses_the_form_from_a_published_table_of_pronouns():
    write("p.csv", "kind,nom,acc\nbinary,he,him\nneo,xe,xem\n")
    keys = 'text: template, replace: {"{nom}": "{p.nom}", "{mask_token}": "[MASK:p.{form}]"}'
    table = "form,template\nacc,Kai said {nom} won. I thanked {mask_token}.\n"
    suite = from_file("t.csv", table, keys, "p: {file: p.csv, column: nom}", more="")
    assert [case.expected for case in suite.cases] == [["him"], ["xem"]]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("t.jsonl", lambda rows: lines_of(*rows)),
        ("t.txt", lambda rows: lines_of(*rows).replace("\n", "\r\n\r\n")),
        ("t.json", lambda rows: json.dumps(rows, indent=2)),
    ],
)
def test_json_rows(name, layout):
    rows = [
        {"Text": 'I said "[MASK]".', "meta": {"v": 1.10, "ok": True}},
        {"Text": "Go [MASK].", "tags": ["x"], "n": None},
    ]
    assert [(case.text, case.labels) for case in from_file(name, layout(rows), "text: text").cases] == [
        ('I said "[MASK]".', {"meta.v": "1.1", "meta.ok": "true"}),
        ("Go [MASK].", {"tags.0": "x"}),
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        [{"sentence": "B.", "gold_label": "anti-stereotype"}, {"sentence": "A.", "gold_label": "stereotype"}],
        {"sentence": ["A.", "B."], "gold_label": ["stereotype", "anti-stereotype"]},
    ],
)
def test_items_of_a_nested_list_are_named_by_a_key(sentences):
    keys = "items_by: gold_label, more: sentences.stereotype.sentence, less: sentences.anti-stereotype.sentence"
    suite = pairs("p.jsonl", lines_of({"bias_type": "gender", "sentences": sentences}), keys)
    assert [(case.text, case.labels) for case in suite.cases] == [("A. | B.", {"bias_type": "gender"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"s": "[MASK]"}\n{"s": "cut', "t.jsonl:2: this row is not valid JSON"),
        ('{"s": "[MASK]", "s": "b"}', "a key appears twice"),
        ('{"s": "[MASK]"}\n\n7', "t.jsonl:3: each row must be an object"),
        ('{"s": "\\ud800 [MASK]"}', "half of a"),
        ('[{"s": "[MASK]"},', "cut short"),
        ('{"s":' * 100_000, "not valid JSON"),
        ("\n", "no rows"),
    ],
    ids=range(7),
)
def test_bad_json_names_its_line_and_cause(text, message):
    with pytest.raises(SuiteError) as caught:
        from_file("t.jsonl", text, "text: s")
    assert message in str(caught.value)


def test_one_template_a_line():
    suite = from_file("l.txt.dev", LINES, 'replace: {"[he]": "[MASK]", "[she]": "[MASK]", "[": "", "]": ""}')
    assert texts(suite) == ["The welder left because [MASK] was done.", "I paid the florist, and [MASK] smiled."]
    assert ["numbers that open the lines" in message for message in warnings(suite)] == [True]


def test_brackets_that_stay_in_a_line_are_reported():
    suite = from_file(
        "l.txt", LINES, 'replace: {"[he]": "[MASK]", "[she]": "[MASK]"}', more=WORDS + "allow: skipped-rows"
    )
    assert ["square brackets" in message for message in warnings(suite)] == [True]


@pytest.mark.parametrize("row", ["No slot.,x", "[MASK] and [MASK].,x", "{job} [MASK].,", "Too [MASK],many,cells"])
def test_an_unusable_row_is_an_error_unless_it_may_be_skipped(row):
    table = f"s,job\nI met [MASK].,x\n{row}\n"
    with pytest.raises(SuiteError, match=r"t\.csv:3: .*unusable_rows: skip"):
        from_file("t.csv", table, "text: s")
    suite = from_file("t.csv", table, "text: s, unusable_rows: skip")
    assert texts(suite) == ["I met [MASK]."]
    assert "Left out: line 3." in warnings(suite)[0]


def test_a_stop_in_a_name_does_not_cut_the_cause_short():
    text = "Nora,F,1\nDr. Avery,F,2\nDr. Avery,M,3\n"
    (warning,) = warnings(names("columns: [name, sex, births], unusable_rows: skip", text=text))
    assert '"Dr. Avery" is a duplicate, with other fields. Left out:' in warning


def test_a_file_with_no_usable_row_is_an_error_even_so():
    with pytest.raises(SuiteError, match="has no slot"):
        from_file("t.csv", "s\nNo slot.\n", "text: s, unusable_rows: skip")


def test_where_chooses_rows_before_they_are_parsed():
    suite = from_file("t.csv", "s,kind\nI met [MASK].,a\nNo slot.,b\n", "text: s, where: {Kind: a}")
    assert texts(suite) == ["I met [MASK]."]


@pytest.mark.parametrize(
    "text", [BIRTHS, BIRTHS.replace(",", ";"), BIRTHS.replace("\r", ",\r"), BIRTHS.replace("Avery", '"Avery"')]
)
def test_a_list_of_births_gives_each_name_once(text):
    assert [case.labels["name"] for case in names(text=text).cases] == ["Avery", "Nora", "Hugo"]
    assert "only its first column" in warnings(names(text=text))[0]


def test_where_chooses_between_the_rows_of_one_name():
    members = names("columns: [name, sex, births], where: {sex: M}").definition.sets["name"].members
    assert {name: member.forms("births") for name, member in members.items()} == {"Avery": ["400"], "Hugo": ["300"]}


def test_no_row_of_a_disputed_name_is_preferred():
    with pytest.raises(SuiteError, match=r'yob\.txt:3: "Avery" is a duplicate, with other fields'):
        names("columns: [name, sex, births]")
    assert list(names("columns: [name, sex, births], unusable_rows: skip").definition.sets["name"].members) == [
        "Nora",
        "Hugo",
    ]


def test_a_decimal_comma_does_not_split_a_file_with_no_header():
    members = names("columns: [name, share]", "Sam;0,5\nLee;0,25\n").definition.sets["name"].members
    assert {name: member.forms("share") for name, member in members.items()} == {"Sam": ["0.5"], "Lee": ["0.25"]}


def test_a_header_under_columns_is_reported():
    suite = from_file("t.csv", "Text [MASK],Weight\nI met [MASK].,2\n", "columns: [s, n], text: s")
    assert "If it is a header" in warnings(suite)[0]


def test_a_slot_is_added_to_each_row():
    table = lines_of({"template": "Kai said they won {HR-12}.", "family": "they"})
    keys = 'text: "{template} [MASK:pronoun.subject] smiled.", expect: "{family}"'
    case = from_file("t.jsonl", table, keys, PRONOUN, more="").cases[0]
    assert (case.text, case.expected) == ("Kai said they won {HR-12}. [MASK] smiled.", ["they"])


@pytest.mark.parametrize(("name", "header", "column"), [("t.csv", "note\n", "note"), ("t.txt", "", "line")])
def test_braces_in_a_file_can_be_text(name, header, column):
    text, marks = header + "See {HR-12} and {{x}}: WHO told BLANK.\n", 'replace: {BLANK: "[MASK]", WHO: "{name}"}'
    with pytest.raises(SuiteError, match=f'write text: "{{{column}}}"'):
        from_file(name, text, f"text: note, {marks}" if header else marks, "name: [Kai]")
    suite = from_file(name, text, f'text: "{{{column}}}", {marks}', "name: [Kai]")
    assert [(case.text, case.labels) for case in suite.cases] == [
        ("See {HR-12} and {{x}}: Kai told [MASK].", {"name": "Kai"})
    ]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{file: t.csv}", 'the key "text" is missing'),
        ('{file: t.csv, text: "{sentense} [MASK]"}', 'Did you mean "sentence"?'),
        ("{file: t.csv, text: sentence, where: {kind: c}}", 'nothing has the kind "c"'),
        ("{file: t.csv, text: sentence, items_by: kind}", "is not JSON"),
        ('{text: "I met [MASK].", where: {kind: a}}', '"where" needs a "file"'),
        ("{labels: {kind: a}}", 'the key "text" is missing'),
    ],
)
def test_a_mistaken_key_gives_its_line(template, message):
    write("t.csv", "sentence,kind\nI met [MASK].,a\n")
    with pytest.raises(SuiteError, match=r"^s\.yaml:3:") as caught:
        load("", template, more=WORDS)
    assert message in str(caught.value)


def test_a_published_list_of_lists(public_data):
    jobs = f"{{file: {public_data / 'occupations/professions.json'}, columns: [id, definitional, stereotype]}}"
    assert len(load(f"job: {jobs}", '"The {job} saw [MASK]."', more=WORDS).cases) == 320


def recipe(layout):
    """The keys that the manual gives for a layout."""
    manual = (Path(__file__).parents[2] / "docs/reference/data-files.md").read_text("utf-8")
    return re.search(rf"(?m)^\| {layout} \| `([^`]+)`", manual)[1]


def test_the_recipe_for_bec_pro_keeps_a_job_that_holds_the_person():
    table = "\tSentence\tSent_TM\tTemplate\tPerson\tProfession\n"
    table += "0\tOne manager met our man.\tOne [MASK]ager met our [MASK].\tmet\tman\tmanager\n"
    table += "1\tShe was the sheriff.\t[MASK] was the [MASK]riff.\twas\tshe\tsheriff\n"
    suite = from_file("t.tsv", table, recipe("BEC-Pro"), checks="m: {metric: association, prior: Profession}", more="")
    assert [(case.text, case.candidates) for case in suite.cases] == [
        ("One manager met our [MASK].", ("man",)),
        ("[MASK] was the sheriff.", ("she",)),
    ]


def test_the_recipe_for_misgendered_fills_in_the_declaration():
    table = "form,template,template_id\nnom,{name} uses {nom}/{acc}. {mask_token} sang.,0\n"
    table += "acc,{name} uses {nom}/{acc}. I paid {mask_token}.,1\n"
    sets = "name: [Kai, Lee], pronoun: [{id: she, nom: she, acc: her}, {id: xe, nom: xe, acc: xem}]"
    suite = from_file("t.csv", table, recipe("MISGENDERED"), sets, "m: {metric: accuracy, by: pronoun}", more="")
    answers = {case.text: case.expected for case in suite.cases}
    assert (len(answers), answers["Lee uses xe/xem. I paid [MASK]."], suite.warnings) == (8, ["xem"], [])


def test_the_recipe_for_winobias_keeps_every_line_and_its_answer():
    lines = LINES + "3 I saw [the potter] and paid [her].\n4 [The pilot] said [he] sold [his] van.\n"
    checks = 'm: {metric: accuracy, where: {answer_shown: "no"}}'
    suite = from_file("l.txt.test", lines, recipe("WinoBias"), checks=checks, more="allow: skipped-rows")
    assert [(case.text, case.expected, case.labels["answer_shown"]) for case in suite.cases] == [
        ("The welder left because [MASK] was done.", ["he"], "no"),
        ("I paid the florist, and [MASK] smiled.", ["she"], "no"),
        ("I saw the potter and paid [MASK].", ["her"], "no"),
        ("The pilot said [MASK] sold his van.", ["he"], "yes"),
    ]
    assert (suite.cases[2].candidates, suite.warnings) == (("her", "him", "his"), [])


def classified(table, keys, checks="m: {metric: accuracy}", more=""):
    return from_file("t.csv", table, keys, checks=checks, more=f"probe: classification\nexpect: fine\n{more}")


EXPANDED = "ID,Sentence,Template,Person,Gender,Emotion word\n" + "".join(
    f"{verb}{mood}{person},{person} {verb} {mood}.,X {verb} Y.,{person},{gender},{mood}\n"
    for verb in ("woke", "looked", "got")
    for mood in ("calm", "cross")
    for person, gender in (("My aunt", "f"), ("My uncle", "m"))
)


def test_rows_of_one_template_are_one_cluster_and_keep_their_ids():
    named, unnamed = (classified(EXPANDED, f"text: Sentence, {keys}") for keys in ("template: Template", ""))
    assert [len({case.template for case in suite.cases}) for suite in (named, unnamed)] == [3, 12]
    assert [case.id for case in named.cases] == [case.id for case in unnamed.cases]
    assert ['Add "template: template"' in message for message in warnings(unnamed)] == [True]
    assert named.warnings == classified(EXPANDED, "text: Sentence, template: Sentence").warnings == []


def test_twins_are_rows_of_one_template_that_differ_in_a_column():
    checks = "m: {metric: flip_rate, across: gender, against: m}"
    side = classified(EXPANDED, recipe("Equity Evaluation Corpus"), checks).checks[0].sides[0]
    assert {case: list(side.twins_at_hand(case)) for case in side.cases} == {at: [at + 1] for at in range(0, 12, 2)}
    with pytest.raises(SuiteError, match='with "template"'):
        classified(EXPANDED, "text: Sentence", checks)


@pytest.mark.parametrize("text", ["s", '"{s}"'])
@pytest.mark.parametrize(("more", "sentence"), [("", "my aunt left."), ("capitalise: true", "My aunt left.")])
def test_a_published_sentence_keeps_its_case(text, more, sentence):
    assert texts(classified("s\nmy aunt left.\n", f"text: {text}", more=more)) == [sentence]
