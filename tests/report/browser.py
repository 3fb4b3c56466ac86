"""Drives headless Chromium through its DevTools pipe: real clicks and keys, and no port."""

import json
import os
import select
import subprocess
import time
from base64 import b64decode

PATIENCE = 120
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
]
KEYS = {
    "Tab": 9,
    "Enter": 13,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowRight": 39,
    "ArrowDown": 40,
}
# Chromium reads commands from descriptor 3, and answers on 4.
PLUMBING = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'


class Browser:
    def __init__(self, program, profile):
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [program, *FLAGS, *root, f"--user-data-dir={profile}", "about:blank"]
        self.process = subprocess.Popen(
            ["sh", "-c", PLUMBING, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.events, self.unread, self.sent, self.session = [], b"", 0, {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1200, 800)

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            self.events.append(answer)
        assert "error" not in answer, answer
        return answer["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium has exited"
            self.unread += chunk
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def evaluate(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, f"never true: {condition}"
        self.settle()

    def settle(self):
        """Waits two frames, by when the page has answered whatever was just done."""
        self.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")

    def open(self, page, fragment=""):
        """The page is a file, or the URL at which it is served."""
        for url in ("about:blank", (page if isinstance(page, str) else page.as_uri()) + fragment):
            self.load("Page.navigate", url=url)

    def reload(self):
        self.load("Page.reload")

    def load(self, method, **params):
        self.events.clear()
        self.call(method, **params)
        while not self.heard("Page.loadEventFired"):
            self.events.append(self.receive())
        self.settle()

    def go(self, steps):
        """Back or Forward, to another fragment."""
        popped = "addEventListener('popstate', () => go(), {once: true})"
        self.evaluate(f"new Promise(go => {{ {popped}; history.go({steps}); }})")
        self.settle()

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.filter(e => e.checkVisibility()).map(e => e.textContent)")

    def attributes(self, selector, name):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(
            f"{found}.filter(e => e.checkVisibility()).map(e => e.getAttribute({json.dumps(name)}))"
        )

    def hover(self, selector, across=0.5):
        """Moves the pointer to that fraction of the element's width, and says where that is."""
        x, y = self.evaluate(
            f"""(element => {{
                element.scrollIntoView({{block: "center"}});
                const box = element.getClientRects()[0];
                return [box.x + box.width * {across}, box.y + box.height / 2];
            }})(document.querySelector({json.dumps(selector)}))"""
        )
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        self.settle()
        return x, y

    def click(self, selector, across=0.5):
        x, y = self.hover(selector, across)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def type(self, text):
        for letter in text:
            key = {"key": "Enter", "text": "\r"} if letter == "\n" else {"text": letter}
            self.call("Input.dispatchKeyEvent", type="keyDown", **key)
        self.settle()

    def press(self, *keys):
        for key in keys:
            params = {"key": key, "windowsVirtualKeyCode": KEYS[key]}
            text = {"text": "\r"} if key == "Enter" else {}
            self.call("Input.dispatchKeyEvent", type="keyDown", **params, **text)
            self.call("Input.dispatchKeyEvent", type="keyUp", **params)
        self.settle()

    def tab_to(self, selector):
        """Presses Tab until the focus is on a match."""
        for _ in range(300):
            self.press("Tab")
            if self.evaluate(f"document.activeElement.matches({json.dumps(selector)})"):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def complaints(self):
        """Script errors, and anything that the page's policy blocked."""
        return self.heard("Runtime.exceptionThrown") + self.heard("Log.entryAdded")

    def screenshot(self, path):
        path.write_bytes(b64decode(self.call("Page.captureScreenshot")["data"]))
