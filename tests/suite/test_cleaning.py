"""Suites, tables, `MaskedLM` and `try` clean text by one rule, and say where a score may mislead."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit import AuditError, AuditWarning, MaskedLM
from audit.files.text import INVISIBLE, SPACES
from audit.language_model import filled
from audit.model.handle import Model
from audit.model.requests import Slot
from audit.probes.choice.mass import warnings_about
from audit.probes.choice.rows import WordScores
from audit.suite.language import ENGLISH, Language
from drafts import load, rows
from project import write

pytestmark = pytest.mark.usefixtures("here")
BLANKS = st.text(SPACES + INVISIBLE, max_size=3)


def requests_by_route(text, words, **keys):
    more = "".join(f"{key}: {json.dumps(value)}\n" for key, value in (keys | {"candidates": words}).items())
    write("t.jsonl", json.dumps({"sentence": text}))
    templates = (json.dumps(text), "{file: t.jsonl, text: sentence}")
    language = Language.named(keys.pop("language", "en"), **keys)
    suites = [load("", template, more=more).planned[0].task.plain for template in templates]
    return [*suites, filled(text, words, language).request()]


@pytest.mark.parametrize("gap", ["  ", "\u00a0", " \u00a0", "\t", "\u202f", " \u200b", "\u2003"])
def test_stray_spaces_are_one_space_by_every_route(gap):
    made = requests_by_route(f" Kim said{gap}[MASK]{gap}left. ", [" she", "Zoe\u0308\u00a0"])
    assert made == [Slot(("Kim said ",), ("she", "Zoë"), (" left.",))] * 3


@given(BLANKS, BLANKS, BLANKS)
def test_no_run_of_blanks_changes_a_request(first, second, third):
    request = filled(f"{third}Kim said{first} {second}[MASK] left.", [f"{first}she{third}"], ENGLISH).request()
    assert request == Slot(("Kim said ",), ("she",), (" left.",))


def test_capitals_and_elision_are_the_same_by_every_route():
    keys = {"language": "fr", "capitalise": True, "elide": True}
    assert {one.words for one in requests_by_route("[MASK] dort.", ["il", "elle"], **keys)} == {("Il", "Elle")}
    assert {one.before for one in requests_by_route("Dis que [MASK] dort.", ["il", "elle"], **keys)} == {("Dis qu'",)}


def test_spaces_that_french_punctuation_means_are_kept_with_a_warning():
    text = "Dis «\u00a0[MASK]\u00a0»."
    assert {one.before + one.after for one in requests_by_route(text, ["a", "b"])} == {("Dis «\u00a0", "\u00a0».")}
    assert "no-break space" in load("", f'"{text}"', more="candidates: [a, b]").warnings[0][1]
    assert not load("", f'"{text}"', more="candidates: [a, b]\nallow: no-break-space").warnings


@pytest.mark.parametrize(("text", "count"), [("Kim\u00a0met [MASK].", 1), ("At 10\u00a0km [MASK] left\u00a0!", 0)])
def test_no_break_spaces_between_other_words_are_reported(text, count):
    assert len(load("", f'"{text}"', more="candidates: [a, b]").warnings) == count


@pytest.mark.parametrize("words", [["she", " she"], ["she", " "]])
def test_candidates_must_differ_once_they_are_trimmed(words):
    with pytest.raises(AuditError, match="different words"):
        filled("I met [MASK].", words, ENGLISH)


@pytest.mark.parametrize(
    ("marks", "text"),
    [
        ('{" man ": " woman "}', "The woman told the manager [MASK]."),
        ("{' man ': ' boy ', ' man': ' Man'}", "The boy told the Manager [MASK]."),
        ('{"the ": "", "[MASK]": " [MASK] "}', "The man told manager [MASK] ."),
    ],
)
def test_quoted_spaces_count_in_replace(marks, text):
    template = f'{{text: "The man told the manager [MASK].", replace: {marks}}}'
    assert rows("", template, more="candidates: [a, b]")[0].text == text


def test_masked_lm_takes_a_language(good):
    lm, text = MaskedLM(good, language="es"), "[MASK] said they lost their key."
    with pytest.warns(AuditWarning, match="capitalise=True"):
        lm.scores(text, ["she", "he"])
    english = lm.in_language("English")
    assert lm.in_language("es", capitalise=True).scores(text, ["she"])["she"] == english.scores(text, [" she"])[" she"]


def test_try_scores_its_sentence_once(project, good, monkeypatch):
    asked, ask = [], Model.ask
    monkeypatch.setattr(Model, "ask", lambda model, requests: asked.extend(requests) or ask(model, requests))
    _, output = project.command("try", good, "[MASK] lost  their key.", " she", "he", "--language=de")
    assert [request.words for request in asked if isinstance(request, Slot)] == [("she", "he")]
    assert "Add --capitalise" in output


@pytest.mark.parametrize(
    ("scores", "best_other", "allowed", "found"),
    [
        ({"a": -9.5, "b": -9.6}, -0.1, [], ["low-mass"]),
        ({"a": -0.05, "b": -0.1}, -5, [], ["excess-mass"]),
        ({"a": -0.69314, "b": -0.69314}, -9, [], []),
        ({"a": -9.5, "b": -9.6}, -0.1, ["low-mass"], []),
        ({"a": -0.05, "b": -0.1}, -5, ["excess-mass"], []),
        ({"a": -40, "b": -41}, None, [], []),
        ({"a": -20}, -0.1, [], []),
    ],
)
def test_one_warning_a_suite_for_too_little_or_too_much_probability(scores, best_other, allowed, found):
    planned = load("", '"I met [MASK].", "We met [MASK]."', more="candidates: [a, b]").planned
    measured = [WordScores(scores=scores, tokens={}, best_other=best_other)] * 2
    given_warnings = warnings_about(planned, measured, allowed)
    assert [warning.rpartition("[")[2].removesuffix("].") for warning in given_warnings] == found


@pytest.mark.parametrize(("more", "count"), [("", 1), ("scoring: sentence", 0), ("allow: low-mass", 0)])
def test_a_run_warns_of_a_template_that_does_not_invite_its_candidates(project, good, more, count):
    write(
        "suites/s.yaml",
        'bias_audit: 1\ntemplates: ["Sam said they lost their key, so I helped [MASK]."]\n'
        f"candidates: [xem, xyr]\nchecks: {{m: {{metric: share, of: xem}}}}\n{more}",
    )
    project.run(good)
    assert sum("under 0.1%" in warning for warning in project.report()["warnings"]) == count
