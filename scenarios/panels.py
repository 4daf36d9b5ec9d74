"""What scenarios add to pages that other apps own."""

import hashlib
from dataclasses import replace
from typing import Any

from django.template import Context
from django.utils.safestring import SafeString

from campaigns import storage
from campaigns.markup.seats import arms_image
from campaigns.visit import Visit
from pictures.references import address
from scenarios import briefings, campaign_world, sources
from tabletop.scenario_files import shipped
from tabletop.setup import Setup


def new_campaign(page: Context) -> dict[str, Any]:
    request, game = page["request"], page["game"]
    if game.rules.scenarios is None:
        return {}
    chosen = request.POST.get("scenario", request.GET.get("scenario", ""))
    listed, option = sources.listed(page["user"], game), game.rules.scenarios.option
    usual = getattr(game.rules.options_model(), option) if option else None
    standard = next((source for source in listed if source.key == usual), None)
    others = [source for source in listed if source is not standard]
    return {"sources": others, "standard": standard, "chosen": "" if chosen == usual else chosen}


def unread_briefing(page: Context) -> dict[str, Any] | None:
    visit: Visit = page["visit"]
    if not visit.seat or visit.seat.practised or visit.outcome or not (scenario := visit.setup.scenario):
        return None
    # The play page of a standard skirmish says all that its briefing does.
    is_standard = scenario.teams and any(file.scenario == scenario for file in shipped(visit.setup.rules).values())
    return None if is_standard else {}


def lobby_world(page: Context) -> dict[str, Any]:
    visit: Visit = page["visit"]
    setup: Setup = page["setup"]
    if setup.rules.scenarios is None:
        return {}
    problems, players = setup.problems(), campaign_world.players_shown(setup, len(visit.seats))
    ready = all(problem.warning for problem in problems)
    # The picture's address changes when the picture does, so an open lobby fetches it only then.
    made_of = (setup.dump(), 0 if setup.scenario else players, storage.dice_of(visit.campaign).derive("the lobby"))
    context = {"words": setup.rules.scenarios, "problems": problems, "ready": ready, "players": players}
    context["standard"] = None if setup.scenario else setup.with_standard_scenario().scenario
    context["drawn"] = hashlib.sha256(repr(made_of).encode()).hexdigest()[:12]
    if setup.scenario:
        world = campaign_world.world_of(visit.campaign, setup, len(visit.seats)) if ready else setup.scenario
        context |= {"scenario": setup.scenario, "sides": _sides(visit, replace(setup, scenario=world))}
        context["waiting_first"] = sorted(visit.seats, key=lambda seat: bool(seat.side))
    return context


def _sides(visit: Visit, setup: Setup) -> list[dict[str, Any]]:
    world, rules = setup.scenario, setup.rules.scenarios
    assert rules
    return [
        {
            "side": side,
            "name": rules.called(world, side.key),
            "arms": _arms(visit, world, side),
            "goals": rules.aims(world, side),
            "seats": [seat for seat in visit.seats if seat.side == side.key],
            "room": rules.room(world, side.key),
        }
        for side in world.sides
    ]


def _arms(visit: Visit, world: Any, side: Any) -> SafeString:
    own = address(visit.campaign.pk, side.arms_picture, "arms") if side.arms_picture else ""
    return arms_image(world.numbers[side.key], side.arms_seed, "", own)


def briefing(page: Context) -> dict[str, Any]:
    visit: Visit = page["visit"]
    return {"scenario": visit.setup.scenario, "sides": briefings.sides_in_play(visit)}


def has_briefing(visit: Visit) -> bool:
    return visit.campaign.started and visit.setup.scenario is not None
