"""One tab of Chromium that goes from page to page, and notes what axe finds serious on each."""

import os
import re
from functools import cache
from pathlib import Path

from django.conf import settings

from tests.harness.live import AXE
from tests.harness.party import browser_of

CSRF = "c" * 32
# Every rule runs on a phone in light. Only colours can differ in dark, and they are read on a desktop.
PASSES = [("light", 360), ("dark", 1400)]


class Auditor:
    def __init__(self, page, url):
        self.page, self.url, self.faults, self.seen = page, url, [], []
        self.session_of = cache(lambda person: browser_of(person).cookies[settings.SESSION_COOKIE_NAME].value)
        page.add_init_script(f"{AXE}\n{Path(__file__).with_name('audit.js').read_text()}")
        page.goto(f"{url}/account/inactive/")

    def visit(self, name, person, path, sends=None, status=200):
        """With `sends`, the page is the answer to a form."""
        cookies = {settings.CSRF_COOKIE_NAME: CSRF, settings.SESSION_COOKIE_NAME: person and self.session_of(person)}
        self.page.context.add_cookies([{"name": k, "value": v or "", "url": self.url} for k, v in cookies.items()])
        self.page.evaluate("document.body.style.display = 'none'")  # Or the last page would be laid out again.
        self._set(*PASSES[0])
        if sends is None:
            answer = self.page.goto(self.url + path)
        else:
            with self.page.expect_navigation() as navigation:
                self.page.evaluate("(form) => post(...form)", [path, {"csrfmiddlewaretoken": CSRF, **sends}])
            answer = navigation.value
        assert answer.status == status, name
        self.read(name)

    def read(self, name):
        self.seen.append(name)
        for scheme, width in PASSES:
            self._set(scheme, width)
            if folder := os.environ.get("SCREENSHOTS"):
                stem = re.sub(r"\W+", "-", name).strip("-")
                self.page.screenshot(path=Path(folder) / f"{stem}-{width}.png", full_page=True)
            found = self.page.evaluate("(colourOnly) => audit(colourOnly)", scheme == "dark")
            self.faults += [f"{name}, in {scheme} at {width} px: {fault}" for fault in found]

    def _set(self, scheme, width):
        self.page.emulate_media(color_scheme=scheme)
        self.page.set_viewport_size({"width": width, "height": 800})
