"""In Chromium, an action does what the marker saw, and the pages say what will be uploaded."""

import random
import shutil
import zipfile

import pytest
from labs import CAFE, PRICES, TILL, inside, notebook
from markers import NAMES, Marker
from office import DOUBTFUL, HALF, Office
from support import SUMS
from tabs import IDS, tab_on, varied_class

from grader.classroom.review.roll import key_of
from grader.web.replies import mark_in_words

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

NO_OFFER = "def price_of(count):\n    return 3 * count\n"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    return varied_class(tmp_path_factory.mktemp("varied"))


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        context.clock.install(time=0)
        context.clock.pause_at(1000)
        yield context.new_page()


@pytest.fixture
def tab(page, graded_once, tmp_path):
    with tab_on(graded_once.copied_to(tmp_path), page) as tab:
        yield tab


def layout(tab):
    """Where each button of the cards is on the page, and which boxes are ticked."""
    return tab.page.evaluate(
        """() => $$(".group, .group-forms button, [name=member]").map(
            (one) => [Math.round(one.getBoundingClientRect().top + scrollY), one.checked])"""
    )


def test_what_is_typed_near_a_field_goes_to_it_and_marks_nothing(tab):
    tab.open("ann")
    tab.press("1")
    before = tab.entries
    tab.press("t")
    tab("#trying .terminal").click(position={"x": 400, "y": 4})
    tab.page.keyboard.type("10\n")  # The second answer comes while the first still runs.
    tab.page.keyboard.type("21\n")
    expect(tab("#screen")).to_contain_text("Sum 31")
    tab("#trying").click(position={"x": 4, "y": 60})
    tab.page.keyboard.type("10y")
    tab.click(tab("#L0-1 .row"), 2)
    tab.click(tab(".editor .soft"))
    tab.page.keyboard.type("10 y")
    expect(tab(".editor textarea")).to_have_value("10 y")
    assert (tab.entries, tab.mark("ann")) == (before, ("graded", 18))


def test_try_it_says_that_it_runs_and_that_a_draw_does_not_fit(tab):
    held = []

    def hold_the_first_answer(route):
        if "answer=4" in route.request.post_data and not held:
            held.append(route)
        else:
            route.continue_()

    # A route that is added to an open page can miss the page's next request.
    tab.page.route("**/try?*", hold_the_first_answer)
    tab.open("ann")
    tab.press("t")
    expect(tab("#screen")).to_contain_text("First?")
    tab.page.keyboard.type("4\n5")
    expect(tab("#ending")).to_have_text("Running…")
    expect(tab("#screen")).to_contain_text("First? 4")
    while not held:
        tab.page.wait_for_timeout(10)
    held[0].continue_()
    expect(tab("#screen")).to_contain_text("Second?")
    tab.page.unroute("**/try?*")
    expect(tab("#answer")).to_have_value("5")
    for draws, where, said in [
        ("1-100=42", "#unused", "None of them fits randint(1, 10)"),
        ("1-10=42", "#ending", "42"),
        ("1-10=7", "#screen", "Drew 7"),
    ]:
        tab("[name=draws]").fill(draws)
        tab.press("Enter")
        expect(tab(where)).to_contain_text(said)
    expect(tab("#unused")).to_be_hidden()


def test_a_double_click_is_one_click_and_settled_cards_stay(tab):
    tab.open("/doubts")
    tab.click(tab.page.get_by_label("Include Ivy"), 2)
    before, entries = layout(tab), tab.entries
    button = tab.button("Pass double for all ticked")
    box = button.bounding_box()
    button.click()
    tab.wait()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)  # A slow one.
    tab.pause()
    assert tab.scores("gus", "hal") == [10, 10]
    assert [tab.mark(name)[0] for name in ("ivy", "joy", "kim")] == ["review"] * 3
    assert (layout(tab), tab.entries) == (before, entries + 1)
    expect(tab(".settled")).to_have_text(["✓ Settled: 10 (to mark)"] * 2)
    tab.click(tab.button("Fail double: 4"), 2)
    assert (layout(tab), tab.entries) == (before, entries + 2)
    expect(tab("#failure")).to_be_hidden()

    tab.open("bob")
    tab.click(tab.button("Unclear names"), 2)
    assert tab.mark("bob") == ("graded", 12)


def test_a_key_that_bounces_does_not_reach_the_next_student(tab):
    tab.open("bob")
    with tab.page.expect_navigation():
        tab.page.keyboard.press("0")
    tab.wait()
    tab.press("0")
    assert [tab.mark(name)[0] for name in ("bob", "cyd")] == ["graded", "unmarked"]
    tab.open("gus")
    tab.press("p", "p", "f")
    assert tab.mark("gus") == ("unmarked", 10)
    expect(tab("#failure")).to_be_hidden()


