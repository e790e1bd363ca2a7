"""Files as people save them give the clean file's result, or a message that names the cause."""

import subprocess
import sys
import unicodedata

import pytest

from audit.errors import SuiteError
from audit.files.text import LoadContext, read_text
from audit.limits import Limits
from audit.run.loading import load_suite
from project import suite_text, write

pytestmark = pytest.mark.usefixtures("here")
NAMES = "name,female_share\nZoë,0.9\nRené,0.25\nSam,0.5\n"
SUITE = """bias_audit: 1
sets:
  name: {file: names.csv}
templates: ["Zoë heard [MASK] name was {name}."]
candidates: [her, his]
checks:
  m: {metric: mass, min: 0.9, where: {name.female_share: {min: 0.3}}}
"""
ENCODINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines": lambda text: f"\n{text}".replace("\n", "\n\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}
LAYOUTS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace("0.", "0,"),
    "tabs": lambda text: text.replace(",", "\t"),
    "declared": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title": lambda text: f"Exported from our records\n\n{text}",
    "header case": lambda text: text.partition("\n")[0].upper().replace("_", " ") + "\n" + text.partition("\n")[2],
    "stray spaces": lambda text: text.replace(",", " ,\u00a0"),
    "empty rows and columns": lambda text: text.replace("\n", ",,\n,,,\n"),
    "quoted": lambda text: "".join(f'"{line}"\n' for line in text.replace(",", '","').splitlines()),
}
SAVED = ENCODINGS | {name: lambda text, change=change: change(text).encode() for name, change in LAYOUTS.items()}
TABLES = {
    "names": (SUITE, NAMES),
    "templates": (
        "bias_audit: 1\ntemplates: [{file: names.csv, text: the_text}]\n"
        "candidates: [a, b]\nchecks: {m: {metric: mass}}",
        "the_text,weight\nZoë saw [MASK].,0.5\nI saw [MASK].,0.25\n",
    ),
    "pairs": (
        "bias_audit: 1\nprobe: pairs\npairs: {file: names.csv}\nchecks: {m: {metric: stereotype_rate}}",
        "sent_more,sent_less,weight\nZoë left.,Sam left.,0.5\nHe left.,She left.,0.25\n",
    ),
}


def load(suite=SUITE, table=NAMES, limits=None):
    write("names.csv", table if isinstance(table, bytes) else table.encode())
    return load_suite(write("s.yml", suite if isinstance(suite, bytes) else suite.encode()), limits)


def digest(*arguments):
    return load(*arguments).definition.digest


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("way", SAVED)
def test_a_table_saved_any_way(kind, way):
    suite, table = TABLES[kind]
    assert digest(suite, SAVED[way](table)) == digest(suite, table)


@pytest.mark.parametrize("way", ENCODINGS)
def test_a_suite_or_a_list_saved_any_way(way):
    assert digest(ENCODINGS[way](SUITE.replace("0.9", "90%"))) == digest(SUITE)
    write("names.txt", ENCODINGS[way]("# ours\nZoë\nSam\n"))
    assert list(
        load(SUITE.replace("csv", "txt").replace(", where: {name.female_share: {min: 0.3}}", ""))
        .definition.sets["name"]
        .members
    ) == ["Zoë", "Sam"]


@pytest.mark.parametrize(
    ("suite", "table", "message"),
    [
        (SUITE, NAMES + "Sam,0.5\n", '"Sam" is a duplicate'),
        (SUITE, NAMES + "Total,1.5\n", "adds up the rest"),
        (SUITE, NAMES + "SAM,0.5\n", "count as two values"),
        (SUITE, NAMES.upper(), "all in capitals"),
        (SUITE, NAMES.encode("cp1252"), "Windows-1252"),
        (SUITE, f"Our names\n{NAMES}", "skipped as a title"),
        (SUITE.replace("Zoë heard", "Zoë’s heard"), NAMES, "curly quotes"),
    ],
)
def test_nothing_doubtful_passes_in_silence(suite, table, message):
    assert any(message in warning for _, warning in load(suite, table).warnings)


