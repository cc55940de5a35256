"""Serves the pages to this machine alone."""

import logging
import os
import socket
import sys
from collections.abc import Callable

from waitress.server import create_server

from ..classroom.review.desk import Desk
from ..errors import InputError
from .app import MAX_REQUEST, make_app
from .guard import HOST, guard


def serve(desk: Desk, port: int, announce: Callable[[str], None]) -> None:
    """Serves until Ctrl-C. `announce` is given the address, once that can be opened."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot listen on port {port}: {reason}. Choose another.") from None
    with listener:
        app, port = make_app(desk), listener.getsockname()[1]
        token = guard(app, port)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
        sys.setswitchinterval(0.0005)  # Otherwise writing the outputs would slow each save.
        server = create_server(
            app, sockets=[listener], threads=6, max_request_body_size=2 * MAX_REQUEST
        )
        announce(f"http://{HOST}:{port}/?token={token}")
        server.run()
