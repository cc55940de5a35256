"""Runs `grade review`."""

import contextlib
import threading
import webbrowser
from pathlib import Path

from ..classroom.review.desk import Desk
from ..classroom.review.roll import Share
from ..report.by_hand import still_to_mark
from ..text import printable
from ..web.server import serve
from .notices import Teller, tell


def review(
    out: Path | None,
    marker: str | None,
    part: str | None,
    section: str | None,
    port: int,
    opens_browser: bool,
) -> None:
    """Serves the marking pages until Ctrl-C, and then writes the outputs."""
    desk = Desk(out, marker, Share.read(part, section), Teller())

    def announce(address: str) -> None:
        desk.writer.write_soon()  # the last review may have been killed before it wrote
        print(address, flush=True)
        share = f", {desk.share}" if str(desk.share) else ""
        tell(f"Marking {desk.path} as {desk.marker or 'someone'}{share}. Ctrl-C stops.")
        if opens_browser:  # in a thread, as a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):
        serve(desk, port, announce)
    update = desk.close()
    lines = [f"Rewrote the outputs in {update.folder}", *update.notices]
    lines += filter(None, [still_to_mark(update.results.students)])
    if desk.is_copy:
        lines += [f"{desk.path} is a copy: send it back, for `grade merge`."]
    print(printable("\n".join(lines)))
