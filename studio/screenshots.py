"""Retakes the pictures in the docs, on a new server of its own: `make screenshots`. It needs Chromium."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.harness.deployment import Deployment, play_suggested, read
from tests.harness.programs import launch_chromium

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
DESKTOP, PHONE = (1400, 900), (360, 740)


@dataclass(frozen=True)
class Scene:
    """The first seat's play page, when it is next offered `verb` once the table has made `moves` suggested moves."""

    name: str
    ruleset: str
    players: int
    moves: int
    verb: str
    size: tuple[int, int] = DESKTOP
    scenario: str = ""


SCENES = [
    Scene("throne-war", "throne-war", 5, 12, "bid"),
    Scene("fandonia", "fandonia", 4, 40, "council"),
    Scene("blood-royale", "blood-royale", 4, 55, "march", scenario="britain-1066"),
    Scene("civilized", "civilized", 4, 30, "govern"),
    Scene("regalia-raid", "regalia-raid", 2, 12, "order"),
    Scene("skirmish", "regalia-raid", 2, 8, "order", scenario="alder-bridge"),
    Scene("phone", "throne-war", 4, 0, "bid", PHONE),
]


def play_to(scene: Scene, apis: list[Any]) -> None:
    made = 0
    while True:
        first = read(apis[0])
        if made >= scene.moves and first["suggested"] and first["suggested"]["verb"] == scene.verb:
            return
        if first["status"] != "running":
            raise SystemExit(f"The game for {scene.name} ended after {made} moves. Try again, or give it fewer.")
        played = sum(map(play_suggested, apis if first["suggested"] else apis[1:]))
        made += played
        time.sleep(0 if played else 0.1)


def take(page: Page, scene: Scene, sign_in_link: str) -> None:
    page.set_viewport_size({"width": scene.size[0], "height": scene.size[1]})
    page.goto(sign_in_link)
    page.locator("button.primary").click()
    page.get_by_role("button", name="Suggest a move").first.click()
    page.locator("form[data-typed]").first.wait_for()
    page.evaluate("document.fonts.ready.then(() => { document.activeElement.blur(); scrollTo(0, 0); })")
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURES / f"{scene.name}.png", animations="disabled")


def main() -> None:
    with Deployment() as server, sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        server.serve()
        for scene in SCENES:
            demo = server.demo(scene.ruleset, scene.players, *["--scenario", scene.scenario] * bool(scene.scenario))
            play_to(scene, [server.api(demo, sitter) for sitter in (*demo["seats"], demo["gm"])])
            take(chromium.new_page(reduced_motion="reduce"), scene, demo["seats"][0]["link"])
            print(f"docs/pictures/{scene.name}.png")


if __name__ == "__main__":
    main()
