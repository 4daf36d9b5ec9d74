from playwright.sync_api import expect

from tests.harness.live import press

TO_SCREEN = """([x, y]) => {
    const svg = document.getElementById("raid-table");
    const point = new DOMPoint(x * 10, y * 10).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""


class Player:
    """Someone at the table with a mouse or a finger, whose taps are counted."""

    def __init__(self, browser, party, seat, touch=False, **options):
        self.page = browser.open(party.people[seat], party.url, 360 if touch else 1400, has_touch=touch, **options)
        self.touch, self.taps = touch, 0
        expect(self.page.locator("body[data-connected]")).to_be_attached()

    def on_screen(self, place):
        self.page.evaluate("document.getElementById('raid-table').scrollIntoView({block: 'center'})")
        return self.page.evaluate(TO_SCREEN, list(place))

    def tap(self, *places):
        for place in places:
            self.taps += 1
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_screen(place))

    def button(self, name):
        self.taps += 1
        return self.page.locator("#raid-console").get_by_role("button", name=name).first

    def seal(self, name="Seal the orders"):
        press(self.page, self.button(name))

    def reach(self, title):
        """Wait for a decision, and cut short any playback that comes before it."""
        expect(self.page.locator(".ask h2", has_text=title)).to_be_attached()
        self.page.evaluate("document.getElementById('raid-skip').click()")
        expect(self.page.locator("#raid-show")).to_be_hidden()
        self.taps = 0

    def field(self, name):
        return self.page.locator(f"[name='{name}']")

    def figures(self, start):
        return self.page.locator(f"#raid-table [data-figure^='{start}']")
