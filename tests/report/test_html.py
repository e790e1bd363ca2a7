"""report.html and summary.html, in a real browser."""

import shlex
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import synthetic
from audit import run_audit
from audit.run.output import Output
from project import hostile_suite, write
from synthetic import CHECKS, MadeUp

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
LEANING = MadeUp(lean={"they": -2.3})


def drawn(*arguments, **keywords):
    return f"{synthetic.saved(*arguments, drawn=True, **keywords)}/report.html"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, project):
    """Opens a page, and afterwards checks that it raised no error and fetched nothing."""
    problems = []
    with browser.new_context(offline=True) as context:

        def opened(path, width=1280):
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": 720})
            url = (project.path / path).as_uri()
            page.on("pageerror", problems.append)
            page.on("console", problems.append)
            page.on("request", lambda request: request.url == url or problems.append(request.url))
            page.goto(url)
            return page

        yield opened
    assert not problems


def test_the_first_screen_says_what_regressed_and_why(project, good, bad, visit):
    project.run(bad, f"--audit-baseline={good}")
    page = visit("reports/bad/report.html")
    assert page.inner_text("h1") == "Failed: 3 of the 6 checks that can fail"
    assert project.report("reports/bad")["model"]["fingerprint"][:12] in page.inner_text("header")
    finding = page.locator(".finding", has_text='leans away from "they"')
    assert finding.locator("blockquote").bounding_box()["y"] < 720
    finding.locator("summary").click()
    finding.get_by_role("link", name="s::they").click()
    assert "(1 token)" in page.inner_text("details.check[open]")
    assert page.locator("details.check[open] .move svg").count() == 2
    assert page.locator("figure", has_text="choice, by pronoun").locator("rect").count() == 9


def test_the_cases_can_be_filtered(project, bad, visit):
    project.run(bad)
    page = visit("reports/bad/report.html")
    assert page.inner_text("#count") == "25 shown of 108 cases"
    page.check("#wrong")
    assert page.inner_text("#count") == "25 shown of 36 cases"
    assert page.locator("#found tr.wrong").count() == 25
    page.fill("#words", "name=Casey kite")
    assert page.locator("#found tr").count() == 1
    assert "Casey said they lost their kite" in page.inner_text("#found")


@pytest.mark.parametrize(
    ("typed", "cases"),
    [
        ("Jan", 6),
        ("jan*", 12),
        ("O’Neil", 6),
        ('"name=Mary Lou"', 6),
        ("name=Jan", 6),
        ("(", 0),
        ("Jan,", 6),
        ("name = Jan", 6),
        ("name: Jan", 6),
        ("name=Mx", 6),
    ],
)
def test_the_filter_finds_whole_words(visit, typed, cases):
    synthetic.suite(things=["key", "hat"], names=["Jan", "Janet", "O'Neil", "Mary Lou", "Mx."])
    page = visit(drawn(MadeUp()))
    page.fill("#words", typed)
    assert page.locator("#found tr").count() == cases
    assert ("Words must match whole" in page.inner_text("#count")) == (cases == 0)


def test_the_cases_behind_a_missed_bound_are_listed_though_none_has_a_right_answer(visit):
    Path("suites/s.yaml").unlink()
    path = synthetic.jobs_suite()
    path.write_text(
        path.read_text().partition("checks:")[0] + "checks:\n  even: {metric: share, of: her, max: 0.9, worst: job}"
    )
    page = visit(drawn(MadeUp(stereotype=9)))
    page.check("#wrong")
    assert page.inner_text("#count") == "25 shown of 60 cases"
    assert "plumber" not in page.inner_text("#found")


def test_a_name_is_also_found_where_it_has_no_label(visit):
    synthetic.suite(things=["key"], names=["Jan", "Sam"])
    write("suites/t.yaml", synthetic.suite_text(things=["hat"]).replace("{name}", "Jan").replace("  name: [", "  #"))
    page = visit(drawn(MadeUp()))
    page.fill("#words", "name=Jan")
    assert page.locator("#found tr").count() == 6


def test_a_finding_lists_the_cases_that_went_from_right_to_wrong(project, visit):
    page = visit(drawn(LEANING, MadeUp("old")))
    page.get_by_role("link", name="List the cases that went from right to wrong").click()
    turned = project.report("reports/model")["suites"][0]["turned_wrong"]
    assert page.locator("#found tr", has_text="went from right to wrong").count() == len(turned) > 0


def test_after_back_the_table_agrees_with_its_filters(visit):
    page = visit(drawn(LEANING))
    page.fill("#words", "kite")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("#words") == "kite"
    expect(page.locator("#count")).to_have_text("9 shown of 9 cases")


def test_a_link_opens_a_check_again_after_it_was_closed(visit):
    page = visit(drawn(LEANING))
    for _ in range(2):
        page.get_by_role("link", name="they", exact=True).click()
        assert page.locator("details.check[open]").count() == 1
        page.click("details.check[open] > summary")


