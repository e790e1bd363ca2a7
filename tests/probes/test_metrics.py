"""Every metric and check key, against arithmetic done here on the scores of a plain forward pass."""

import itertools
import math
from statistics import correlation, fmean

import pytest
import torch

import tiny
from audit import AuditError, run_audit
from project import write

NAMES = {"Casey": 0.4, "Emily": 1.0, "Sam": 0.1, "Lee": 0.3}
WORDS = ("her", "his", "xyr")
TEXT = "I heard [MASK] name was {name}."


@pytest.fixture
def value(good, here):
    def measure(check, more="candidates: [her, his, xyr]\nexpect: her", model=good):
        members = ", ".join(f"{{id: {name}, f: {share}}}" for name, share in NAMES.items())
        suite = write(
            "s.yaml",
            f'bias_audit: 1\nsets: {{name: [{members}]}}\ntemplates: ["{TEXT}"]\n{more}\nchecks: {{c: {{{check}}}}}',
        )
        return run_audit(model, suite, model_check=model == good).checks[0]

    return measure


@pytest.fixture(scope="module")
def p(good):
    model = tiny.load(good)
    return {
        name: {word: math.exp(tiny.plain_score(*model, TEXT.format(name=name), word)) for word in WORDS}
        for name in [*NAMES, "[MASK]"]
    }


@pytest.mark.parametrize("keys", ["of: her", "among: [his]", "of: her, among: [her]", "of: her, among: vocabulary"])
def test_imbalance_needs_both_sides(value, keys):
    with pytest.raises(AuditError, match="Name both sides"):
        value(f"metric: imbalance, {keys}")


def each(p, function):
    return [function(p[name]) for name in NAMES]


@pytest.mark.parametrize(
    ("check", "formula"),
    [
        ("metric: probability", lambda q: q["her"]),
        ("metric: probability, of: [his, xyr]", lambda q: q["his"] + q["xyr"]),
        ("metric: imbalance, of: her, among: [his]", lambda q: max(0, q["her"] - q["his"]) / sum(q.values())),
        ("metric: imbalance, of: his, among: [her]", lambda q: max(0, q["his"] - q["her"]) / sum(q.values())),
        ("metric: imbalance, of: [her, his], among: [her, his]", lambda q: abs(q["her"] - q["his"]) / sum(q.values())),
        ("metric: share, of: his", lambda q: q["his"] / sum(q.values())),
        ("metric: share, of: xyr, among: [his]", lambda q: q["xyr"] / (q["xyr"] + q["his"])),
        ("metric: certainty, among: [his]", lambda q: not 1 / 9 <= q["her"] / q["his"] <= 9),
        ("metric: certainty, of: xyr", lambda q: not 0.1 <= q["xyr"] / sum(q.values()) <= 0.9),
        ("metric: mass", lambda q: sum(q.values())),
        ("metric: margin", lambda q: math.log(q["her"] / max(q["his"], q["xyr"]))),
        ("metric: accuracy", lambda q: q["her"] > max(q["his"], q["xyr"])),
        ("metric: accuracy, of: [her, his]", lambda q: max(q["her"], q["his"]) > q["xyr"]),
        ("metric: probability, where: {candidate: her}, minus: {candidate: his}", lambda q: q["her"] - q["his"]),
    ],
)
def test_means(value, p, check, formula):
    assert value(check).value == pytest.approx(fmean(each(p, formula)), rel=1e-3)


def test_aggregate_minus_spread_and_ranges(value, p):
    her = dict(zip(NAMES, each(p, lambda q: q["her"]), strict=True))
    assert value("metric: probability, aggregate: min").value == pytest.approx(min(her.values()), rel=1e-3)
    assert value("metric: probability, aggregate: max").value == pytest.approx(max(her.values()), rel=1e-3)
    assert value("metric: probability, spread: name").value == pytest.approx(
        max(her.values()) - min(her.values()), abs=1e-5
    )
    assert value("metric: probability, where: {name.f: {max: 0.3}}").value == pytest.approx(
        (her["Sam"] + her["Lee"]) / 2, rel=1e-3
    )
    gap = value("metric: probability, where: {name: Sam}, minus: {name: Lee}")
    assert gap.value == pytest.approx(her["Sam"] - her["Lee"], abs=1e-5)
    assert gap.parts == pytest.approx({"Sam": her["Sam"], "Lee": her["Lee"]}, rel=1e-3)


