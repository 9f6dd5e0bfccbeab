import zipfile

import pytest
from playwright.sync_api import expect

from tests.portal.harness import RIGHT, WRONG, write_assignment

PATIENCE_MS = 60_000
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true});
    document.querySelector(".drop").dispatchEvent(drop);
}"""


@pytest.fixture
def open_link(browser):
    """A phone-sized page. A script error, or anything that the policy blocks, fails the test."""
    contexts, faults = [], []

    def open_page(link):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 700}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: m.type == "error" and faults.append(m.text))
        page.goto(link)
        see(page, "Sign out")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def see(page, text):
    expect(page.locator("body")).to_contain_text(text, timeout=PATIENCE_MS)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, start, name):
    with page.expect_download(timeout=PATIENCE_MS) as download:
        start(page, name)
    return download.value.path()


def test_a_student_hands_in_work_and_watches_the_report_appear(open_link, ada):
    page = open_link(ada.link)
    assert ada.token not in page.url
    see(page, "Due 1 February 2020, 23:59 GMT")
    follow(page, "open")
    see(page, "Return three times the vector")
    handout = zipfile.ZipFile(downloaded(page, follow, "open.zip"))
    assert {"open/open.py", "open/open.ipynb", "open/check.py"} <= set(handout.namelist())
    assert b"def triple(x)" in handout.read("open/open.py")

    page.evaluate(DROP, ["first.py", WRONG])
    see(page, "You double it.")
    second = {"name": "second.py", "mimeType": "text/x-python", "buffer": RIGHT.encode()}
    page.locator("input[type=file]").set_input_files(second)
    press(page, "Hand in")
    see(page, "Correct")
    follow(page, "open")
    see(page, "Your mark: 10 / 10")
    expect(page.get_by_role("listitem").filter(has_text="Counts")).to_contain_text("second.py")
    follow(page, "Attempt 1")
    see(page, "Attempt 2 is the one that counts")
    press(page, "Sign out")
    see(page, "Open the personal link")


def test_quiz_progress_follows_a_student_and_reaches_the_instructor(open_link, ada, instructor):
    page = open_link(ada.link)
    follow(page, "FAQ")
    see(page, "How do I add?")
    follow(page, "Practice quiz")
    page.get_by_label("Your answer").fill("10")
    with page.expect_response("**/answers"):
        press(page, "Check")
    see(page, "That multiplies.")

    see(open_link(ada.link), "0 of 1 right")
    page = open_link(instructor.link)
    follow(page, "Statistics")
    see(page, "Difficulty 100%")
    see(page, "That multiplies.")


def test_an_instructor_watches_the_class_regrades_and_exports(
    open_link, server, ada, instructor, assignment
):
    page = open_link(instructor.link)
    follow(page, assignment)
    see(page, "0 students")
    ada.submit(WRONG, assignment)
    see(page, "You double it.")
    follow(page, ada.login)
    follow(page, "Attempt 1")
    see(page, "return 2 * x")

    write_assignment(server.course, assignment, factor=2)
    follow(page, "Course")
    follow(page, assignment)
    follow(page, "Regrade")
    press(page, "Preview a regrade")
    see(page, f"{ada.login}: 0 → 10")
    press(page, "Apply")
    see(page, "Marks changed: 1")
    follow(page, "Export")
    assert f"{ada.login},10,10," in downloaded(page, press, "Download grades.csv").read_text()


def test_an_instructor_extends_and_overrides(open_link, ada, instructor):
    ada.graded(RIGHT, "late")
    page = open_link(instructor.link)
    for link in ("Students", ada.login, "late"):
        follow(page, link)
    expect(page.locator(".total")).to_have_text("0 / 10")
    page.get_by_label("New due time").fill("2099-03-04T17:00")
    press(page, "Extend")
    expect(page.locator(".total")).to_have_text("10 / 10")
    page.get_by_label("Points").fill("8")
    page.get_by_label("Reason, which the student sees").fill("No comments")
    press(page, "Override")
    expect(page.locator(".total")).to_have_text("8 / 10")
    press(page, "Withdraw")
    expect(page.locator(".total")).to_have_text("10 / 10")
    follow(page, "Record")
    see(page, f"Set triple of late for {ada.login} to 8")