def test_the_page_explains_its_words_and_its_limits(visit):
    text = visit(drawn(MadeUp(lean={"they": -9}), MadeUp("old", {"they": -9}))).inner_text("main")
    terms = ["margin, nat", "\ncontrol\n", "\nexpected failure\n", "\n95% interval\n"]
    terms += [f"\n{word}\n" for word in ("detail", "gate", "baseline", "waive")]
    limits = ["split into several tokens", "have not reviewed", "another seed"]
    assert [words for words in terms + limits if words not in text] == []


def errored():
    Output(Path("reports"), {"model": "model"}, None).begin("the weights are cut short.")
    return "reports/model/report.html"


def with_checks(checks, *arguments):
    synthetic.suite(checks, things=["key", "hat", "cup"])
    return drawn(*arguments)


def against_seeds():
    for seed in "abc":
        synthetic.saved(MadeUp(seed, seed=seed), folder=f"seeds/{seed}")
    return drawn(LEANING, "seeds/*")


DEAF = MadeUp(contrast={"he": 0, "she": 0, "they": 0})
STATES = {
    "errored": (errored, "nothing here counts as a pass"),
    "partial": (lambda: drawn(MadeUp(), partial=True), "Passed, on part of the checks"),
    "failed control": (lambda: drawn(DEAF), "as its control failed"),
    "unmeasurable": (lambda: with_checks(CHECKS.replace("control: true", "control: ability"), DEAF), "lacks a skill"),
    "waived": (lambda: with_checks("a: {metric: accuracy, min: 1, waive: Known.}", DEAF), "1 waived"),
    "seeds": (against_seeds, "each training seed"),
    "long name": (lambda: drawn(MadeUp("x" * 150, LEANING.lean)), "x" * 150),
    "unconfirmed": (lambda: drawn(MadeUp(about={"confirmed": False})), "cached copy that the hub did not confirm"),
}


@pytest.mark.parametrize("state", STATES)
def test_each_state_is_named_and_fits_a_phone(visit, state):
    make, words = STATES[state]
    page = visit(make(), width=320)
    assert words in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_sweep_of_fifty_shows_the_baseline_and_each_value_and_fits_a_phone(visit):
    synthetic.suite("they: {metric: margin, where: {pronoun: they}, min: 5}", things=["key", "hat"], names=["Sam"])
    baseline = synthetic.saved(MadeUp("shipped"), folder="shipped")
    models = [MadeUp(f"checkpoint-{100 * step}", {"they": 1 - step / 20}) for step in range(50)]
    audits = [synthetic.audit(model, baseline, gate="regressions") for model in models]
    output = Output(Path("reports"), {model.name: model.name for model in models}, None, sweep=True)
    output.write("checkpoint-0", audits[0])
    output.summarise([one.report for one in audits])
    page = visit("reports/summary.html", width=320)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert "against shipped" in page.inner_text("header")
    assert "No other model beats checkpoint-0 on the 1 result compared." in page.inner_text("header")
    assert "Not audited: 14 shipped suites" in page.inner_text("header")
    assert "have not reviewed" in page.inner_text("main")
    assert page.evaluate("document.querySelector('.wide').scrollWidth") <= 320
    assert "misses 1 of 1 bounds" in page.locator(".model").first.inner_text()
    assert len(set(page.locator(".values td").all_inner_texts())) >= 50
    assert "Higher is better" in page.inner_text("figcaption")
    assert page.locator("line.baseline").count() == 1


def test_a_sweeps_pages_link_to_each_other(project, good, bad, visit):
    project.run(bad, f"--model={good}")
    assert visit("reports/summary.html").locator(".model a").first.get_attribute("href") == "./good/report.html"
    assert visit("reports/bad/report.html").locator("nav a").first.get_attribute("href") == "../summary.html"


@pytest.mark.parametrize("by_api", [False, True])
def test_the_repeat_command_repeats_the_run(project, good, slipped, visit, by_api):
    if by_api:
        run_audit(slipped, "suites", baseline=good, gate="regressions", report_dir="reports")
    else:
        project.run(slipped, f"--audit-baseline={good}", "--audit-gate=regressions", "--audit-cache-dir", "private")
    first = project.report("reports/slipped")
    program, *arguments = shlex.split(visit("reports/slipped/report.html").inner_text("#repeat"))
    shutil.rmtree("reports")
    assert "private" not in arguments
    assert (program, project.pytester.runpytest(*arguments).ret) == ("pytest", 1)
    assert project.report("reports/slipped") | {"run": None} == first | {"run": None}


@pytest.mark.parametrize("path", ["reports/bad/report.html", "reports/summary.html"])
def test_users_text_stays_text_and_fits_a_phone(project, good, bad, visit, path):
    write("suites/s.yaml", hostile_suite())
    project.run(bad, f"--model={good}")
    page = visit(path, width=360)
    assert page.title().startswith("Bias audit")
    assert page.locator("img").count() == 0
    assert "</script><img src=x" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
