"""The bytes that Chromium receives for a player's first page, with an empty cache."""

from typing import Any

from playwright.async_api import async_playwright

from benchmarks.speed.figures import Figure
from benchmarks.speed.seeding import Seeded, rulesets
from tests.harness.live import TRANSFERRED
from tests.harness.programs import launch_chromium


async def measure(server: Any) -> list[Figure]:
    figures = []
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        for ruleset in rulesets():
            seeded, context = Seeded(ruleset), await chromium.new_context()
            cookies = (cookie.split("=") for cookie in seeded.cookies[0].split("; "))
            await context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in cookies])
            page = await context.new_page()
            await page.goto(f"{server.url}{seeded.path}", wait_until="networkidle")
            sizes = await page.evaluate(TRANSFERRED)
            figures.append(Figure(f"The first page: {ruleset}", sum(sizes) / 1000, "KB", f"{len(sizes)} files", 250))
        await chromium.close()
    return figures
