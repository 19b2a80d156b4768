"""The system's Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests import needs
from tests.serving import free_port, listening

# With no names resolved, Firefox reaches only the address that it is given.
PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


@contextmanager
def firefox(profile):
    """Yields a tab of a new, headless Firefox that keeps its profile in the given folder."""
    program = needs.program("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox")
    (profile / "user.js").write_text(PREFERENCES)
    port = free_port()
    command = [program, "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with (
        listening(command, port, stderr=subprocess.DEVNULL),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, open_timeout=60) as connection,
    ):
        yield Tab(connection)


class Tab:
    def __init__(self, connection):
        self.faults = []
        self._connection = connection
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": 1440, "height": 900})

    def send(self, method, **params):
        """Run one command. Script errors that are reported meanwhile go into `faults`."""
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while True:
            message = json.loads(self._connection.recv(timeout=120))
            if message["type"] != "event":
                assert message["type"] == "success", message
                return message["result"]
            entry = message["params"]
            if entry["type"] == "javascript" and entry["level"] == "error":
                self.faults.append(entry["text"])

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def read(self, selector, attribute):
        """Evaluates `element.ATTRIBUTE`, or gives None if there is no such element."""
        expression = f"JSON.stringify(document.querySelector({json.dumps(selector)})?.{attribute} ?? null)"
        found = self.send("script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True)
        return json.loads(found["result"]["value"])

    def expect(self, selector, attribute, wanted):
        """Wait until the attribute contains the wanted text."""
        deadline = time.monotonic() + 60
        while wanted not in (self.read(selector, attribute) or ""):
            assert time.monotonic() < deadline, (wanted, self.read(selector, attribute), self.faults)
            time.sleep(0.1)

    def point_at(self, selector, across, down):
        """Move the mouse to a place in an element, given as shares of its width and height."""
        box = self.read(selector, "getBoundingClientRect()")
        x = box["x"] + across * box["width"]
        y = box["y"] + down * box["height"]
        self._mouse(type="pointerMove", x=round(x), y=round(y))

    def press(self):
        self._mouse(type="pointerDown", button=0)

    def release(self):
        self._mouse(type="pointerUp", button=0)

    def _mouse(self, **action):
        mouse = {"type": "pointer", "id": "mouse", "actions": [action]}
        self.send("input.performActions", context=self.context, actions=[mouse])