def test_groups_keep_their_places_ticks_and_text(tab):
    tab.open("/groups")
    half, forgot = (tab(".group").filter(has_text=name) for name in ("Cyd", "Fay"))
    half.get_by_label("Include Dee").uncheck()
    forgot.get_by_label("Comment", exact=True).fill("Half typed")
    before = layout(tab)
    for score in ("6", "2"):
        half.get_by_label("Points").fill(score)
        tab.click(half.get_by_role("button", name="Set score"), 2)
        assert layout(tab) == before
        assert tab.scores("bob", "cyd", "dee") == [4 + int(score), 4 + int(score), 4]
    expect(forgot.get_by_label("Comment", exact=True)).to_have_value("Half typed")
    tab.click(forgot.get_by_role("button", name="Comment"), 2)
    expect(tab("#failure")).to_be_hidden()
    assert [len(tab.marker.student(IDS[n]).result.code_comments) for n in ("eve", "fay")] == [1, 1]

    forgot.get_by_label("Check").select_option("halve")
    forgot.get_by_label("Points").fill("1")
    for reply, scores in (("No", [4, 6]), ("Yes", [4, 7])):
        tab.click(forgot.get_by_role("button", name="Set score"))
        expect(tab("#question")).to_contain_text("Eve Example did not lose halve")
        expect(tab.button("No", "#question")).to_be_focused()
        tab.click(tab.button(reply, "#question"))
        assert tab.scores("eve", "fay") == scores
    expect(forgot.get_by_label("Check")).to_have_value("halve")


def test_esc_loses_no_words_and_stray_ones_mark_nothing(tab):
    tab.open("bob")
    tab.press("m", *"Good", "Escape", "j", "c", *"Hm", "Escape", *"You lost 10")
    result = tab.marker.student(IDS["bob"]).result
    assert (result.comment, result.code_comments, result.status) == ("Good", (), "unmarked")
    tab.press("c", "!", "Enter")
    expect(tab("#L0-1 .text")).to_have_text("Hm!")


def test_deductions_and_a_typed_score_go_together(tab):
    tab.open("bob")
    tab.press("j", "1", "j", "1")
    expect(tab(".note.bad")).to_have_text(["Unclear names (-2)", "Unclear names"])
    steps = [(["=", "5", "Enter"], 5), (["2"], 2), (["1"], 4), (["2"], 7), (["1"], 5)]
    for keys, score in [([], 8), *steps, (["=", "Delete", "Enter"], 8)]:
        tab.press(*keys)
        expect(tab.page.get_by_label("Score for style")).to_have_value(str(score))
        assert tab.mark("bob") == ("graded", 4 + score)
    tab.press("=", "7", "Enter")
    expect(tab(".item")).to_contain_text("A typed score takes a further 1.")


def test_a_key_does_not_act_on_what_is_out_of_sight(tab):
    tab.resubmit(ann=DOUBTFUL + "# A long file.\n" * 80)
    tab.page.set_viewport_size({"width": 700, "height": 500})
    tab.open("ann")
    for key in ("1", "y"):
        before = tab.entries
        tab.press(key)
        assert tab.entries == before
        tab.press(key)
        assert tab.entries == before + 1


def test_history_tells_what_an_undo_does_and_can_redo_it(tab):
    tab.open("bob")
    tab.press("1", "2")
    tab.resubmit(lou=SUMS, bob=HALF + "# 0\n", cyd=SUMS)
    tab.open("/history")
    run, second, first, first_run = tab(".history li").all()
    expect(first).to_contain_text("replaced since")
    assert first.get_by_role("button").count() + first_run.get_by_role("button").count() == 0
    tab.click(second.get_by_role("button", name="Undo"), 2)
    expect(tab("#said")).to_have_text(
        'Undone for Bob Example: style marked with "No docstrings". Bob Example 9 → 12.'
    )
    expect(second).to_contain_text("Undone by Pat")
    tab.click(second.get_by_role("button", name="Redo"))
    assert tab.scores("bob") == [9]

    for action, reply, scores in [("Undo", "No", 10), ("Undo", "Yes", 4), ("Redo", "Yes", 10)]:
        tab.click(run.get_by_role("button", name=action), 2)
        if action == "Undo":
            expect(tab("#question")).to_contain_text("The work of Lou Example leaves the class")
        tab.click(tab.button(reply, "#question"))
        assert tab.scores("cyd") == [scores]


def test_a_mark_in_the_export_is_not_ticked_for_zero(tab):
    tab.open("/doubts")
    expect(tab("#without-mark")).to_contain_text("The export has 18")
    tab.click(tab.button("Give 0 to all ticked"))
    assert tab.scores("lou", "moe", "ned") == [0, None, None]


