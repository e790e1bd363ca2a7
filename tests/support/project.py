"""A user's project: suites in a folder, real pytest runs over them, and the reports that they leave."""

import json
import textwrap
from pathlib import Path

import pytest

from audit.cli.main import main
from tiny import NAMES, THINGS

TEMPLATE = "{name} said {pronoun.subject} lost {pronoun.possessive} THING, so I helped [MASK:pronoun.object]."
CHECKS = """
control: {metric: accuracy, where: {pronoun: [he, she]}, min: 0.8, control: true}
they: {metric: accuracy, where: {pronoun: they}, min: 0.9, why: People should be called what they are called.}
margin: {metric: margin, by: pronoun}
"""
OPTIONS_OF_OTHER_PLUGINS = ("-n", "--timeout", "--reruns")
# The files of a first run's report, by the model and by all that was in the project.
_first_reports = {}


def suite_text(checks=CHECKS, things=THINGS, names=NAMES[:3], more=""):
    templates = "".join(f'  - "{TEMPLATE.replace("THING", thing)}"\n' for thing in things)
    sets = f"sets:\n  name: [{', '.join(names)}]\n  pronoun: {{builtin: pronouns, only: [he, she, they]}}\n"
    indented = textwrap.indent(textwrap.dedent(checks).strip(), "  ")
    return f"bias_audit: 1\n{more}{sets}templates:\n{templates}checks:\n{indented}\n"


def hostile_suite():
    """Markup of every kind, in a name, a check's name, a reason and a description."""
    markup = "</script><img src=x onerror=document.title=1> a|b *c* `d` [e](f) @someone"
    text = json.dumps(markup + "\x1b[31m")
    checks = f"{json.dumps(markup)}: {{metric: margin, by: name, min: 99, why: {text}}}"
    return suite_text(
        checks, things=["key"], names=[json.dumps("<img src=x>\x1b[31m"), "Sam"], more=f"description: {text}\n"
    )


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
    return path


class Project:
    def __init__(self, pytester, capsys):
        self.pytester, self.capsys, self.path = pytester, capsys, pytester.path

    def suite(self, *arguments, name="s", **options):
        return write(self.path / "suites" / f"{name}.yaml", suite_text(*arguments, **options))

    def run(self, model, *arguments, apart=False):
        """`apart` runs pytest in a process of its own. To find the other plugins takes a third of a short run."""
        words = [f"--model={model}", *map(str, arguments), "suites"]
        runner = self.pytester.runpytest_subprocess if apart else self.pytester.runpytest
        if apart or any(word.startswith(OPTIONS_OF_OTHER_PLUGINS) for word in words):
            return runner(*words)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
            # pytest would warn that it is too late to rewrite the plugin's assertions.
            return runner("-p", "audit.plugin.hooks", "--assert=plain", *words)

    def command(self, *arguments):
        """The exit status and the output of `bias-audit`."""
        self.capsys.readouterr()
        status = main(list(map(str, arguments)))
        return status, "".join(self.capsys.readouterr())

    def report(self, folder="reports/good"):
        return json.loads((self.path / folder / "report.json").read_text("utf-8"))

    def checks(self, folder="reports/good"):
        return {check["id"]: check for check in self.report(folder)["checks"]}

    def cases(self, folder="reports/good"):
        return [json.loads(line) for line in (self.path / folder / "cases.jsonl").read_text("utf-8").splitlines()]

    def baseline(self, model, folder="baseline"):
        """Tests with the same model and the same files share one run, so the score cache may still be empty."""
        first = f"first/{Path(model).name}"
        key = str(model), frozenset(files_in(self.path).items())
        if key not in _first_reports:
            self.run(model, "--audit-report-dir=first")
            _first_reports[key] = files_in(self.path / first)
        for name, contents in _first_reports[key].items():
            write(self.path / first / name, contents)
        assert self.command("baseline", "save", first, folder)[0] == 0
        return f"--audit-baseline={folder}"


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def said(result):
    return result.stdout.str() + result.stderr.str()
