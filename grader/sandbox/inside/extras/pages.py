"""Answers web requests with a script's pages. No socket is opened."""

import http.client
import io
import json
import sys
from types import ModuleType, SimpleNamespace
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from .. import surroundings


def _key(address: str) -> tuple[Any, ...]:
    """Splits an address so that all its spellings give the same parts. The query comes last."""
    parts = urlsplit(address)
    query = sorted(parse_qsl(parts.query, keep_blank_values=True))
    return parts.scheme, parts.netloc.lower(), unquote(parts.path) or "/", tuple(query)


def _page_at(address: str) -> tuple[http.HTTPStatus, dict[str, str], bytes]:
    """Returns the status, the headers and the body of the answer to a request."""
    pages, key = {_key(own): page for own, page in surroundings.web.items()}, _key(address)
    page = pages.get(key, pages.get((*key[:-1], ())))
    status = http.HTTPStatus.NOT_FOUND if page is None else http.HTTPStatus.OK
    page = b"Not Found" if page is None else page
    return status, {"Content-Type": _type_of(page), "Content-Length": str(len(page))}, page


def _type_of(page: bytes) -> str:
    """Guesses a page's Content-Type from its bytes."""
    try:
        text = page.decode()
    except UnicodeError:
        return "application/octet-stream"
    try:
        json.loads(text)
    except ValueError:
        return f"text/{'html' if text.lstrip().startswith('<') else 'plain'}; charset=utf-8"
    return "application/json; charset=utf-8"


def response_for_urllib(request: Any) -> http.client.HTTPResponse:
    if " " in request.selector:  # as http.client refuses it
        raise http.client.InvalidURL(f"URL can't contain control characters. {request.selector!r}")
    status, headers, page = _page_at(request.full_url)
    lines = [f"HTTP/1.1 {status.value} {status.phrase}", *map(": ".join, headers.items()), "", ""]
    stream = io.BufferedReader(io.BytesIO("\r\n".join(lines).encode() + page))
    socket: Any = SimpleNamespace(makefile=lambda mode: stream)
    response = http.client.HTTPResponse(socket, method=request.get_method())
    response.begin()
    vars(response).update(url=request.full_url, msg=response.reason)
    return response


def patch_requests(adapters: ModuleType) -> None:
    """Makes the library `requests` get the script's pages instead of using a socket."""

    def send(adapter: Any, request: Any, *args: Any, **options: Any) -> Any:
        status, headers, page = _page_at(request.url)
        raw = sys.modules["urllib3"].HTTPResponse(
            io.BytesIO(page), headers, status.value, reason=status.phrase, preload_content=False
        )
        return adapter.build_response(request, raw)

    adapters.HTTPAdapter.send = send
