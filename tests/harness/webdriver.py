"""Firefox and WebKit at a phone's width, through their WebDrivers. Playwright drives only its own builds of them."""

import base64
import io
import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
import psutil
from django.conf import settings
from PIL import Image, ImageGrab
from websockets.sync.client import connect

from tests.harness.party import browser_of
from tests.harness.programs import eventually, free_port, is_listening, need

WIDTH, HEIGHT, TALLEST = 360, 740, 2000
SCREEN = f"1024x{TALLEST}x24"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Nothing was done, since the page was changing, so the command can be sent again.
PASSING = {"stale element reference", "element click intercepted", "element not interactable"}
FIND = """(selector, text) => document.readyState === "complete" && [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length && each.textContent.replace(/\\s+/g, " ").includes(text))"""


class DriverError(Exception):
    pass


class Phone:
    """One window. Whatever names an element, by a selector and some of its text, waits for it."""

    def __init__(self, name, http, pointer, photograph, server):
        self.name, self.http, self.pointer, self.photograph = name, http, pointer, photograph
        self.url, self.errors = server.url, server.application.errors

    def send(self, path, **body):
        return _value(self.http.post(path, json=body))

    def run(self, function, *arguments):
        return self.send("execute/sync", script=f"return ({function})(...arguments)", args=arguments)

    def open(self, person, path):
        self.send("url", url=f"{self.url}/watch.js")  # Cookies can only be set from an address on the server.
        _value(self.http.delete("cookie"))
        if person:
            cookie = browser_of(person).cookies[settings.SESSION_COOKIE_NAME]
            self.send("cookie", cookie={"name": cookie.key, "value": cookie.value, "path": "/"})
        self.send("url", url=self.url + path)

    def until(self, function, *arguments):
        def result():
            assert not self.errors, self.errors
            with suppress(DriverError):  # One page may be giving way to the next.
                return self.run(function, *arguments)

        return eventually(result, f"{function} of {arguments} in {self.name}", pause=0.1)

    def find(self, selector, text=""):
        return self.until(FIND, selector, text)

    def _use(self, selector, text, command, /, **body):
        def is_done():
            element = self.find(selector, text)
            try:
                self.run("(element) => element.scrollIntoView({ block: 'center' })", element)
                self.send(f"element/{element[ELEMENT]}/{command}", **body)
            except DriverError as error:
                if error.args[0] not in PASSING:
                    raise
                return False
            return True

        eventually(is_done, f"{command} on {selector} {text} in {self.name}")

    def press(self, selector, text=""):
        self._use(selector, text, "click")

    def type(self, selector, text):
        """In a file input, the text is the file's path."""
        self._use(selector, "", "value", text=text)

    def drag(self, *points):
        """With one point, it is a tap."""
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in points]
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        source = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.pointer}, "actions": steps}
        self.send("actions", actions=[source])

    def look(self, name):
        """The page must fit. With SCREENSHOTS=FOLDER in the environment, it is photographed."""
        page = self.find("html")
        if folder := os.environ.get("SCREENSHOTS"):
            self.photograph().save(Path(folder) / f"{name}-{self.name}.png")
        width, needed = self.run("(page) => [innerWidth, page.scrollWidth]", page)
        assert needed <= width == WIDTH, f"{name} is wider than {WIDTH} px"


def _value(response):
    value = response.json()["value"]
    if response.is_error:
        raise DriverError(value["error"], value["message"])
    return value


@contextmanager
def _process(command, **options):
    process = psutil.Popen(command, **options)
    try:
        yield process
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.communicate()


@contextmanager
def _session(command, folder, capabilities, **environment):
    """The browser has a home of its own. Gives a client for its commands, and the capabilities that it was granted."""
    port = free_port()
    environment |= {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8"}
    environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    with (
        (folder / "log").open("w") as log,
        _process([*command, f"--port={port}"], env=environment, stdout=log, stderr=log),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=180, trust_env=False) as http,
    ):
        eventually(lambda: is_listening(port), "the driver to start")
        session = _value(http.post("session", json={"capabilities": {"alwaysMatch": capabilities}}))
        address = f"http://127.0.0.1:{port}/session/{session['sessionId']}"
        http.base_url = address
        try:
            yield http, session["capabilities"]
        finally:
            http.delete(address)


@contextmanager
def firefox(folder, server):
    program = need("firefox-esr", "firefox", install="Debian's firefox-esr")
    driver = need("geckodriver", install="conda-forge's geckodriver")
    with ExitStack() as stack:
        # Whatever Firefox would fetch or report goes to a proxy that never listens. Loopback needs no proxy.
        nowhere = stack.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{nowhere.getsockname()[1]}"
        preferences = {
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disablePrefetch": True,
            "network.trr.mode": 5,
            "fission.autostart": False,
            "dom.ipc.processPrelaunch.enabled": False,
            "ui.useOverlayScrollbars": 1,
        }
        capabilities = {
            "webSocketUrl": True,
            "proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
            "moz:firefoxOptions": {"binary": program, "args": ["-headless"], "prefs": preferences},
        }
        command = [driver, f"--websocket-port={free_port()}"]
        http, granted = stack.enter_context(_session(command, folder, capabilities, MOZ_CRASHREPORTER_DISABLE="1"))
        # No window of Firefox can be as narrow as a phone, but the page inside it can.
        bidi = stack.enter_context(connect(granted["webSocketUrl"], proxy=None, open_timeout=60, ping_interval=None))
        size = {"context": _value(http.get("window")), "viewport": {"width": WIDTH, "height": HEIGHT}}
        bidi.send(json.dumps({"id": 1, "method": "browsingContext.setViewport", "params": size}))
        assert json.loads(bidi.recv())["type"] == "success"

        def photograph():
            return Image.open(io.BytesIO(base64.b64decode(_value(http.get("moz/screenshot/full")))))

        yield Phone("firefox", http, "touch", photograph, server)


@contextmanager
def webkit(folder, server):
    driver = need("WebKitWebDriver", install="Debian's webkit2gtk-driver")
    xvfb = [need("Xvfb", install="Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", SCREEN]
    # The window's own controls would keep it wider than a phone.
    theme = folder / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* { min-width: 0; padding: 0; margin: 0; border: 0; font-size: 1px; }")
    with _process(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        environment = {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _session([driver], folder, {}, **environment) as (http, _):
            # The driver's own screenshots can hang, so the screen is photographed, with a window that shows more.
            height = TALLEST if os.environ.get("SCREENSHOTS") else HEIGHT
            _value(http.post("window/rect", json={"width": WIDTH, "height": height}))
            photograph = partial(ImageGrab.grab, (0, 0, WIDTH, height), xdisplay=environment["DISPLAY"])
            yield Phone("webkit", http, "mouse", photograph, server)  # Its driver has no touch.
