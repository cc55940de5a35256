"""Keeps other users of the machine, and other sites in the browser, out of the pages."""

import secrets
from typing import Any

from flask import Flask, Response, request

HOST = "127.0.0.1"
_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_POLICY = (
    f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'"
)


def policy_for_report(scripts: list[str]) -> str:
    """Returns the policy for a report, which may run only these scripts and send nothing."""
    allowed = " ".join(f"'{digest}'" for digest in scripts) or "'none'"
    rest = "style-src 'unsafe-inline'; img-src data:; form-action 'none'"
    return f"{_NOTHING_ELSE}; script-src {allowed}; {rest}"


def guard(app: Flask, port: int) -> str:
    """Makes the app refuse requests without a token, and returns that token.

    The token is in every address, because a cookie would go to every port of the host.
    """
    token = secrets.token_urlsafe(24)
    hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    @app.url_defaults
    def add_token(endpoint: str, values: dict[str, Any]) -> None:
        values["token"] = token

    @app.before_request
    def refuse_strangers() -> Response | None:
        host = request.headers.get("Host")
        is_ours = host in hosts and request.headers.get("Origin") in (None, f"http://{host}")
        if is_ours and secrets.compare_digest(
            request.args.get("token", "").encode(), token.encode()
        ):
            return None
        advice = "Open the whole address that `grade review` printed. It is new at each start.\n"
        return Response(advice, 403, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response

    return token
