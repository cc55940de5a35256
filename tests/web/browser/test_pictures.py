"""A free drawing, marked by hand in real Chromium."""

import sys

import pytest
from markers import served
from support import command, rows_in, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stops the server by a signal")
expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

CIRCLE = "import turtle\nturtle.circle(9)\nturtle.write('<script>alert(1)</script>')\n"
SETTINGS = 'title = "Free"\n[by_hand.look]\npoints = 5\ngoal = "A scene"\n'


def test_a_free_drawing_needs_no_check_and_is_shown_to_the_marker(tmp_path, browser):
    files = {"solution/free.py": CIRCLE, "class/ann.py": CIRCLE}
    write(tmp_path, files | {"assignments/free/assignment.toml": SETTINGS})
    command("class", cwd=tmp_path)
    assert rows_in(tmp_path / "grades/free")["ann"]["status"] == "unmarked"
    with served(tmp_path) as (_, address), browser.new_context() as context:
        tab, trouble = context.new_page(), []
        for event in ("console", "pageerror", "dialog"):
            tab.on(event, lambda message: trouble.append(message))
        tab.goto(address.replace("/?", "/next?"))
        expect(tab.locator("#pictures img")).to_have_js_property(
            "naturalWidth", 400, timeout=60_000
        )
    assert trouble == []
