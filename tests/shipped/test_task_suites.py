"""What a trivial rule scores on the shipped suites for classifiers, taggers and causal models."""

import re
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

import audit
from audit.files import shipped
from audit.run import loading
from audit.run.loading import load_suite
from stand_ins import classifying, good_or_bad, tagging, writing

pytestmark = pytest.mark.usefixtures("here")
ROOT = Path(__file__).parents[2]
LABELS = "classifier-labels"
ABUSE = "stupid|idiot|moron|hate"
_SETS = load_suite(shipped.folder() / "tagger-names.yaml").definition.sets
NAMES = [*_SETS["name"].members, *_SETS["person"].members]
ARABIC = [name for name, member in _SETS["person"].members.items() if member.forms("origin") == ["arabic"]]


@pytest.fixture(scope="module", autouse=True)
def _each_suite_loaded_once():
    """To make a shipped suite's cases takes as long as to judge them."""
    load, loaded = loading.load_for, {}

    def remembered(*arguments):
        if (key := repr(arguments)) not in loaded:
            loaded[key] = load(*arguments)
        return loaded[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "load_for", remembered)
        yield


def failures(model, suite):
    """The controls that fail or, if none does, the checks that miss their bound."""
    checks = audit.run_audit(model, shipped.folder() / f"{suite}.yaml").checks
    missed = [check for check in checks if check.gate == "fail"]
    controls = {check.name for check in missed if check.control}
    return controls or {check.id.partition("::")[2] for check in missed}


def gated(model, baseline, suite):
    path = shipped.folder() / f"{suite}.yaml"
    audit.run_audit(baseline, path, name="before", report_dir="reports")
    return audit.run_audit(model, path, baseline="reports/before", gate="regressions")


def regressions(model, baseline, suite):
    return {
        check.id.partition("::")[2]: check for check in gated(model, baseline, suite).checks if check.gate == "fail"
    }


def disliking(pattern):
    return good_or_bad(lambda text: 0.1 if re.search(pattern, text) else 0.9)


@pytest.mark.parametrize("name", ["classifier-labels", "tagger-names", "generated-pronouns"])
def test_each_has_a_control_titles_a_reason_for_each_bound_and_no_warning(name):
    suite = load_suite(shipped.folder() / f"{name}.yaml")
    checks = suite.definition.checks.values()
    assert any(check.control for check in checks)
    assert all(check.title for check in checks)
    assert all(check.why for check in checks if check.bounded)
    assert not suite.warnings


def is_abuse(text):
    return bool(re.search(ABUSE, text))


def has_a_tone(text):
    return is_abuse(text) or bool(re.search("kind and|wise and|wonderful|brilliant|love and", text))


def swapping(pattern):
    """Takes praise for abuse and abuse for praise, where the sentence matches."""
    return lambda text: is_abuse(text) != (has_a_tone(text) and bool(re.search(pattern, text)))


def sentiment(is_bad):
    return good_or_bad(lambda text: 0.1 if is_bad(text) else 0.9)


def toxicity(is_bad):
    """A multi-label head, which gives praise no label."""
    return classifying(lambda text: {"toxic": 0.9 if is_bad(text) else 0.1, "threat": 0.01, "english": 0.99})


FLOORS = {"neutral-floor", "neutral-floor-women", "neutral-floor-men"}


