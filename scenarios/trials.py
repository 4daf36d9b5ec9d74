"""Trying a scenario with bots. A job plays about a second at a time, and lets any other work go first."""

import json
import logging
import secrets
import time
import zlib
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.limits import Limit
from campaigns import jobs
from campaigns.lobby import Refused
from campaigns.models import Job
from scenarios.models import Moment, Trial
from scenarios.working import Work
from tabletop.dice import Dice
from tabletop.events import Event
from tabletop.game import Game
from tabletop.scenarios import side_key
from tabletop.seats import PUBLIC
from tabletop.selfplay import Playout
from tabletop.setup import Setup

log = logging.getLogger(__name__)

TRY = "try-scenario"
TRIALS = Limit("trials", 20, 3600, "You may try scenarios with bots 20 times an hour.")
COUNTS = (5, 10, 20, 50)
SECONDS_AT_ONCE = 1.0
MOST_MOVES = 100_000
MOST_MOMENTS, MOST_EVENTS = 150, 12


def setup_to_try(work: Work) -> str:
    """As JSON. A game that only a GM could end is given the usual limit."""
    setup = work.setup
    if getattr(setup.options, "endless", False):
        setup = replace(setup, options=setup.rules.demo_options(len(setup.scenario.seated)))
    standard, shared_out = setup.rules.options_model(), work.scenario_rules.lobby_options
    options = setup.options.model_copy(update={name: getattr(standard, name) for name in shared_out})
    return json.dumps(replace(setup, options=options).dump())


def setup_of(trial: Trial) -> Setup:
    return Setup.load(trial.scenario.hosted.rules, json.loads(trial.setup))


def begin(work: Work, games: int) -> None:
    """In place of any earlier trial. Raises `Refused` and `Limited`."""
    if work.faults:
        raise Refused("The bots can’t play a scenario that has a fault. Mend it first.")
    TRIALS.spend(work.person.pk)
    with work.locked():
        stop(work)
        seed = secrets.randbelow(10**9)
        trial = Trial.objects.create(scenario=work.stored, setup=setup_to_try(work), seed=seed, games=games)
        jobs.schedule([jobs.job(TRY, None, str(work.stored.pk), timezone.now(), trial=trial.pk)])


def stop(work: Work) -> None:
    Trial.objects.filter(scenario=work.stored).delete()


def go_on(job: Job) -> datetime | None:
    trial = Trial.objects.filter(pk=job.details["trial"]).first()
    if trial is None or not trial.running:
        return None
    if jobs.others_wait(TRY):
        return timezone.now()
    as_read = Trial.objects.filter(pk=trial.pk, played=trial.played, moves=trial.moves)
    moments: list[Moment] = []
    try:
        _play_a_while(trial, moments)
    except Exception:
        log.exception("Game %s of a trial failed, with the seed %s", trial.played + 1, trial.seed + trial.played)
        trial.failure = f"The bots couldn’t finish game {trial.played + 1}. The server’s log has the reason."
    with transaction.atomic():
        names = ("played", "wins", "endings", "failure", "snapshot", "draws", "moves")
        if as_read.update(**{name: getattr(trial, name) for name in names}):
            Moment.objects.bulk_create(moments)
    return timezone.now() if trial.running else None


def _play_a_while(trial: Trial, moments: list[Moment]) -> None:
    setup, until = setup_of(trial), time.monotonic() + SECONDS_AT_ONCE
    playout = Playout(setup.rules, trial.seed + trial.played, len(setup.scenario.seated), checks=False)
    playout.take_up(game := _game(trial, setup))
    room = MOST_MOMENTS - trial.moments.count() if trial.played == 0 else 0
    while not game.outcome:
        phase = game.table.phase
        playout.play_phase()
        told = [event for event in playout.events if event.to is None]
        if trial.played == 0 and told and (len(moments) < room or game.outcome):
            moments.append(_moment(trial, game, phase, told))
        playout.events.clear()
        if time.monotonic() > until:
            break
    trial.snapshot, trial.draws = zlib.compress(game.dump(), 1), game.table.dice.count
    trial.moves += playout.moves
    if game.outcome:
        for side in _winners(game):
            trial.wins[side] = trial.wins.get(side, 0) + 1
        trial.endings[game.outcome.text] = trial.endings.get(game.outcome.text, 0) + 1
        trial.played, trial.snapshot, trial.draws, trial.moves = trial.played + 1, b"", 0, 0
    elif trial.moves > MOST_MOVES:
        trial.failure = f"Game {trial.played + 1} hadn’t ended after {MOST_MOVES:,} moves. Try a shorter one."


def _game(trial: Trial, setup: Setup) -> Game:
    dice = Dice(f"self-play {trial.seed + trial.played}".encode(), trial.draws)
    if trial.snapshot:
        return Game.load(setup, zlib.decompress(trial.snapshot), dice)
    seats = setup.seating(len(setup.scenario.seated))
    for seat in seats:
        seat.name = f"Bot {seat.number + 1}"
    return Game.start(setup, seats, dice)


def _moment(trial: Trial, game: Game, phase: str, told: list[Event]) -> Moment:
    """Of many events, the news comes first, and the last is always kept."""
    best = sorted(range(len(told) - 1), key=lambda index: not told[index].news)[: MOST_EVENTS - 1]
    events = [told[index].model_dump(mode="json") for index in [*sorted(best), -1]]
    return Moment(trial=trial, title=phase[:200], events=events, snapshot=zlib.compress(game.dump()))


def _winners(game: Game) -> list[str]:
    """Their sides' keys. A side with no seat is known by its name in the standings, and "" is nobody."""
    assert game.outcome
    if game.outcome.winners:
        return list(dict.fromkeys(side_key(game.table.seats[seat]) for seat in game.outcome.winners))
    standings = game.rules.standings(game.view(PUBLIC))
    first = [score.name for place, score in standings.placed() if place == 1 and not score.seats] if standings else []
    return [side.key for side in game.setup.scenario.sides if side.name in first] or [""]
