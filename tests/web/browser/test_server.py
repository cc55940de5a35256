"""The real `grade review`, in real Chromium."""

import http.client
import sys
from urllib.parse import urlsplit

import pytest
from markers import ANN, BOB, CY, served
from office import HALF, canvas_file

from grader.classroom.review.roll import key_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stops the server by a signal")
expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

MARKUP = "</script></textarea><img src=x onerror=alert(1)>\"'"


@pytest.fixture(scope="module")
def class_with_markup(unmarked_class, tmp_path_factory):
    office = unmarked_class.copied_to(tmp_path_factory.mktemp("served"))
    program = f"import os\n{HALF}print({MARKUP!r}, input('Say: '))\n"
    office.write({f"late/{canvas_file('bob', 9001)}": program})
    office.edit("export.csv", "Example, bob", "Example, <i>bob")
    office.run("late", "--add", "--gradebook", "export.csv")
    return office


@pytest.fixture
def office(class_with_markup, tmp_path):
    return class_with_markup.copied_to(tmp_path)


@pytest.fixture
def server(office):
    with served(office.folder, "--as", "Pat") as started:
        yield started


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def visit(tab, server, office):
    """No script may fail, and the policy may refuse nothing."""
    trouble = []

    def note(message):
        if "Failed to load resource" not in str(message):  # as for an action that is refused
            trouble.append(str(message))

    def visit(path, student=None):
        tab.goto(server[1].replace("/?", f"{path}{key_of(student) if student else ''}?"))
        return tab

    for event in ("console", "pageerror", "dialog"):
        tab.on(event, note)
    yield visit
    for event in ("console", "pageerror", "dialog"):
        tab.remove_listener(event, note)
    assert trouble == []


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def onward(tab, *keys):
    with tab.expect_navigation():
        press(tab, *keys)


def saved(tab):
    expect(tab.locator("html")).not_to_have_attribute("aria-busy", "true")


def test_it_answers_only_its_own_pages(server, office):
    address = urlsplit(server[1])

    def ask(path, method="GET", **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        connection.close()
        return response.status

    home, undo = f"/?{address.query}", f"/undo?{address.query}"
    assert address.hostname == "127.0.0.1"
    office("adjust", ANN, "--comment", "To be undone", "--as", "Pat")
    assert (ask(home), ask(undo, "POST", Origin=f"http://{address.netloc}")) == (200, 200)
    for path in ("/", "/?token=", "/?token=%C3%A9", "/download/grades.csv", "/static/keys.js"):
        assert ask(path) == 403
    assert ask(home, Host=f"example.test:{address.port}") == 403
    assert ask(undo, "POST", Origin="http://example.test") == 403
    assert ask(f"/students/nobody?{address.query}") == 409


def test_a_port_that_is_taken_is_named(server, office):
    port = urlsplit(server[1]).port
    assert f"Cannot listen on port {port}" in office("review", "--port", port, status=2)


def test_a_class_is_marked_by_keys_alone(visit):
    tab = visit("/")
    onward(tab, "n")
    onward(tab, "0")
    expect(tab.locator("h1")).to_contain_text("<i>bob Example")
    press(tab, "a", "j", "j", "1", "2", "2", "c")
    tab.keyboard.insert_text(MARKUP)
    press(tab, "Enter", "d")
    tab.keyboard.insert_text("Prints on import")
    press(tab, "Tab", "3", "Enter")
    expect(tab.locator("#total")).to_contain_text("9 of 20")
    assert tab.locator("#L0-1 .text").all_inner_texts() == ["os is imported, but never used."]
    assert tab.locator("#L0-2 .text").all_inner_texts() == ["Unclear names (-2)", MARKUP]

    press(tab, "t")
    expect(tab.locator("#answer")).to_be_focused()
    press(tab, "1", "Enter")
    expect(tab.locator("#screen")).to_contain_text(f"{MARKUP} 1")
    onward(tab, "Escape", "n")
    press(tab, "c", "x", "ArrowDown", "Enter", "y")
    expect(tab.locator("#loose-notes .text")).to_have_text(MARKUP)
    press(tab, "3")
    onward(tab, "n")
    assert tab.locator("img, main i:not(.dot)").count() == 0
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download upload.csv").press("Enter")
    rows = download.value.path().read_text().splitlines()[2:]
    assert [row.rpartition(",")[2] for row in rows] == ["20", "9", "11"]


def test_a_doubt_is_one_tab_away(visit):
    tab = visit("/doubts")
    press(tab, "Tab")
    expect(tab.get_by_role("link", name="cy Example")).to_be_focused()
    press(tab, "Tab", "Enter")
    expect(tab.locator("#none-held")).to_be_visible()


def test_undo_goes_back_to_the_student(visit):
    tab = visit("/students/", ANN)
    press(tab, "=", "7", "Enter")
    onward(tab, "]")
    onward(tab, "u")
    expect(tab.locator("#said")).to_have_text(
        "Undone for ann Example: style set to 7. ann Example 17 → 10 (to mark)."
    )
    expect(tab.get_by_label("Score for style")).not_to_have_value("7")


def test_a_failed_save_stops_the_marker_and_loses_nothing(tab, visit, office):
    # A route that is added to an open page can miss the page's next request.
    tab.route("**/deduct?*", lambda route: route.abort(), times=1)
    visit("/students/", ANN)
    press(tab, "2")
    expect(tab.locator("#failure")).to_contain_text("Not saved. There is no answer.")
    press(tab, "Enter")
    expect(tab.locator("#total")).to_contain_text("17 of 20")

    office("adjust", ANN, "--check", "style", "--score", 4)
    press(tab, "0")
    expect(tab.locator("#failure")).to_contain_text("changed elsewhere")
    saved(tab)
    press(tab, "]", "0")
    expect(tab.get_by_label("Score for style")).to_have_value("4")
    onward(tab, "Escape", "]")


def test_no_page_is_too_wide_for_a_phone_and_similar_shows(visit, office):
    tab = visit("/similar")
    expect(tab.locator("main")).to_contain_text("grade similar -o")
    office("similar")
    office("adjust", ANN, "--check", "style", "--score", 4, "--as", "Pat Example-Placeholder")
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.emulate_media(color_scheme="dark")
    pages = [(path,) for path in ("/", "/doubts", "/groups", "/students", "/history", "/similar")]
    for page in [*pages, ("/students/", BOB), ("/students/", CY)]:
        visit(*page)
        expect(tab.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
        assert tab.locator("html").evaluate("page => page.scrollWidth") <= 375, page


def test_stopping_it_writes_the_outputs(visit, server, office):
    tab = visit("/students/", CY)
    press(tab, "=", "6", "Enter")
    saved(tab)
    server[0].terminate()
    assert server[0].wait(60) == 0
    assert office.rows[CY]["by_hand"][0]["score"] == 6
    assert (office.out / "upload.csv").exists()
