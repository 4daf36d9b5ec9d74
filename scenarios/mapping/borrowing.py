"""Another campaign's map, as a spectator of it sees it, made fit for this scenario's game."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Person
from campaigns.games import all_games
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Status
from campaigns.visit import Visit
from pictures import showing
from scenarios import illustrations
from scenarios.mapping.pages import map_rules
from scenarios.mapping.replacing import replace_map
from scenarios.working import Work
from tabletop.maps import HexMap
from tabletop.scenario_maps import HexScenarioRules, ScenarioMap, Site
from tabletop.scenarios import Palette, SiteKind


def campaigns_with_maps(person: Person) -> QuerySet[Campaign]:
    games = [game.key for game in all_games() if isinstance(game.rules.scenarios, HexScenarioRules)]
    joined = Campaign.objects.filter(pk__in=Member.objects.filter(person=person).values("campaign"), ruleset__in=games)
    return joined.exclude(status=Status.LOBBY).only("name", "ruleset").order_by("name")


def borrow(work: Work, visit: Visit, rename: bool) -> list[str]:
    """Returns what had to be left out or changed. Raises `Refused` and `BadPicture`."""
    source = visit.hosted.rules.scenarios
    assert isinstance(source, HexScenarioRules)
    map, names = _map_of(source, visit)
    map, notes = fitted(map, source.palette, map_rules(work).palette)
    picture = showing.seen(visit, map.backdrop.picture) if map.backdrop and map.backdrop.shown else None
    with transaction.atomic():
        if picture:
            uploader = None if work.stored.campaign_id else work.person
            illustrations.add(work.stored, uploader, {picture.key: illustrations.unsaved_copies(picture)})
        replace_map(work, map if picture else map.model_copy(update={"backdrop": None}), names, rename)
    return notes


def _map_of(source: HexScenarioRules[Any], visit: Visit) -> tuple[ScenarioMap, Mapping[str, str]]:
    found = source.map_in(visit.public_view)
    if found is None:
        raise Refused(f"{visit.campaign.name} has no map that can be copied.")
    return found


def fitted(map: ScenarioMap, theirs: Palette, ours: Palette) -> tuple[ScenarioMap, list[str]]:
    notes, terrain = [], dict(map.ground.terrain)
    if strange := sorted(set(terrain.values()) - set(ours.terrains)):
        terrain = {hex: "plains" if kind in strange else kind for hex, kind in terrain.items()}
        notes.append(f"This game has no {' or '.join(strange)}, so those hexes are plains.")
    kinds = {kind.key: _nearest(kind, ours) for kind in theirs.sites}
    sites: list[Site] = []
    lost: Counter[str] = Counter()
    for site in map.sites:
        if kind := kinds.get(site.kind):
            sites.append(Site(key=site.key, kind=kind.key, hex=site.hex, name=site.name))
        else:
            lost[site.kind] += 1
    left_out = [f"{kind} ({count})" for kind, count in lost.items()]
    roads, rivers = map.roads if ours.roads else [], map.rivers if ours.rivers else []
    left_out += [word for word, gone in (("roads", roads != map.roads), ("rivers", rivers != map.rivers)) if gone]
    if left_out:
        notes.append(f"Left out, since this game has none: {', '.join(left_out)}.")
    changed = {"grid": HexMap.of(terrain).grid, "sites": sites, "roads": roads, "rivers": rivers}
    return map.model_copy(update=changed), notes


def _nearest(kind: SiteKind, palette: Palette) -> SiteKind | None:
    """A resource is itself or nothing. Any town can be a town of the other game."""
    same = [each for each in palette.sites if each.key == kind.key]
    towns = [each for each in palette.sites if each.named and kind.named]
    alike = [each for each in towns if each.marker == kind.marker]
    plain = [each for each in towns if each.marker in ("city", "settlement")]
    return next(iter(same or alike or plain), None)
