"""Drives an installed Firefox by WebDriver BiDi, since Playwright drives only its own build."""

import contextlib
import itertools
import json
import re
import subprocess

import websocket
from support import eventually

_KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "Tab": "\ue004"}


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids, self.errors = connection, itertools.count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        id = next(self._ids)
        self._connection.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._connection.recv())).get("id") != id:
            self.errors.append(message["params"]["text"])
        return message.get("result", {})  # A script has none while the page is being left.

    def open(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def value_of(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "target": {"context": self._tab}}
        reply = self._send("script.evaluate", awaitPromise=False, **script)
        return json.loads(reply.get("result", {}).get("value", "null"))

    def wait_for(self, selector, text=""):
        """Waits until all is saved, and the element has that text."""
        found = f"$({json.dumps(selector)}).textContent.includes({json.dumps(text)})"
        eventually(lambda: self.value_of(f"catchUp && !isLeaving && !isSending && {found}"))

    def press(self, *keys):
        kinds = itertools.product(keys, ("keyDown", "keyUp"))
        self._act("key", [{"type": kind, "value": _KEYS.get(key, key)} for key, kind in kinds])

    def click(self, selector, count=1):
        box = self.value_of(f"$({json.dumps(selector)}).getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp") * count]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *clicks])

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])


@contextlib.contextmanager
def firefox(program, profile, downloads):
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    )
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            connection = websocket.create_connection(f"{address}/session", suppress_origin=True)
            with contextlib.closing(connection):
                yield Firefox(connection)
        finally:
            process.terminate()