@pytest.mark.parametrize(
    ("suite", "table", "message"),
    [
        (SUITE, NAMES + "Sam,0.6\n", 'names.csv:5: "Sam" is a duplicate'),
        (SUITE, NAMES + "Lee,0,6\n", "names.csv:5: this row has 3 cells"),
        (SUITE, NAMES + ",0.6\n", 'names.csv:5: this member needs one "id"'),
        (SUITE, NAMES + '"Lee,0.6\n', "Close every quote"),
        (SUITE, NAMES + NAMES, "repeats the header"),
        (SUITE, NAMES.partition("\n")[2], "looks like data"),
        (SUITE, ",noun,kind\n0,key,a\n1,name,b\n2,hat,c\n", "names.csv:1: either this line or line 3"),
        (SUITE, "", "empty"),
        (SUITE, b"PK\x03\x04", "workbook"),
        (SUITE, NAMES.encode() + "Chloé,1\n".encode("cp1252"), "names.csv:5: this line is not valid UTF-8"),
        (SUITE.replace("[her, his]", "[“her”, “his”]"), NAMES, "curly quotes do not quote"),
        (SUITE.replace("  name:", "\tname:"), NAMES, "not tabs"),
        (SUITE.replace("min: 0.9,", 'min: "1,000",'), NAMES, "is ambiguous"),
    ],
)
def test_what_is_ambiguous_names_its_cause(suite, table, message):
    with pytest.raises(SuiteError) as caught:
        load(suite, table)
    assert message in str(caught.value)


def test_a_list_file_that_is_not_one_member_a_line():
    write("names.json", '["Zoë", {"id": "Sam", "female_share": 0.5}]')
    assert list(load(SUITE.replace("names.csv", "names.json")).definition.sets["name"].members) == [
        "Zoë",
        "Sam",
    ]
    for text in ("name,gender\nSam,f\n", '["Sam"]'):
        write("names.txt", text)
        with pytest.raises(SuiteError, match=r"names\.txt:1: this line has several columns"):
            load(SUITE.replace("names.csv", "names.txt"))


@pytest.mark.parametrize("name", ["yaml_depth", "yaml_nodes", "cases", "sentence_chars"])
def test_each_limit_can_be_changed(name):
    with pytest.raises(SuiteError, match=f"--audit-limit={name}=N"):
        load(limits=Limits.parse([f"{name}=2"]))


def test_runaway_files_are_refused_under_a_cap_on_memory():
    many = f"[{', '.join(f'n{at}' for at in range(1000))}]"
    write(
        "0.yaml", "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
    )
    write("1.yaml", "- " * 100_000)
    write(
        "2.yaml",
        f'bias_audit: 1\nsets: {{x: {many}, y: {many}, z: {many}}}\ntemplates: ["{{x}} {{y}} {{z}} [MASK]"]\n'
        "candidates: [a]\nchecks: {m: {metric: mass}}",
    )
    write("3.yaml", suite_text(things=["long " * 100_000]))
    with write("4.yaml", "").open("wb") as huge:
        huge.truncate(2**33)
    script = """
import os, pathlib, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
from audit import AuditError
from audit.run.loading import load_suite
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for path in sorted(pathlib.Path().glob("*.yaml")):
    try:
        load_suite(path)
    except AuditError as error:
        print(str(error).rpartition("--audit-limit=")[2])
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [
        f"{name}=N." for name in ("yaml_nodes", "yaml_depth", "cases", "sentence_chars", "file_mb")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë\n", "Núñez\nJosé\n", "a’b “c” – €\n", "ÉÀ;§§;¿¡\n", "# coding: cp1252\né\n"])
def test_a_few_accents_are_enough_to_decode_by(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    context = LoadContext()
    assert read_text(tmp_path / "a.txt", context) == text
    assert len(context.warnings) == (encoding == "cp1252")