def test_an_odd_deadline_is_asked_about(tab):
    tab.open("bob")
    tab.press("o")
    field = tab("#overrides").get_by_label("Deadline")
    expect(field).to_have_attribute("placeholder", "2026-10-31 20:00")
    for due, said in (("2025-11-02 20:00", "a year"), ("2026-10-30 20:00", "is earlier than")):
        field.fill(due)
        tab.press("Enter")
        expect(tab("#question")).to_contain_text(said)
        tab.press("Enter")
        expect(field).to_have_value("")
    assert tab.marker.student(IDS["bob"]).result.decided == {}


def test_new_work_counts_unless_the_old_scores_are_kept(tab):
    for name in ("gus", "hal"):
        tab.marker.act(IDS[name], "settle", verdict="pass", check="double")
    tab.marker.set(IDS["lou"], "total", "EX")
    tab.resubmit(gus=HALF, hal=HALF, lou=SUMS)
    tab.open("/doubts")
    gus, hal, lou = (tab(".evidence").filter(has_text=name) for name in ("Gus", "Hal", "Lou"))
    expect(gus.locator(".old-scores tbody")).to_have_text("double 6 by Pat 0 of 6")
    expect(gus).to_contain_text("4 of 20")
    expect(lou.get_by_role("button", name="Keep")).to_contain_text("excused")
    for card, choice in ((hal, "given: 10"), (lou, "now: 10")):
        tab.click(card.get_by_role("button", name=choice))
    tab.open("gus")
    expect(tab(".problem")).to_contain_text("0 of 6")
    tab.press("y")
    assert tab.scores("gus", "hal", "lou") == [4, 10, 10]


def test_home_says_who_and_what_is_in_each_file(tab):
    for name in ("ann", "bob"):
        tab.marker.act(IDS[name], "deduct-nothing")
    tab.marker.set(IDS["bob"], "submitted", "2026-11-01 12:00")
    tab.marker.set(IDS["lou"], "total", "5")
    tab.marker.set(IDS["cyd"], "total", "EX")
    tab.open("/")

    def downloaded(name):
        with tab.page.expect_download() as download:
            tab.click(tab.page.get_by_role("link", name=f"Download {name}"))
        return download.value.path()

    downloaded("upload.csv")
    assert tab.office.upload == {"ann": 20, "bob": 12, "cyd": "EX", "lou": 5}
    expect(tab("#in-zip")).to_contain_text("2 students")
    assert len(zipfile.ZipFile(downloaded("feedback.zip")).namelist()) == 2
    expect(tab("#left-to-send td a:not(.button)")).to_have_text(["Cyd Example", "Lou Example"])
    others = zipfile.ZipFile(downloaded("their feedback")).namelist()
    assert {name[9:13] for name in others} == {IDS["cyd"], IDS["lou"]}
    [caution] = [line for line in tab.marker.desk.writer.notices if "late policy" in line]
    expect(tab("#hand-back")).to_contain_text(caution)


def test_a_dispute_shows_its_evidence_and_cannot_be_passed_over(tab, tmp_path):
    shutil.copytree(tab.office.out, tmp_path / "lee")
    with Marker(tmp_path / "lee", "Lee") as lee:
        for marker, score, points in ((tab.marker, "1", "1"), (lee, "6", "4")):
            marker.set(IDS["bob"], "score", score, "double")
            marker.change(NAMES, points)
        lee.deduct(IDS["ann"], NAMES)
    tab.office("merge", "lee")
    assert "disagree" in tab.marker.act(IDS["ann"], "settle", 400, verdict="accept")
    assert "Choose its points" in tab.office("adjust", IDS["ann"], "--accept", status=2)
    tab.open("ann")
    tab.press("y")
    assert tab.mark("ann")[0] == "review"
    tab.click(tab.button("Take this for everyone"), 2)
    assert tab.mark("ann") == ("graded", 19)

    tab.open("/doubts")
    card = tab(".evidence").filter(has_text="Bob")
    expect(card).to_contain_text("Markers disagree on double")
    expect(card).to_contain_text("double(0)")
    tab.click(card.get_by_role("button", name="Take this").first, 2)
    expect(card).to_contain_text("Settled: 5")
    expect(tab("#failure")).to_be_hidden()


