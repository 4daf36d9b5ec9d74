"""From a new campaign to its first move."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django.db import transaction
from django.utils.text import get_text_list

from accounts.models import LONGEST_NAME, Person
from campaigns import hooks, storage
from campaigns.change import locked
from campaigns.commitments import commitment_event
from campaigns.draft import Actor, Draft
from campaigns.gms import gm_ids
from campaigns.models import Campaign, Invitation, Member, Seat, Status
from tabletop import names
from tabletop.editable import Internal
from tabletop.events import Event
from tabletop.game import Game
from tabletop.rules import AnyRules
from tabletop.scenarios import AnyScenario, side_key
from tabletop.setup import Setup
from tabletop.wording import counted

PART_OF_ANOTHER = "This is a battle in another campaign, so do that there."


class Refused(Exception):
    """Something that can't be done to a campaign now. The message is for the person who asked."""


def check_player_count(rules: AnyRules, players: int) -> None:
    if players not in rules.players:
        raise Refused(f"{rules.name} takes {rules.players[0]} to {rules.players[-1]} players, not {players}.")


@transaction.atomic
def create_campaign(gm: Person, setup: Setup, name: str, seat_names: Sequence[str] = (), **clock: Any) -> Campaign:
    """A campaign in its lobby. Each of `seat_names` is a seat that waits for someone, with a link of its own."""
    stored = storage.store_setup(setup)
    campaign = Campaign.objects.create(name=name, ruleset=setup.rules.key, gm=gm, setup=stored, **clock)
    Member.objects.create(campaign=campaign, person=gm)
    Invitation.objects.bulk_create(Invitation(campaign=campaign, plays=plays) for plays in (True, False))
    with locked(campaign.pk) as draft:
        seats = [add_seat(draft, seat_name) for seat_name in seat_names]
    Invitation.objects.bulk_create(Invitation(campaign=campaign, plays=True, seat=seat) for seat in seats)
    return draft.campaign


def setup_to_start(campaign: Campaign) -> Setup:
    """A lobby's scenario is kept apart while it may be edited, and joins its setup at the start."""
    setup = storage.setup_of(campaign)
    for scenario_of in hooks.SCENARIO_OF:
        if scenario := scenario_of(campaign):
            return replace(setup, scenario=scenario)
    return setup


def change_setup(draft: Draft, setup: Setup) -> None:
    must_be_in_lobby(draft)
    draft.campaign.setup = storage.store_setup(setup)


def change_options(draft: Draft, options: Any) -> None:
    """Edited tables are kept, unless the new options call for other tables altogether.

    What the game holds in them for this one campaign, such as bids from a sheet, is kept even then.
    """
    old = storage.setup_of(draft.campaign)
    tables = old.rules.default_tables(options)
    if tables == old.rules.default_tables(old.options):
        tables = old.tables
    else:
        fields = type(tables).model_fields
        held = [name for name in fields if any(isinstance(mark, Internal) for mark in fields[name].metadata)]
        tables = tables.model_copy(update={name: getattr(old.tables, name) for name in held})
    change_setup(draft, replace(old, options=options, tables=tables))


def unused_name(seats: Sequence[Seat], wanted: str) -> str:
    taken = {seat.name.casefold() for seat in seats}
    tries = (f"{wanted[: LONGEST_NAME - 3]} {n}" if n > 1 else wanted[:LONGEST_NAME] for n in range(1, len(taken) + 2))
    return next(name for name in tries if name.casefold() not in taken)


def made_up_name(seats: Sequence[Seat]) -> str:
    return names.person(Random(), "female" if len(seats) % 2 else "male", [seat.name for seat in seats])


def add_seat(draft: Draft, name: str, person: Person | None = None, bot: bool = False) -> Seat:
    must_be_in_lobby(draft)
    setup = setup_to_start(draft.campaign)
    if len(draft.seats) >= setup.most_players:
        called = "this scenario" if setup.scenario else setup.rules.name
        raise Refused(f"The table is full: {called} takes at most {setup.most_players} players.")
    if person and any(seat.person_id == person.pk for seat in draft.seats):
        raise Refused("You already have a seat.")
    seat = Seat(campaign=draft.campaign, number=len(draft.seats), name=unused_name(draft.seats, name), bot=bot)
    seat.person = person
    draft.seats.append(seat)
    return seat


def add_bot(draft: Draft) -> Seat:
    return add_seat(draft, made_up_name(draft.seats), bot=True)


def rename_seat(draft: Draft, seat: Seat, name: str) -> None:
    must_be_in_lobby(draft)
    _reseat(draft, draft.seats)
    seat.name = unused_name([other for other in draft.seats if other is not seat], name)


def remove_seat(draft: Draft, seat: Seat) -> None:
    must_be_in_lobby(draft)
    if seat.person_id not in gm_ids(draft.campaign):
        Member.objects.filter(campaign=draft.campaign, person=seat.person_id).delete()
    _renumber(draft, [other for other in draft.seats if other is not seat])


def move_seat_up(draft: Draft, seat: Seat) -> None:
    must_be_in_lobby(draft)
    seats = [other for other in draft.seats if other is not seat]
    seats.insert(max(seat.number - 1, 0), seat)
    _renumber(draft, seats)


def _renumber(draft: Draft, seats: list[Seat]) -> None:
    _reseat(draft, seats)
    draft.seats = seats
    for number, seat in enumerate(seats):
        seat.number = number


