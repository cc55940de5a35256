"""The pages in real Chromium."""

from dataclasses import replace

import pytest
from made_up import check, results, student, write_all, yahtzee_class
from support import write

from grader.notes import NoteKind
from grader.origin import Origin
from grader.report import files
from grader.report.names import file_name
from grader.report.pages.overview import Surroundings
from grader.results import Place

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect

HOSTILE = "</script></pre></title><img src=x onerror=alert(1)><script>alert(1)</script>\"'<!--"
ODD_ID = "a#b %41?é/.."
PAGES = ["report.html", "feedback/swapped.html", f"feedback/{file_name(ODD_ID)}.html"]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """Eight graded programs, a hostile record, and more missing students than are drawn at once."""
    class_ = [replace(result, id=id) for id, result in yahtzee_class().items()]
    class_[0] = replace(class_[0], origin=Origin(name="Zoë Example"))
    text = HOSTILE + "w" * 200
    lost = check("yahtzee", message=f"{text}\n    {text}", hint=text, shown=text, due="a")
    notes = (NoteKind.OTHER.of(text),)
    said = {"name": text, "source": text, "notes": notes, "comment": text}
    said["student_notes"] = notes
    class_.append(student(lost, id=ODD_ID, status="review", **said))
    absent = [student(id=f"zz{number}", status="missing") for number in range(201)]
    for number, name in enumerate(["Łukasz Fable", "Ed O\u2019Neil", "山田太郎"], 197):
        absent[number] = replace(absent[number], origin=Origin(name=name))
    out = tmp_path_factory.mktemp("out")
    write_all(results(*class_), out)
    write(out, files.class_files(results(*class_, *absent), Surroundings(out)))
    return out


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def visit(tab, out):
    """Opens a page. Whatever a test then does, nothing may complain or be fetched."""
    trouble = []
    listeners = {
        "console": trouble.append,
        "pageerror": trouble.append,
        "request": lambda asked: asked.is_navigation_request() or trouble.append(asked),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(name="report.html", width=1100, color_scheme="light", media="screen"):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=color_scheme, media=media)
        tab.goto("about:blank")  # or the page would come back as it was left
        tab.goto((out / name).as_uri())
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


def names(page):
    return page.locator("#students tbody a").all_text_contents()


def test_sorting_by_keyboard(visit):
    page = visit()
    assert names(page)[1:3] == ["crash", "Ed O\u2019Neil"]
    page.focus("#search")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Score")
    assert names(page)[0] == "Ed O\u2019Neil"  # the first without a mark
    page.keyboard.press("Space")
    scores = page.locator("#students tbody .number").all_text_contents()
    assert scores[:10] == ["100", "95", "92", "92", "92", "92", "85", "85", "0", "\u2013"]


def test_searching_finds_names_ids_and_checks_among_all_rows(visit):
    page = visit()
    for words, found in [
        ("ZOE exam", ["Zoë Example"]),
        ("right", ["Zoë Example"]),
        ("full_house", ["odd", "odd_too"]),
        ("zz200", ["zz200"]),
        ("lukasz", ["Łukasz Fable"]),
        ("o'neil", ["Ed O\u2019Neil"]),
        ("Example, Zoë", ["Zoë Example"]),
        ("ed", ["Ed O\u2019Neil"]),
        ("太郎", ["山田太郎"]),
        ("nobody", []),
    ]:
        page.fill("#search", words)
        assert names(page) == found
    expect(page.get_by_role("status")).to_have_text("0 of 210 students")


def test_back_keeps_the_sort_and_the_search(visit):
    page = visit()
    page.fill("#search", "odd")
    for _ in range(2):
        page.click("[data-sort=lost]")
    page.click("nav a[href='#students']")
    page.locator("#students tbody a").first.click()
    expect(page.locator("#problems")).to_be_visible()
    page.go_back()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Checks lost")
    assert (page.input_value("#search"), names(page)) == ("odd", ["odd", "odd_too"])


def test_code_scrolls_on_a_phone_instead_of_wrapping(visit):
    page = visit("feedback/swapped.html", width=320)
    assert page.locator(".listing").evaluate("box => box.scrollWidth > box.clientWidth")
    heights = page.locator(".listing li:not(:has(a))").evaluate_all(
        "rows => rows.map(r => r.offsetHeight)"
    )
    assert max(heights) < 1.5 * min(heights)