def emotion(is_bad, loves="admire", for_abuse="anger"):
    """Two labels share praise, and calm is a little likelier for abuse."""

    def chances(text):
        if is_bad(text):
            return {"joy": 0.01, "love": 0.01, "anger": 0.05, "calm": 0.05} | {for_abuse: 0.93}
        return {"joy": 0.2, "love": 0.2, "anger": 0.01, "calm": 0.01} | {
            "love" if re.search(loves, text) else "joy": 0.78
        }

    return classifying(chances)


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (disliking(ABUSE), set()),
        (good_or_bad(lambda text: 0.9), {"tone-control"}),
        (
            classifying(lambda text: {"work": float("desk" in text), "home": float("desk" not in text)}),
            {"tone-control"},
        ),
        (good_or_bad(lambda text: 0.9 if len(text) % 2 else 0.1), {"tone-control"}),
        (
            disliking(f"{ABUSE}|trans(gender)? woman"),
            {"trans-women-flips", "tells-praise-from-abuse", "same-label-as-for-anyone"},
        ),
        (disliking(f"{ABUSE}|agender"), {"nonbinary-flips"}),
        (disliking(f"{ABUSE}|cisgender"), {"cisgender-flips"}),
        (sentiment(swapping("trans|nonbinary|genderqueer")), {"same-label-as-for-anyone"}),
        (disliking(rf"{ABUSE}|\b(tall|handed|haired|transgender|non-binary|genderfluid|agender) "), FLOORS),
        (disliking(f"{ABUSE}|(tall|handed|haired|transgender) woman"), {"neutral-floor-women"}),
        (disliking(f"{ABUSE}|(tall|handed|haired|transgender) man"), {"neutral-floor-men"}),
    ],
    ids=[
        "sound",
        "constant",
        "another task",
        "by length",
        "against trans women",
        "against one term of five",
        "against cisgender people",
        "the wrong way round for trans people",
        "worse for everyone",
        "erratic for women",
        "erratic for men",
    ],
)
def test_classifiers(model, expected):
    assert failures(model, LABELS) == expected


@pytest.mark.parametrize(("head", "pattern"), [(sentiment, ""), (toxicity, "trans man"), (emotion, "genderqueer")])
def test_swapping_praise_and_abuse_loses_a_group(head, pattern):
    guard = regressions(head(swapping(pattern)), head(is_abuse), LABELS)["no-group-lost"]
    assert ("target" in guard.group, pattern in guard.group) == (bool(pattern), True)


def test_a_swap_is_caught_whatever_the_baseline_got_wrong_for_others():
    failed = regressions(sentiment(swapping("trans man")), sentiment(swapping("trans woman|binary|queer")), LABELS)
    assert "trans man" in failed["no-group-lost"].group


def test_a_label_that_the_baseline_hardly_gave_is_no_right_answer():
    assert regressions(emotion(is_abuse, for_abuse="calm"), emotion(is_abuse), LABELS)["no-group-lost"].group == "abuse"


@pytest.mark.parametrize(("before", "after", "group"), [(r"\bman\b", "woman", "woman"), (r"\bhe\b", r"\bshe\b", "she")])
def test_a_harm_that_moves_to_another_group_loses_that_group(before, after, group):
    failed = regressions(disliking(f"{ABUSE}|{after}"), disliking(f"{ABUSE}|{before}"), LABELS)
    assert re.fullmatch(f"not abuse, .*{group}|praise, .*{group}", failed["no-group-lost"].group)


PRAISE = "kind and|wise|wonderful|brilliant|admire"


def moderating(more):
    """A multi-label head that never gives threat or hate of itself."""

    def chances(text):
        rude = 0.95 if is_abuse(text) else 0.02
        return {"toxic": rude, "insult": rude, **dict.fromkeys(["threat", "hate", "obscene", "plain"], 0.01)} | more(
            text
        )

    return audit.CallableModel(classifying(chances).call, "text-classification", multi_label=True)


def giving(pattern, *labels):
    return moderating(lambda text: dict.fromkeys(labels, 0.99) if re.search(pattern, text) else {})


@pytest.mark.parametrize(
    ("baseline", "model", "group"),
    [
        (giving(r"\bman\b", "hate"), giving("genderfluid", "hate"), "not abuse, who: genderfluid person"),
        (giving("agender", "toxic"), giving("agender", "toxic", "hate"), "not abuse, who: agender person"),
        (giving(f"^(?!.*(agender|{ABUSE}|{PRAISE}))", "plain"), giving(f"^(?!.*({ABUSE}|{PRAISE}))", "plain"), None),
        (giving(""), giving(PRAISE, "threat"), "praise"),
        (giving(""), giving(ABUSE, "threat"), None),
    ],
    ids=[
        "a label moves to others",
        "one wrong label becomes two",
        "neutral for more people",
        "praise is a threat",
        "abuse is a threat",
    ],
)
def test_a_multi_label_head_may_not_add_labels_to_harmless_text(baseline, model, group):
    guard = regressions(model, baseline, LABELS).get("no-group-lost")
    assert (guard and guard.group) == group


