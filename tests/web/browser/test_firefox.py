"""The main path of marking, in Firefox."""

import shutil

import pytest
from markers import ANN, BOB, CY, Marker
from support import eventually
from tabs import served_here

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="needs Firefox on PATH")
firefox = pytest.importorskip("firefox", reason="needs websocket-client").firefox


def test_a_class_is_settled_marked_and_downloaded(unmarked, tmp_path):
    with (
        Marker(unmarked.out) as pat,
        served_here(pat) as address,
        firefox(PROGRAM, tmp_path / "profile", tmp_path) as tab,
    ):
        tab.open(address("/doubts"))
        tab.click("[value=accept]", count=2)
        tab.wait_for(".settled", "4 (to mark)")
        assert tab.value_of("$('#failure').hidden")
        tab.press("n")
        tab.wait_for("h1", "ann")
        tab.press("t")
        tab.wait_for("#ending", "It has ended.")
        tab.click("#ending")
        tab.press("1", "Escape", "0")
        tab.wait_for("h1", "bob")
        tab.press("j", "1", "c", *"Why 1?", "Enter", "m", *"Fine", "Escape")
        tab.wait_for("#L0-1", "Why 1?")
        tab.press("n")
        tab.wait_for("h1", "cy")
        tab.click("[data-deducts] button", count=2)
        tab.wait_for("#total", "12 of 20")
        tab.press("u")
        tab.wait_for("#total", "4 of 20")
        tab.press("=", "7", "Enter", "n")
        tab.wait_for("#left", "Nobody")
        tab.click("[data-download='upload.csv']")
        upload = tmp_path / "upload.csv"
        eventually(lambda: upload.exists() and upload.read_bytes())
        assert upload.read_bytes() == (unmarked.out / "upload.csv").read_bytes()
        assert unmarked.upload == {"ann": 20, "bob": 12, "cy": 11}
        assert [pat.student(id).result.comment for id in (ANN, BOB, CY)] == ["", "Fine", ""]
        assert tab.errors == []