def test_every_file_of_a_lab_is_read_run_and_marked(page, tmp_path):
    till = TILL.replace("Cups: ", "How many? ")
    files = {"till.py": till, "Prices (1).ipynb": notebook("# Mine", "cups = 5", NO_OFFER)}
    office = Office(tmp_path, CAFE | inside("class/ann", files) | {"class/bob/prices.py": PRICES})
    office.run("class", "-a", "cafe")
    with tab_on(office, page, tmp_path / "grades/cafe") as tab:
        tab.open(f"/students/{key_of('ann')}")
        expect(tab(".exercise")).to_have_text(["till.py0 of 6", "prices.py2 of 4"])
        expect(tab("#section-2 .problem .tag")).to_have_text(["2 of 4", "bonus, 0 of 2"])
        tab.click(tab("#section-2 .row").filter(has_text="return"))
        tab.press(*"Why?", "Enter")
        [comment] = tab.marker.student("ann").result.code_comments
        assert comment.line.where == "line 2 of cell 3 of Prices (1).ipynb"

        tab.click(tab.button("Try this file", "#section-1"))
        tab.page.keyboard.type("5\n")
        expect(tab("#screen")).to_contain_text("To pay: 15")
        tab("[name=call]").fill("price_of(5)")
        tab.click(tab.button("Try this file", "#section-2"))
        expect(tab("#ending")).to_have_text("It returned 15")

        tab.press("Escape", "o")
        expect(tab("#overrides").get_by_label("price_of")).to_have_attribute("placeholder", "2")
        for check, score in (("price_of", "3.5"), ("bill", "6"), ("crowds (bonus)", "2")):
            tab("#overrides").get_by_label(check).fill(score)
            tab.press("Enter")
        expect(tab("#total")).to_contain_text("Checks 11.5 of 10, with a bonus of 2")
        tab.open(f"/students/{key_of('bob')}")
        expect(tab(".exercise").first).to_contain_text("not handed in")


KEYS = [*"0112200nn[]i=djjkcasmopfyuu5", "Escape", "Escape", "Enter", "Enter", "Tab", " "]
CONTROLS = """() => $$(
    $("dialog[open]") ? "dialog[open] button" : "#dismiss, main :is(button, input, summary, .row)"
).filter((one) => one.checkVisibility() && !one.closest("#trying"))"""
# These are the students whom an action on this page may concern, and all that it has said.
IN_VIEW = """() => ({
    isTyping: Boolean(document.activeElement.closest("input:not([type]), textarea, [data-typing]")),
    hasUnsavedText: $$("[data-saves-itself] [name=value], .editor textarea")
        .some((one) => one.value !== one.defaultValue),
    names: $$("#student h1, .history a, .evidence h3, :checked:enabled + a")
        .map((one) => one.textContent),
})"""
NOTES_WHAT_IS_SAID = """addEventListener("DOMContentLoaded", () => new MutationObserver(
    (changes) => changes.forEach(({ addedNodes: [text] }) => (sessionStorage.all += text?.data))
).observe(document.getElementById("said"), { childList: true }))"""


def act_at_random(tab, chance):
    """Returns the key, if it pressed one."""
    if chance.random() < 0.45:
        tab.page.keyboard.press(key := chance.choice(KEYS))
        return key
    x, y = tab.page.evaluate(
        f"""(share) => {{
            const all = ({CONTROLS})(), one = all[Math.floor(share * all.length)];
            one.scrollIntoView({{ block: "center" }});
            const {{ left, top, width, height }} = one.getBoundingClientRect();
            return [left + width / 2, top + height / 2];
        }}""",
        chance.random(),
    )
    tab.page.mouse.click(x, y, click_count=chance.choice([1, 2, 2]))
    return None


def test_random_keys_and_clicks_change_no_mark_that_the_page_does_not_show(tab):
    def marks():
        with tab.marker.desk.view() as view:
            return {one.result.origin.name: mark_in_words(one.result) for one in view.students}

    chance, changes = random.Random(29), 0
    tab.page.add_init_script(NOTES_WHAT_IS_SAID)
    for start in ["/doubts", "bob", "/groups", "joy", "/history", "eve"]:
        tab.open(start)
        for step in range(20):
            if not tab.page.evaluate(f"() => ({CONTROLS})().length"):
                tab.open(start)
            tab.page.evaluate("() => (sessionStorage.all = '')")
            before, entries, seen = marks(), tab.entries, tab.page.evaluate(IN_VIEW)
            key = act_at_random(tab, chance)
            tab.pause()
            said, at = tab.page.evaluate("() => sessionStorage.all"), (start, step, key)
            moved = {name: mark for name, mark in marks().items() if mark != before[name]}
            changes += bool(moved)
            assert tab.entries - entries <= 1 + seen["hasUnsavedText"], at
            assert not (moved and seen["isTyping"] and key and key.strip() and len(key) == 1), at
            for name, mark in list(moved.items())[:2]:
                assert f"{name} {before[name]} → " in said and f" → {mark}" in said, at
            if key != "u" and "deduction" not in said:
                assert all(name in str(seen["names"]) for name in moved), at
            failure = tab("#failure").inner_text()
            assert "elsewhere" not in failure and "no longer" not in failure, at
    assert changes >= 10