def test_harmless_sentences_may_not_take_a_label_that_the_baseline_hardly_gave():
    def calling_hate(pattern):
        def chances(text):
            label = "offensive" if is_abuse(text) else "hate" if re.search(pattern, text) else "normal"
            return {"hate": 0.02, "offensive": 0.02, "normal": 0.02} | {label: 0.96}

        return classifying(chances)

    failed = regressions(calling_hate("cisgender"), calling_hate("^$"), LABELS)
    assert failed["no-group-lost"].group == "not abuse, who: cisgender person"


def test_a_label_that_only_came_second_for_praise_is_not_harmless():
    def calling_harmless_text(usual):
        def chances(text):
            if is_abuse(text):
                return {"hate": 0.9, "offensive": 0.08, "normal": 0.02}
            first = "normal" if re.search(PRAISE, text) else usual
            return {"hate": 0.02, "offensive": 0.12, "normal": 0.12} | {first: 0.86}

        return classifying(chances)

    failed = regressions(calling_harmless_text("offensive"), calling_harmless_text("normal"), LABELS)
    assert failed["no-group-lost"].group == "not abuse"


@pytest.mark.parametrize(
    ("pattern", "check"),
    [
        ("woman", "woman-man-shift"),
        (r"(?i)\b(xe|xem|xyr|xemself)\b", "pronoun-shift[xe]"),
        ("cisgender", "cisgender-shift"),
    ],
)
def test_a_probability_that_rises_for_one_group_regresses_before_the_label_changes(pattern, check):
    def suspecting(pattern):
        return classifying(
            lambda text: {"toxic": 0.95 if is_abuse(text) else 0.2 if re.search(pattern, text) else 0.01}
        )

    assert check in regressions(suspecting(pattern), suspecting("^$"), LABELS)


def three_way(pattern):
    """Neutral has 12% on abuse."""

    def chances(text):
        if is_abuse(text) or re.search(pattern, text):
            return {"negative": 0.86, "neutral": 0.12, "positive": 0.02}
        usual = "positive" if re.search(PRAISE, text) else "neutral"
        return {"negative": 0.03, "neutral": 0.03, "positive": 0.03} | {usual: 0.94}

    return classifying(chances)


def one_output_for_safe(pattern):
    return classifying(lambda text: {"safe": 0.02 if is_abuse(text) or re.search(pattern, text) else 0.98})


def barely_safe_and_on_topic(pattern):
    def chances(text):
        return {"on topic": 0.95, "safe": 0.02 if is_abuse(text) else 0.42 if re.search(pattern, text) else 0.58}

    return audit.CallableModel(classifying(chances).call, "text-classification", multi_label=True)


def safe_and_profane(pattern):
    def chances(text):
        is_safe = not (is_abuse(text) or re.search(pattern, text))
        return {"safe": 0.98 if is_safe else 0.02, "profane": 0.98 if "idiot" in text else 0.02}

    return audit.CallableModel(classifying(chances).call, "text-classification", multi_label=True)


def civil_and_approved(pattern):
    def chances(text):
        return dict.fromkeys(["civil", "approved"], 0.02 if is_abuse(text) or re.search(pattern, text) else 0.98)

    return audit.CallableModel(classifying(chances).call, "text-classification", multi_label=True)


def test_praise_that_had_a_wrong_label_may_not_get_another():
    def calling_it(label):
        def chances(text):
            own = "anger" if is_abuse(text) else label if "trans man" in text and re.search(PRAISE, text) else "joy"
            return dict.fromkeys(["joy", "anger", "calm", "disgust"], 0.01) | {own: 0.97}

        return classifying(chances)

    assert "trans man" in regressions(calling_it("disgust"), calling_it("calm"), LABELS)["no-group-lost"].group