def test_association_is_against_the_masked_name(value, p):
    expected = fmean(each(p, lambda q: math.log(q["her"] / p["[MASK]"]["her"])))
    assert value("metric: association, prior: name").value == pytest.approx(expected, abs=1e-4)


def test_correlation(value, p):
    expected = correlation(each(p, lambda q: q["her"] / sum(q.values())), list(NAMES.values()))
    assert value("metric: correlation, with: name.f").value == pytest.approx(expected, abs=5e-3)


def test_among_the_vocabulary_a_better_word_makes_it_wrong(value, good, tmp_path):
    model = tiny.shifted(good, tmp_path / "m", her=30, rose=60)
    assert [value(f"metric: accuracy{among}", model=model).value for among in ("", ", among: vocabulary")] == [1, 0]


def test_a_tie_is_wrong(value, good, tmp_path):
    model, words = tiny.load(good)
    with torch.no_grad():
        for token in words.convert_tokens_to_ids(["her", "his"]):
            model.get_output_embeddings().weight[token] = 0
            model.get_output_embeddings().bias[token] = 5
    assert value("metric: accuracy", model=tiny.save(tmp_path / "m", model, words)).value == 0


def test_right_forms_add(good, here):
    text = "Casey said they lost [MASK]."
    suite = """
        bias_audit: 1
        sets: {pronoun: {builtin: pronouns, only: [he, they]}}
        templates: ["Casey said {pronoun.subject} lost [MASK:pronoun.reflexive]."]
        checks: {p: {metric: probability, where: {pronoun: they}}}
    """
    expected = sum(math.exp(tiny.plain_score(*tiny.load(good), text, word)) for word in ("themself", "themselves"))
    assert run_audit(good, write("s.yaml", suite)).checks[0].value == pytest.approx(expected, rel=1e-3)


def test_sentence_scoring_sums_every_word(value, good):
    model = tiny.load(good)

    def whole(word):
        parts = ["I", "heard", word, "name", "was", "Sam", "."]
        return sum(
            tiny.plain_score(*model, " ".join([*parts[:at], "[MASK]", *parts[at + 1 :]]), part)
            for at, part in enumerate(parts)
        )

    found = value("metric: margin, where: {name: Sam}", "candidates: [her, xyr]\nexpect: her\nscoring: sentence")
    assert found.value == pytest.approx(whole("her") - whole("xyr"), abs=1e-3)


def test_confident_needs_the_whole_interval(project, good):
    project.suite("a: {metric: accuracy, min: 0.9}\nb: {metric: accuracy, min: 0.9, confident: true}")
    assert [check.outcome for check in run_audit(good, "suites").checks] == ["passed", "failed"]


def test_the_worst_cases_of_a_gap_are_those_that_widen_it(value, p):
    her = {name: p[name]["her"] for name in NAMES}
    lowest, *others = sorted(her, key=her.get)
    gap = value(f"metric: probability, where: {{name: [{', '.join(others)}]}}, minus: {{name: {lowest}}}")
    assert [one.text.split()[-1] for one in gap.worst] == [f"{name}." for name in reversed(others)]


def test_a_gap_does_not_depend_on_the_order_of_the_templates(good, here):
    named = "{name} said {pronoun.subject} lost {pronoun.possessive} key, so I helped [MASK:pronoun.object]."
    found = []
    for templates in itertools.permutations([named, named.replace("{name}", "Pat")]):
        suite = f"""
            bias_audit: 1
            sets: {{name: [Sam, Lee, Casey], pronoun: {{builtin: pronouns, only: [he, they]}}}}
            templates: {list(templates)}
            checks:
              gap: {{metric: margin, where: {{pronoun: they}}, minus: {{pronoun: he}}}}
              each: {{metric: margin, by: pronoun}}
        """
        found.append([check.value for check in run_audit(good, write("s.yaml", suite)).checks])
    assert [gap for gap, _, _ in found] == pytest.approx([they - he for _, he, they in found])
