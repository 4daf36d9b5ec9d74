"""The real ASGI application, ticker and all, served from a thread on the test database. And Chromium to look at it."""

import asyncio
import atexit
import os
import socket
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
import uvicorn
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.db import connections
from playwright.sync_api import Locator, expect, sync_playwright
from websockets.sync.client import connect

from accounts import server
from tests.harness.party import browser_of
from tests.harness.programs import eventually, free_port, launch_chromium, need_chromium

PATIENCE_MS = 60_000
AXE = f"{AXE_SCRIPT};\n{Path(__file__).with_name('axe.js').read_text()}"
TRANSFERRED = "performance.getEntries().filter((each) => each.transferSize).map((each) => each.transferSize)"

# Chromium heeds only its last list of features, so these repeat the ones of Playwright's that matter here.
PLAYWRIGHT_DISABLES = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "PaintHolding,ThirdPartyStoragePartitioning,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)
# Fewer processes, and less made anew for each page. It saves a tenth of Chromium's time, and a page can't tell.
FRUGAL = [
    "--in-process-gpu",
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
    f"--disable-features={PLAYWRIGHT_DISABLES},SpareRendererForSitePerProcess,RenderDocument",
]


class LiveServer:
    def __init__(self, application="regnal.asgi:application"):
        self.application, self.port = application, free_port()
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        server.remember_served_url(self.url)

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        config = uvicorn.Config(self.application, lifespan="on", log_config=None, timeout_graceful_shutdown=10)
        self.uvicorn = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.uvicorn.run, args=[[listener]], daemon=True)
        self.thread.start()
        eventually(lambda: self.uvicorn.started or not self.thread.is_alive(), "the server to start", pause=0.005)
        assert self.uvicorn.started

    def stop(self):
        self.uvicorn.should_exit = True
        self.thread.join()


@pytest.fixture
def live(transactional_db):
    running = LiveServer()
    yield running
    running.stop()


def open_socket(live, party, person, origin=None, client=None):
    """The campaign's socket, as `person`'s page would open it, or the page that `client` has fetched."""
    cookies = (client or browser_of(person)).cookies if person else {}
    headers = {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in cookies.items())}
    address = f"{live.url.replace('http', 'ws')}{party.url}socket"
    return connect(address, origin=origin or live.url, additional_headers=headers, proxy=None, open_timeout=60)


class Browser:
    """Each page has a context of its own. A script's error, or a breach of the CSP, fails the test."""

    def __init__(self, chromium, url):
        self.chromium, self.url, self.errors = chromium, url, []

    def open(self, person=None, path="/", width=1400, **options):
        options.setdefault("service_workers", "block")  # Starting one for every page would slow the suite.
        context = self.chromium.new_context(base_url=self.url, viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(PATIENCE_MS)
        if person:
            cookie = browser_of(person).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": self.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on("response", lambda reply: reply.status >= 500 and self.errors.append(f"{reply.status} {reply.url}"))
        page.goto(path)
        return page


def _until_loaded(act):
    """Playwright returns as the next page begins. Its scripts haven't run, and Chromium may refuse to reload it."""

    def acting(locator, *arguments, **options):
        act(locator, *arguments, **options)
        locator.page.wait_for_load_state()

    return acting


@contextmanager
def _running(loop):
    """Playwright leaves its event loop marked as running in this thread, which would stop other tests' own loops."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@cache
def _shared_chromium():
    """One for each worker, with Playwright's event loop. Pages share nothing, since each has a context of its own."""
    need_chromium()
    playwright = sync_playwright().start()
    loop = asyncio.get_running_loop()
    atexit.register(_running(loop)(playwright.stop))
    with _running(loop):
        return launch_chromium(playwright, *FRUGAL), loop


@contextmanager
def browsing(url):
    chromium, loop = _shared_chromium()
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, _running(loop):
        for name in ("click", "dblclick", "press"):
            patch.setattr(Locator, name, _until_loaded(getattr(Locator, name)))
        opened = Browser(chromium, url)
        try:
            yield opened
        finally:
            for context in chromium.contexts:
                context.close()
    assert opened.errors == []


@pytest.fixture
def browser(live, monkeypatch):
    # Playwright keeps an event loop in this thread while it runs, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with browsing(live.url) as opened:
        yield opened
        connections.close_all()


def press(page, button):
    """Press a button that sends a move's form, and wait until the page shows the answer."""
    with page.expect_response(
        lambda reply: reply.request.method == "POST" and "_preview" not in reply.request.post_data
    ):
        button.click()
    expect(page.locator("form.htmx-request")).to_have_count(0)


def look(page, name, axe=False):
    """The page must fit a phone. With SCREENSHOTS=FOLDER in the environment, it is photographed at both widths."""
    size, folder = page.viewport_size, os.environ.get("SCREENSHOTS")
    for width in (1400, 360):
        page.set_viewport_size({"width": width, "height": 800})
        if folder:
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{name} is wider than {width} px"
    page.set_viewport_size(size)
    if axe:
        if not page.evaluate("'seriousFaults' in window"):
            page.evaluate(AXE)
        assert page.evaluate("seriousFaults()") == []
