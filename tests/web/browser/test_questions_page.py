"""The tables of questions, in real Chromium."""

import sys

import pytest
from asking import MARKUP, class_with_questions
from markers import served

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stops the server by a signal")
expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    return class_with_questions(tmp_path_factory.mktemp("asked"))


@pytest.fixture
def office(graded_once, tmp_path):
    return graded_once.copied_to(tmp_path)


@pytest.fixture
def tab(browser, office):
    """The page of questions. Its clock stands still until a test lets time pass."""
    trouble = []
    with served(office.folder) as (_, address), browser.new_context() as context:
        tab = context.new_page()
        for event in ("console", "pageerror"):
            tab.on(event, trouble.append)
        tab.goto(address)
        with tab.expect_navigation():
            tab.keyboard.press("q")
        tab.clock.install(time=0)
        tab.clock.pause_at(1000)
        yield tab
    assert trouble == []


def answers(tab):
    """Each row's pressed button, once all is saved."""
    expect(tab.locator("html")).not_to_have_attribute("aria-busy", "true")
    rows = tab.locator("tbody tr").all()
    return ["".join(row.locator("[aria-pressed=true]").all_inner_texts()) for row in rows]


def press(tab, *keys):
    """Presses them with no time between, and then pauses."""
    for key in keys:
        tab.keyboard.press(key)
    found = answers(tab)
    tab.clock.run_for(1000)
    return found


def test_one_key_answers_a_row_and_a_repeated_key_no_other(tab):
    assert tab.locator("thead .screen").all_inner_texts() == ["Too low", "Too high", "Tip: 7.25"]
    assert press(tab, "a", "a", "a") == ["Accept", "", ""]
    expect(tab.locator(".chosen")).to_contain_text(MARKUP)
    assert press(tab, "r", "r", "a") == ["Accept", "Refuse", ""]
    tab.keyboard.down("a")
    assert press(tab) == ["Accept", "Refuse", "Accept"]
    tab.keyboard.up("a")
    expect(tab.locator("#all-answered")).to_be_visible()
    assert press(tab, "r") == ["Accept", "Refuse", "Accept"]
    assert press(tab, "u") == ["Accept", "Refuse", ""]


def test_a_key_that_is_held_down_answers_one_row(tab):
    for _ in range(3):
        tab.keyboard.down("a")
        assert press(tab) == ["Accept", "", ""]


def test_a_double_click_answers_one_row_and_nothing_moves(tab, office):
    def boxes():
        return [button.bounding_box() for button in tab.locator("tbody button").all()]

    before, first = boxes(), tab.get_by_role("button", name="Accept").first
    first.dblclick()
    assert (press(tab), boxes()) == (["Accept", "", ""], before)
    first.click()
    assert press(tab) == ["Accept", "", ""]
    assert office("history").count("accepted") == 1


def test_an_answer_is_changed_by_going_back_to_its_row(tab):
    press(tab, "a")
    assert press(tab, "k", "r") == ["Refuse", "", ""]
    assert press(tab, "j", "a") == ["Refuse", "", "Accept"]
    tab.set_viewport_size({"width": 375, "height": 700})
    for part in tab.locator("html, .scrolls").all():
        assert part.evaluate("part => part.scrollWidth") <= 375
    expect(tab.get_by_text("Go higher").first).to_be_in_viewport(ratio=1)
