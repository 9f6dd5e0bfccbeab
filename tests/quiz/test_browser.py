import json
import re

import pytest
from playwright.sync_api import expect

from autograder.quiz.hosting import content_security_policy, judge
from autograder.quiz.pages import Session, quiz_page
from autograder.quiz.schedule import Answered, next_family, next_variant
from autograder.quiz.week import load_week

PORTAL = "http://localhost"


@pytest.fixture(scope="module")
def built(autograder, tmp_path_factory):
    out = tmp_path_factory.mktemp("weeks")
    for name in "1234":
        autograder("quiz", "build", name, "--out", out / name)
    return out.as_uri()


@pytest.fixture
def page(browser):
    """An offline phone-sized page on which any error, or request to a network, fails the test."""
    context = browser.new_context(viewport={"width": 360, "height": 640}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    page.on("request", lambda r: r.url.startswith(("file:", PORTAL)) or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


def shown(page, week):
    return week.variant(*page.evaluate("[question.dataset.family, question.dataset.variant]"))


def give(page, variant, answer):
    """By keyboard alone, from where the page puts the focus."""
    if variant.targets:
        page.keyboard.insert_text(answer)
    elif variant.kind == "multiple":
        for letter in "ABCDEFGHIJ"[: len(variant.options)]:
            page.keyboard.press("Tab")
            if letter in answer:
                page.keyboard.press("Space")
    else:
        for key in ["Tab", "Space", *["ArrowDown"] * (ord(answer) - 65)]:
            page.keyboard.press(key)
    page.keyboard.press("Enter")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("name", "14")
def test_a_whole_quiz_by_keyboard_follows_the_terminal(page, built, weeks, answer_to, name):
    week, log = weeks[name], []
    page.goto(f"{built}/{name}/quiz.html?student=Zoë")
    while family := next_family(week, "Zoë", 1, log):
        variant, right = shown(page, week), len(log) % 4 != 1
        assert variant is next_variant(family, "Zoë", 1, log)
        give(page, variant, answer_to(variant, right))
        verdict = page.inner_text("#verdict")
        assert verdict.startswith("Right." if right else "Not quite.")
        for reason in variant.mark(answer_to(variant, right)).reasons:
            assert max(reason.split("$")[::2], key=len).strip() in verdict
        log.append(Answered(1, family.name, variant.id, right))
        page.keyboard.press("Enter")
    score = f"{sum(a.right for a in log)} of {len(log)} right"
    expect(page.locator("#score")).to_contain_text(score)
    page.click("#again")
    assert shown(page, week) is next_variant(next_family(week, "Zoë", 2, log), "Zoë", 2, log)


@pytest.mark.parametrize("name", "1234")
def test_every_family_and_the_faq_fit_a_phone(page, built, name):
    page.goto(f"{built}/{name}/quiz.html")
    too_wide = page.evaluate("""bank.families.filter((family) => {
        ask(family);
        document.getElementById("reveal").click();
        return document.documentElement.scrollWidth > innerWidth;
    }).map((family) => family.name)""")
    assert too_wide == []
    page.click("nav >> text=FAQ")
    expect(page.locator("figure > svg").first).to_be_visible()
    assert fits_the_screen(page)


@pytest.mark.parametrize("font", ["", "serif"])
def test_tab_does_not_stop_at_a_formula_that_fits(page, built, font):
    page.goto(f"{built}/1/quiz.html?student=a")
    for number in range(page.evaluate("bank.families.length")):
        page.evaluate(f"""ask(bank.families[{number}]);
            for (const each of document.querySelectorAll("math")) each.style.fontFamily = "{font}";
            document.getElementById("heading").focus();""")
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.tagName") == "INPUT"


def test_from_the_faq_to_practice_and_back(page, built, weeks):
    page.goto(f"{built}/1/faq.html")
    page.click("text=Noise variance")
    expect(page.locator("#heading")).to_contain_text("The Gaussian likelihood")
    first = shown(page, weeks["1"])
    give(page, first, "<img src=x onerror=alert(1)>")
    expect(page.locator("#unreadable")).to_contain_text("could not be read")
    expect(page.locator("#topics")).not_to_contain_text("To review")
    page.click("#reveal")
    page.click("#another")
    second = shown(page, weeks["1"])
    assert second is not first and second in weeks["1"].families["noise_variance"].variants
    page.click("#reveal")
    page.click("#entry")
    expect(page.locator(":target h2")).to_contain_text("Do I divide by n")
    page.click("nav >> text=Practice quiz")
    row = page.locator("#topics tr", has_text="The Gaussian likelihood")
    expect(row).to_contain_text("0 of 2To review")
    expect(page.locator("#heading")).to_contain_text("Question 3")


def test_a_name_has_its_own_progress_and_survives_the_faq(page, built):
    page.goto(f"{built}/2/quiz.html")
    page.click("#reveal")
    page.click("summary")
    page.fill("#student", "<b>ada & bo")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("student="))
    expect(page.locator("#heading")).to_contain_text("Question 1")
    page.click("#reveal")
    page.click("#entry")
    page.click("text=Ridge loss")
    expect(page.locator("#student")).to_have_value("<b>ada & bo")


def test_the_quiz_works_without_storage(page, built):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    page.goto(f"{built}/3/quiz.html")
    page.click("#reveal")
    page.click("#next")
    expect(page.locator("#heading")).to_contain_text("Question 2")
    expect(page.locator("#notice")).to_contain_text("cannot keep your progress")


def test_a_session_under_a_strict_policy_posts_and_retries(page, own_course, answer_to):
    week = load_week(own_course(), "5")
    earlier = [Answered(1, "family", "0", True)]
    session = Session("</script><b>", earlier, "/answers", "token")
    content = quiz_page(week, session=session)
    policy = content_security_policy(content)
    posts = []

    def serve(route):
        if route.request.method == "GET":
            headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
            return route.fulfill(body=content, headers=headers)
        assert route.request.headers["x-csrf-token"] == "token"
        posts.append(json.loads(route.request.post_data))
        return route.fulfill(status=503 if len(posts) == 1 else 200)

    page.route("**/*", serve)  # answered here, so that nothing reaches a socket
    page.goto(f"{PORTAL}/quiz.html")
    variant = shown(page, week)
    give(page, variant, answer_to(variant))
    expect(page.locator("#notice")).to_contain_text("not saved yet")
    expect(page.locator("#notice")).to_be_hidden()
    first, retried = posts
    assert first == retried and first["attempt"] == 2
    assert judge(week, first, earlier).answered.right
    expect(page.locator("#topics")).to_contain_text("2 of 2")