def _reseat(draft: Draft, after: Sequence[Seat]) -> None:
    if draft.campaign.hosted.reseat:
        change_setup(draft, _setup_for(draft.campaign, draft.seats, after))


def _setup_for(campaign: Campaign, before: Sequence[Seat], after: Sequence[Seat]) -> Setup:
    """What the game's tables say of each seat stays with that seat."""
    setup, reseat = storage.setup_of(campaign), campaign.hosted.reseat
    return replace(setup, tables=reseat(setup.tables, before, after)) if reseat else setup


def is_moderated(campaign: Campaign, seats: Sequence[Seat]) -> bool:
    """Whether the GMs will see the players' secrets: only if none of them plays. It is fixed at the start."""
    return set(gm_ids(campaign)).isdisjoint(seat.person_id for seat in seats)


def reasons_not_to_start(campaign: Campaign, seats: Sequence[Seat]) -> list[str]:
    setup = replace(_setup_for(campaign, seats, seats), scenario=setup_to_start(campaign).scenario)
    fewest = setup.rules.players[0]
    if faults := setup.faults():
        more = f" It has {len(faults) - 1} more." if len(faults) > 1 else ""
        return [f"The world has a fault. {faults[0]}{more}"]
    if len(seats) > setup.most_players:
        return [f"This scenario takes at most {setup.most_players} players. Remove a seat, or edit the world."]
    if setup.scenario and not seats:
        return ["Someone must take a seat first. Bots will play the sides that are left."]
    if len(seats) < fewest and not setup.scenario:
        return [f"{setup.rules.name} needs at least {counted(fewest, 'player')}. Invite someone, or add a bot."]
    setup, places = setup.with_standard_scenario().seated([seat.side for seat in seats])
    return setup.start_faults(len(places), is_moderated(campaign, seats))


def start(draft: Draft, gm: Person) -> None:
    must_be_in_lobby(draft)
    campaign = draft.campaign
    if reasons := reasons_not_to_start(campaign, draft.seats):
        raise Refused(" ".join(reasons))
    _reseat(draft, draft.seats)
    setup, places = setup_to_start(campaign).with_standard_scenario().seated([seat.side for seat in draft.seats])
    if setup.scenario:
        change_setup(draft, setup)
        _deal_sides(draft, setup.scenario, [side_key(place) for place in places])
    setup = storage.setup_of(campaign)
    for seat, place in zip(draft.seats, places, strict=True):
        seat.key, place.name = place.key, seat.name
    campaign.status, campaign.moderated = Status.RUNNING, is_moderated(campaign, draft.seats)
    draft.game = Game.start(setup, places, storage.dice_of(campaign), campaign.moderated, campaign.blind)
    draft.game.table.events.insert(0, _opening_event(draft))
    draft.write(Actor("gm", gm))


def _deal_sides(draft: Draft, scenario: AnyScenario, places: list[str]) -> None:
    """`places` has the side of each seat to be. Bots take those that are left."""
    holders = sides_dealt(draft.seats, scenario, places)
    sides, seats = {side.key: side for side in scenario.sides}, list(draft.seats)
    for number, key in enumerate(places):
        if number not in holders:
            holders[number] = Seat(campaign=draft.campaign, name=made_up_name(seats), bot=True)
            seats.append(holders[number])
        holders[number].arms = holders[number].arms or sides[key].arms_picture
    _renumber(draft, [holders[number] for number in range(len(places))])


def sides_dealt(seats: Sequence[Seat], scenario: AnyScenario, places: list[str]) -> dict[int, Seat]:
    """Who takes each place, by its number. Each has the side that they chose, or else the first that is free.

    People come before bots, but teams are filled in the order of the seats, which the GM can change.
    """
    open_sides = {side.key for side in scenario.open_sides}
    free = {number: key for number, key in enumerate(places) if key in open_sides}
    holders: dict[int, Seat] = {}
    for seat in sorted(seats, key=lambda seat: (seat.side not in open_sides, seat.bot and not scenario.teams)):
        if free:
            number = next((number for number, key in free.items() if key == seat.side), min(free))
            holders[number] = seat
            del free[number]
    return holders


def sides_to_be(setup: Setup, seats: Sequence[Seat]) -> list[str]:
    """The name of the side that each seat would have if the campaign started now. "" if its seat says all."""
    setup = setup.with_standard_scenario()
    if setup.scenario is None:
        places = setup.seating(max(len(seats), setup.rules.players[0]))
        return [place.side for place in places][: len(seats)]
    keys = [side_key(place) for place in setup.seated([seat.side for seat in seats])[1]]
    sides = {seat.number: keys[place] for place, seat in sides_dealt(seats, setup.scenario, keys).items()}
    return [setup.team_name(sides.get(seat.number, "")) for seat in seats]


def _opening_event(draft: Draft) -> Event:
    text = f"{draft.campaign.name} begins, with {get_text_list([seat.name for seat in draft.seats], 'and')}."
    if co_gms := [member.person.name for member in draft.members.values() if member.co_gm]:
        text += f" The GM is helped by {get_text_list([*sorted(co_gms)], 'and')}."
    events = draft.game.table.events
    return commitment_event(draft.campaign, text, events[0].phase if events else draft.game.table.phase)


def must_not_be_a_battle(campaign: Campaign) -> None:
    if campaign.parent_id:
        raise Refused(PART_OF_ANOTHER)


def must_be_in_lobby(draft: Draft) -> None:
    if draft.campaign.started:
        raise Refused("The campaign has already started.")
