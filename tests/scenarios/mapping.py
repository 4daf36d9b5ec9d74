"""Using the map editor as a person does: by mouse, or by fingers."""

import io
from random import Random

from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import expect

from campaigns import games
from scenarios import keeping
from scenarios.models import StoredScenario
from tests.harness.party import new_person
from tests.settlements.worlds import channel

ON_SCREEN = """async (layer, hexes) => {
    const { centre } = await import("/static/regnal/hexgrid.js");
    const stage = layer.closest(".stage");
    stage.scrollIntoView({ block: "nearest" });
    while (layer.parentElement.style.transform) await new Promise(requestAnimationFrame);
    const points = hexes.map((hex) => (typeof hex === "string" ? centre(hex) : hex));
    return points.map((at) => new DOMPoint(...at).matrixTransform(layer.getScreenCTM())).map(({ x, y }) => [x, y]);
}"""


def kept_channel(**more):
    return keeping.keep(games.hosted("blood-royale"), channel(**more), new_person("Gwen"))


class Editor:
    def __init__(self, page, stored, touch=False):
        self.page, self.id = page, stored.pk
        self.fingers = page.context.new_cdp_session(page) if touch else None

    @classmethod
    def open(cls, browser, stored, touch=False, path="map/"):
        phone = {"width": 360, "has_touch": True, "is_mobile": True} if touch else {}
        return cls(browser.open(stored.owner, stored.get_absolute_url() + path, **phone), stored, touch)

    def choose(self, *labels):
        for label in labels:
            self.page.get_by_role("radio", name=label, exact=True).check()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def points(self, *hexes):
        return self.page.locator(".stage svg").first.evaluate(ON_SCREEN, hexes)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def drag(self, *hexes):
        """With one hex, it is a tap."""
        first, *rest = self.points(*hexes)
        if self.fingers:
            self.touch("Start", first)
            for point in rest:
                self.touch("Move", point)
            self.touch("End")
            return
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    tap = drag

    def saved(self):
        expect(self.page.locator("#saving")).to_have_text("Saved")
        return StoredScenario.objects.get(pk=self.id).scenario


def painted_isle(wide=900, high=600):
    """A mottled island with a wood in its north-west and lettering across it, as a JPEG."""
    rng, picture = Random(1), Image.new("RGB", (900, 600), "#4f86a8")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((110, 70, 790, 530), "#d9c68f")
    pen.ellipse((230, 140, 440, 300), "#47703c")
    for _ in range(4000):
        x, y = rng.randrange(900), rng.randrange(600)
        pen.ellipse((x, y, x + 5, y + 3), tuple(part + rng.randint(-14, 14) for part in picture.getpixel((x, y))))
    pen.text((360, 340), "The Isle of Ash", "#201810", font_size=34)
    file = io.BytesIO()
    picture.filter(ImageFilter.SMOOTH).resize((wide, high)).save(file, "JPEG")
    return file.getvalue()