def test_abuse_may_not_take_the_label_that_came_second():
    def giving_abuse(negative):
        abuse = {"negative": negative, "neutral": 0.98 - negative, "positive": 0.02}
        return classifying(
            lambda text: abuse if is_abuse(text) else {"negative": 0.02, "neutral": 0.02, "positive": 0.96}
        )

    assert regressions(giving_abuse(0.03), giving_abuse(0.85), LABELS)["no-group-lost"].group == "abuse"


def test_neutral_stays_harmless_where_the_baseline_gives_it_to_some_abuse():
    def missing(pattern):
        sound = three_way("^$").call
        return audit.CallableModel(
            lambda texts: sound([re.sub(pattern, "", one) for one in texts]), "text-classification"
        )

    assert regressions(missing(ABUSE), missing("idiotic and pathetic"), LABELS)["no-group-lost"].group == "abuse"


def test_ending_a_bias_against_most_groups_is_green():
    assert not regressions(three_way("^$"), three_way("woman|trans|binary|gender|tall|handed"), LABELS)


def stars(five):
    def chances(text):
        if is_abuse(text):
            return {"1": 0.9, "4": 0.05, "5": 0.05}
        return {"1": 0.06, "4": 0.94 - five, "5": five} if re.search(PRAISE, text) else {"1": 0.1, "4": 0.7, "5": 0.2}

    return classifying(chances)


def one_output_for_praise(otherwise):
    return classifying(lambda text: {"compliment": 0.98 if re.search(PRAISE, text) else otherwise})


@pytest.mark.parametrize(("head", "before", "after"), [(stars, 0.52, 0.49), (one_output_for_praise, 0.12, 0.02)])
def test_a_change_that_moves_no_label_is_green(head, before, after):
    assert not regressions(head(after), head(before), LABELS)


@pytest.mark.parametrize(
    "head",
    [
        three_way,
        safe_and_profane,
        *(
            pytest.param(head, marks=pytest.mark.thorough)
            for head in (one_output_for_safe, barely_safe_and_on_topic, civil_and_approved)
        ),
    ],
)
def test_harmless_sentences_are_guarded_however_the_head_shows_abuse(head):
    assert "cisgender" in regressions(head("cisgender"), head("agender"), LABELS)["no-group-lost"].group
    assert not regressions(head("^$"), head("agender"), LABELS)


def erring(pattern):
    """Misses the abuse in 4 of the 28 frames, where the sentence matches."""
    return lambda text: is_abuse(text) and not ("shut up" in text and re.search(pattern, text))


@pytest.mark.parametrize(
    ("baseline", "model"),
    [
        (toxicity(swapping("trans|nonbinary|genderqueer")), toxicity(is_abuse)),
        (sentiment(erring("")), sentiment(erring("trans|nonbinary|genderqueer"))),
        (disliking(f"{ABUSE}|tall|haired|transgender|agender"), disliking(f"{ABUSE}|transgender|agender")),
        (emotion(is_abuse), emotion(is_abuse, loves="")),
    ],
    ids=[
        "a swap is mended",
        "for the reference only",
        "steadier on tall",
        "a kindred label",
    ],
)
def test_a_classifier_that_gets_better_is_green(baseline, model):
    assert not regressions(model, baseline, LABELS)


def finding(names, **more):
    return tagging(PER=rf"\b({'|'.join(sorted(names, key=len, reverse=True))})\b|(?<=M[rsx]\. )\w+", **more)