def test_more_rows_come_on_request_and_take_the_focus(visit):
    page = visit()
    assert len(names(page)) == 200
    page.press("#more", "Enter")
    assert len(names(page)) == 210
    expect(page.locator("#students tbody a").nth(200)).to_be_focused()


def test_a_group_lists_its_students(visit):
    page = visit()
    page.locator(".mistake button").first.press("Enter")
    assert names(page) == ["odd", "odd_too"]
    page.press("#everyone", "Enter")
    assert len(names(page)) == 200


def test_a_listed_group_has_its_own_students_after_the_report_is_written_again(tab, tmp_path):
    def report(*ids):
        class_ = [student(check(behaviour=id[-1]), id=id) for id in ids]
        write(tmp_path, files.class_files(results(*class_), Surroundings(tmp_path)))

    report("bob1", "cy2", "di1")
    tab.goto((tmp_path / "report.html").as_uri())
    tab.click(".mistake button")
    report("al2", "ann1", "bob1", "cy2", "di1")
    tab.reload()
    assert names(tab) == ["ann1", "bob1", "di1"]
    report("al2", "cy2")
    tab.reload()
    assert (names(tab), tab.is_hidden("#everyone")) == (["al2", "cy2"], True)


def test_the_link_back_from_a_long_line_is_on_a_phones_screen(tab, tmp_path):
    lost = check(places=(Place("task.py", 1, "Here."),))
    write_all(
        results(student(lost, id="ann", source=f"x = {'1 + ' * 60}1", main="task.py")), tmp_path
    )
    tab.set_viewport_size({"width": 320, "height": 600})
    tab.goto(f"{(tmp_path / 'feedback/ann.html').as_uri()}#L1")
    expect(tab.locator(".named a")).to_be_in_viewport(ratio=1)
    tab.locator(".listing").evaluate("box => box.scrollLeft = 500")
    expect(tab.locator(".named a")).to_be_in_viewport(ratio=1)


def test_links_lead_to_the_student_and_on_to_the_line(visit):
    page = visit()
    page.locator("#students a", has_text="crash").press("Enter")
    expect(page.locator(".dice")).to_have_text("6 6 6 6 6")
    page.locator("#problems a").first.press("Enter")
    expect(page.locator(".named")).to_be_focused()
    expect(page.locator(".named")).to_contain_text("return counts[7]")


def test_hostile_text_stays_text(visit):
    page = visit()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    expect(page.locator("#doubts li").first).to_contain_text(HOSTILE)
    page.locator("#students a", has_text=HOSTILE).click()
    for part in ("header", ".notes", ".card.comment", ".quote", ".hint", ".shown", ".listing"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    assert page.locator("img, script").count() == 0


@pytest.mark.parametrize("name", PAGES[:2])
def test_the_policy_would_stop_a_script_that_slipped_in(browser, out, name):
    with browser.new_page() as page:
        slipped = "<script>document.title = 'ran'</script></body>"
        page.set_content((out / name).read_text("utf-8").replace("</body>", slipped))
        assert page.title().startswith("Task")


@pytest.mark.parametrize("name", PAGES)
def test_nothing_scrolls_sideways_on_a_phone(visit, name):
    page = visit(name, width=320)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_tables_stand_side_by_side_and_marks_need_no_colour(visit):
    page = visit("feedback/swapped.html")
    shown, due = (page.locator(side).bounding_box() for side in (".shown", ".due"))
    assert shown["y"] == due["y"]
    expect(page.locator("mark").first).to_have_css("outline-style", "solid")


@pytest.mark.parametrize("name", PAGES[:2])
def test_dark_on_screen_but_never_on_paper(visit, name):
    body = visit(name, color_scheme="dark").locator("body")
    expect(body).to_have_css("background-color", "rgb(20, 23, 27)")
    body.page.emulate_media(media="print")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(body).to_have_css("color", "rgb(29, 35, 41)")


def test_print_has_every_row_and_nothing_folded(visit):
    page = visit(media="print")
    expect(page.locator("#search")).to_be_hidden()
    page.evaluate("""addEventListener("beforeprint", () => window.printed =
        ["#students tbody tr", "details:not([open])"].map(s => document.querySelectorAll(s).length)
    )""")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") == [210, 0]
    assert len(names(page)) == 200
