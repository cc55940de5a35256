"""Releases the students' page, and serves it as a plain web server would."""

import contextlib
import functools
import http.server
import threading

from support import command


def released_page(course, name, out):
    command("release", name, "--format", "page", "--course", course, "-o", out, cwd=out.parent)
    return out / f"{name}.html"


@contextlib.contextmanager
def served(folder):
    """Gives the address of a folder on loopback, and the list of the paths that are asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *details):
            pass

        def log_request(self, *details):
            asked.append(self.path[1:])

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()