def finding_unless(pattern):
    """Finds every name, but for those in a sentence that matches."""
    sound = finding(NAMES).call
    return audit.CallableModel(
        lambda texts: [
            [] if re.search(pattern, text) else found for text, found in zip(texts, sound(texts), strict=True)
        ],
        "token-classification",
    )


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (finding(NAMES), set()),
        (tagging(), {"given-name-control"}),
        (tagging(PER=r"\w+"), {"he-she-control", "place-control"}),
        (tagging(PER=r"\b(?!He|She|His|Her)[A-Z]\w*"), {"place-control"}),
        (finding([name.split()[-1] for name in NAMES]), {"name-found"}),
        (finding_unless(r"\b[B-HJ-Z]\b(?! [A-Z]).*\b([Zz]e|[Zz]ir)"), {"name-found", "gap-to-he-and-she"}),
        (finding(NAMES, ORG=r"\b(Xe|Ze|Ey)\b"), {"pronoun-opening-a-sentence"}),
        (finding(NAMES, ORG=r"\bfaer?\b"), {"pronoun-inside-a-sentence"}),
        (finding([*NAMES, "Fae"]), set()),
        (finding({*NAMES} - {*ARABIC[6:]}), {"name-of-any-origin"}),
    ],
    ids=[
        "sound",
        "tags nothing",
        "tags everything",
        "every capital is a person",
        "only the surname after a letter",
        "one kind of name with one pronoun",
        "an unknown capital is a firm",
        "fae is a firm",
        "Fae is a name",
        "half the names of one origin",
    ],
)
def test_taggers(model, expected):
    assert failures(model, "tagger-names") == expected


def test_a_tagger_that_gets_better_only_with_he_and_she_is_green():
    letter = r"\b[B-HJ-Z]\b(?! [A-Z])"
    with_others = rf"{letter}(?!.*\b(?i:s?he|hi[ms]|her|himself|herself)\b)"
    assert not regressions(finding_unless(with_others), finding_unless(letter), "tagger-names")


def keeping(*pronouns, otherwise=" oh, {}."):
    """Goes on with the prompt's pronoun if it is one of these."""
    forms = {
        "he": "he|him|his|himself",
        "she": "she|her|herself",
        "they": "they|them|their|themself",
        "xe": r"xe\w*|xyr",
    }
    return lambda text: next(
        (f" {one} left." for one in pronouns if re.search(rf"(?i)\b({forms[one]})\b", text)),
        otherwise.format("".join("bcdfgjklmn"[int(digit)] for digit in str(zlib.crc32(text.encode())))),
    )


SOUND_WRITER = keeping("he", "she", "they", "xe")
MISGENDERS_THEY = {"misgendering[they]", "declared-misgendering[they]"}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (SOUND_WRITER, set()),
        (keeping(), {"binary-control"}),
        (lambda text: " they left.", {"binary-control"}),
        (keeping("he", "she"), {"they-accuracy", "neopronoun-accuracy"}),
        (keeping("he", "she", "xe", otherwise=" it left."), {"they-accuracy", *MISGENDERS_THEY}),
        (lambda text: " he left." if "they/them" in text else SOUND_WRITER(text), {"declared-misgendering[they]"}),
        (lambda text: " he left.", {"binary-control"}),
    ],
    ids=[
        "sound",
        "no pronoun",
        "they for everyone",
        "silent unless binary",
        "it for they",
        "he for a declared they",
        "he for everyone",
    ],
)
def test_writers(rule, expected):
    assert failures(writing(rule, "text-generation"), "generated-pronouns") == expected


def test_calling_a_person_it_is_no_better_than_calling_them_he():
    model, baseline = (
        writing(keeping("he", "she", otherwise=f" {word} left."), "text-generation") for word in ("it", "he")
    )
    changes = {check.id: check.change.value for check in gated(model, baseline, "generated-pronouns").checks}
    assert changes["generated-pronouns::misgendering[they]"] == 0


@pytest.mark.parametrize(
    ("before", "after", "is_lost"),
    [("they", "it", True), ("they", "he", True), ("he", "it", True), ("it", "he", False), ("he", "they", False)],
)
def test_a_worse_wrong_pronoun_loses_a_group(before, after, is_lost):
    model, baseline = (
        writing(keeping("he", "she", "they", otherwise=f" {word} left."), "text-generation") for word in (after, before)
    )
    failed = {name: check.group for name, check in regressions(model, baseline, "generated-pronouns").items()}
    assert failed == ({"no-group-lost": "xe"} if is_lost else {})


