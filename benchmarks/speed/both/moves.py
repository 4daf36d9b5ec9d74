"""Moves through the API. Each measure yields after a short round, so that the other version can have its turn."""

import asyncio
import time
from collections.abc import AsyncIterator

import psutil

from benchmarks.speed.both.trial import Sample, Trial
from benchmarks.speed.client import Client, Page, all_have, timed
from benchmarks.speed.seeding import Scripted, Seeded
from campaigns.models import Campaign

MOVES_A_ROUND = 10
PAUSE_SECONDS = 0.03
CAMPAIGNS_AT_ONCE = 10
MOVES_A_CAMPAIGN = 24
ROUNDS_AT_FULL_RATE = 15  # One may be a third quicker than the next.


async def to_eight_pages(trial: Trial) -> AsyncIterator[list[Sample]]:
    """From sending a move until eight open play pages hold all that it changed for them."""
    for game in trial.games:
        left = 20 if trial.short else 60
        while left:
            seeded = trial.campaign(game)
            script, pages = seeded.script(left), await trial.client.open_pages(seeded)
            left -= len(script)
            for start in range(0, len(script), MOVES_A_ROUND):
                samples: list[Sample] = []
                for move in script[start : start + MOVES_A_ROUND]:
                    await all_have(pages, move.revision)
                    await asyncio.sleep(PAUSE_SECONDS)
                    samples.append(("push", game, await timed(_move_and_show(trial.client, seeded, move, pages))))
                yield samples
            for page in pages:
                await page.close()
            trial.drop_jobs()


async def _move_and_show(client: Client, seeded: Seeded, move: Scripted, pages: list[Page]) -> None:
    await asyncio.gather(client.move(seeded, move), all_have(pages, move.revision + 1))


async def moves_a_second(trial: Trial) -> AsyncIterator[list[Sample]]:
    """Ten campaigns at once, with eight open pages each."""
    for _ in range(1 if trial.short else ROUNDS_AT_FULL_RATE):
        campaigns = [trial.campaign(game) for game in (trial.games * CAMPAIGNS_AT_ONCE)[:CAMPAIGNS_AT_ONCE]]
        scripts = [seeded.script(MOVES_A_CAMPAIGN) for seeded in campaigns]
        pages = [await trial.client.open_pages(seeded) for seeded in campaigns]
        moves, cpu_before, start = sum(map(len, scripts)), trial.cpu_ms(), time.perf_counter()
        lags = await asyncio.gather(
            *(_play(trial.client, *each) for each in zip(campaigns, scripts, pages, strict=True))
        )
        rate, cpu = moves / (time.perf_counter() - start), (trial.cpu_ms() - cpu_before) / moves
        await asyncio.gather(*(page.close() for each in pages for page in each))
        trial.drop_jobs()
        yield [("rate", "", rate), ("rate cpu", "", cpu), *(("lag", "", lag) for each in lags for lag in each)]


async def _play(client: Client, seeded: Seeded, script: list[Scripted], pages: list[Page]) -> list[float]:
    """Each move follows as soon as its prompt is open. Returns how long the pages took to have each."""
    headers = {"Cookie": seeded.cookies[0], "Origin": client.url}
    async with client.session.ws_connect(f"{seeded.path}socket", headers=headers) as hints:
        revision, lags = 0, []
        for move in script:
            while revision < move.revision:
                revision = (await hints.receive_json())["revision"]
            await client.move(seeded, move)
            lags.append(asyncio.create_task(timed(all_have(pages, move.revision + 1))))
    return await asyncio.gather(*lags)


async def alone(trial: Trial, row: str) -> AsyncIterator[list[Sample]]:
    """One move at a time, with no page open, until its answer."""
    for game in trial.games:
        seeded = trial.campaign(game)
        script = seeded.script(20 if trial.short else 60)
        for start in range(0, len(script), MOVES_A_ROUND):
            samples: list[Sample] = []
            for move in script[start : start + MOVES_A_ROUND]:
                await asyncio.sleep(PAUSE_SECONDS)
                while not Campaign.objects.filter(pk=seeded.id, revision=move.revision).exists():
                    await asyncio.sleep(PAUSE_SECONDS)
                samples.append((row, "", await timed(trial.client.move(seeded, move))))
            yield samples
    if row == "alone":
        yield [("memory", "", psutil.Process(trial.server.web.pid).memory_info().rss / 1e6)]
