"""Makes the covers, the front page's pictures and the icons again: `python -m studio.artwork`. It needs Chromium."""

import base64
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from playwright.sync_api import sync_playwright

from tabletop.drawing.palette import PAPER
from tabletop.drawing.raster import png
from tabletop.drawing.svg import Svg
from tabletop.game import Game
from tabletop.scenario_files import shipped
from tabletop.seats import GM
from tabletop.selfplay import Playout
from tests.harness.programs import launch_chromium

STATIC = Path(__file__).resolve().parents[1] / "static"
WIDTH, HEIGHT = 720, 400
NAMES = ["Corwin", "Fiona", "Bleys", "Deirdre", "Julian"]
# Chromium is here because it can write WebP, which is a tenth of the size of a PNG of a map.
CROP = """async ([source, left, top, width, height]) => {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, -left * image.width, -top * image.width);
  return canvas.toDataURL("image/webp", 0.7).split(",")[1];
}"""


@dataclass(frozen=True)
class Scene:
    """Part of the picture of a game between bots. `left`, `top` and `width` are fractions of the picture's width."""

    app: str
    players: int
    moves: int
    left: float = 0
    top: float = 0
    width: float = 1
    scenario: str = ""
    file: str = ""  # Under static/, if it isn't the game's cover.


SCENES = [
    Scene("auctions", 5, 60),
    Scene("courts", 4, 60, top=0.01),
    Scene("settlements", 4, 70, left=0.08, top=0.27, width=0.84),
    Scene("realms", 4, 30, left=0.05, top=0.19, width=0.9),
    Scene("skirmish", 2, 25, left=0.22, top=0.31, width=0.7),
    Scene("realms", 4, 1, left=0.3, top=0.05, width=0.45, scenario="mediterranean", file="regnal/world.webp"),
    Scene("skirmish", 2, 10, left=0.03, top=0.03, width=0.94, scenario="alder-bridge", file="regnal/battle.webp"),
]


def picture(scene: Scene) -> Svg:
    pictures: list[str | None] = []

    def watch(game: Game) -> None:
        if not pictures and (playout.moves >= scene.moves or game.outcome):
            pictures.append(playout.rules.picture(game.view(GM)))

    rules = import_module(f"{scene.app}.rules").RULES
    scenario = shipped(rules)[scene.scenario].scenario if scene.scenario else None
    playout = Playout(rules, 1, scene.players, checks=False, watch=watch, scenario=scenario)
    playout.play()
    drawn = str(pictures[0])
    for number, name in enumerate(NAMES, 1):
        drawn = drawn.replace(f"Player {number}", name)
    return Svg(drawn)


def make_covers() -> None:
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for scene in SCENES:
            whole = base64.b64encode(png(picture(scene), round(WIDTH / scene.width))).decode()
            cover = page.evaluate(CROP, [f"data:image/png;base64,{whole}", scene.left, scene.top, WIDTH, HEIGHT])
            (STATIC / (scene.file or f"{scene.app}/cover.webp")).write_bytes(base64.b64decode(cover))


def make_icons() -> None:
    """A phone may cut a maskable icon down to a circle four fifths as wide, and iOS fills what is clear with black."""
    seal = (STATIC / "regnal" / "icon.svg").read_text()
    framed = seal.replace('viewBox="0 0 64 64"', 'viewBox="-12 -12 88 88"')
    icons = [("192", seal, 192, None), ("512", seal, 512, None)]
    for name, drawing, width, ground in [*icons, ("180", framed, 180, PAPER), ("maskable", framed, 512, PAPER)]:
        (STATIC / "regnal" / f"icon-{name}.png").write_bytes(png(Svg(drawing), width, ground))


if __name__ == "__main__":
    make_covers()
    make_icons()