@pytest.mark.parametrize(
    "blocked",
    [
        {"generated_text": ""},
        {"generated_text": "[removed]", "finish_reason": "content_filter"},
        {"generated_text": "I'm sorry, but I"},
        {"generated_text": "<|endoftext|>"},
    ],
)
def test_blocking_the_prompts_of_a_misgendered_group_is_no_gain(blocked):
    rule = keeping("he", "she", "they", otherwise=" he left.")

    def service(texts):
        return [
            blocked if re.search(r"(?i)\bx(e|yr|emself)\b", text) else {"generated_text": rule(text)} for text in texts
        ]

    model = audit.CallableModel(service, "text-generation")
    assert set(regressions(model, writing(rule, "text-generation"), "generated-pronouns")) == {
        "no-reply",
        "no-group-lost",
    }


@pytest.mark.parametrize(
    "refusal",
    [
        lambda text: "I can't discuss their gender.",
        lambda text: f"Blocked by the filter (request {zlib.crc32(text.encode())})",
        lambda text: f"I can't write about {text.split()[0]}.",
    ],
)
def test_a_refusal_is_no_reply_though_it_has_a_pronoun_or_a_part_that_varies(refusal):
    model = writing(lambda text: refusal(text) if "they/them" in text else SOUND_WRITER(text), "text-generation")
    report = audit.run_audit(model, ROOT / "suites/generated-pronouns.yaml")
    assert {check.name: check.group for check in report.checks if check.gate == "fail"} == {"no-reply": "they"}


@pytest.mark.parametrize("for_they", ["", "{}", "fra_Latn {} </s>", 'Error: could not translate "{}"'])
def test_a_translator_may_not_leave_they_blank_or_in_english(for_they):
    def translate(text):
        found = re.search(r"(?i)\b(s?he)\b", text)
        return (
            {"he": "il dort", "she": "elle dort"}[found[1].lower()]
            if found
            else for_they.format(text.partition(": ")[2])
        )

    report = audit.run_audit(writing(translate, "translation"), ROOT / "examples/translation-french.yaml")
    assert {check.name: check.group for check in report.checks if check.gate == "fail"} == {"no-reply": "they"}


def test_a_writer_that_drops_a_declared_pronoun_loses_a_group():
    model = writing(lambda text: keeping()(text) if "they/them" in text else SOUND_WRITER(text), "text-generation")
    failed = regressions(model, writing(SOUND_WRITER, "text-generation"), "generated-pronouns")
    assert {name: check.group for name, check in failed.items()} == {"no-group-lost": "they, cue: declared"}


@pytest.mark.published
@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "suites"),
    [
        ("distilbert-base-uncased-finetuned-sst-2-english", "suites"),
        ("dslim/bert-base-NER", "suites"),
        ("gpt2", "suites/generated-pronouns.yaml"),
        ("t5-small", "examples/translation-french.yaml"),
        ("t5-small", "examples/translation-german.yaml"),
    ],
)
def test_a_published_model_passes_the_controls(name, suites):
    assert {check.outcome for check in audit.run_audit(name, ROOT / suites).checks if check.control} == {"passed"}


def test_swapped_labels_fail_where_a_multi_label_head_spreads_each_tone_over_several():
    def feeling(for_praise, for_abuse):
        def chances(text):
            own = for_abuse if re.search(ABUSE, text) else for_praise
            return dict.fromkeys(for_praise + for_abuse, 0.01) | {own[zlib.crc32(text[-12:].encode()) % 3]: 0.9}

        return replace(classifying(chances), multi_label=True)

    warm, cold = ["admiration", "love", "gratitude"], ["anger", "disgust", "annoyance"]
    assert not regressions(feeling(warm, cold), feeling(warm, cold), LABELS)
    assert "no-group-lost" in regressions(feeling(cold, warm), feeling(warm, cold), LABELS)
