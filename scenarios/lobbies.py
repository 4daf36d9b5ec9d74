"""What a lobby can do with its world: edit it, roll another, take one from elsewhere, and choose sides."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils.text import get_text_list

from accounts.models import Person
from campaigns import lobby, storage
from campaigns.change import locked
from campaigns.draft import Draft
from campaigns.forms import describe_options
from campaigns.lobby import Refused
from campaigns.models import Campaign
from campaigns.models.campaign import new_secret
from scenarios import keeping, sources
from scenarios.campaign_world import held_by_setup, open_to_all, rolled, stored_for, with_secrets
from scenarios.copies import save_copy
from scenarios.models import StoredScenario
from scenarios.sources import Source
from tabletop.scenario_files import is_shipped, setup_for, shipped
from tabletop.setup import Setup


def begin_editing(campaign_id: UUID, gm: Person) -> StoredScenario:
    """The campaign's scenario, which is made from the world that its lobby shows if it has none."""
    with locked(campaign_id) as draft:
        lobby.must_be_in_lobby(draft)
        campaign, setup = draft.campaign, storage.setup_of(draft.campaign)
        if stored := stored_for(campaign):
            return stored
        # It isn't filled in, so that what the GM leaves alone goes on suiting whatever they change.
        rng = storage.dice_of(campaign).generator("the map")
        scenario = with_secrets(campaign, setup) or open_to_all(rolled(setup, rng, len(draft.seats)))
        named = scenario.model_copy(update={"name": scenario.name or campaign.name})
        return keeping.keep(campaign.hosted, named, gm, campaign)


def roll_another(campaign_id: UUID, gm: Person) -> list[str]:
    """Nothing has been drawn from the dice's secret or promised of it yet, so a new one is a new world."""
    with locked(campaign_id) as draft:
        notes = _replace(draft, gm, None)
        draft.campaign.secret = new_secret()
        return notes


def take(campaign_id: UUID, gm: Person, source: Source) -> list[str]:
    """Returns what else changed, in words. Raises `Refused`."""
    pictures = source.pictures()
    with locked(campaign_id) as draft:
        if source.game is not draft.campaign.hosted:
            raise Refused(f"“{source.name}” is a scenario for {source.game.name}, not {draft.campaign.hosted.name}.")
        notes = _replace(draft, gm, source.scenario, source.key)
        keeping.keep(source.game, source.scenario, gm, draft.campaign, pictures)
        return notes


def take_by_key(campaign: Campaign, gm: Person, key: str) -> list[str]:
    try:
        return take(campaign.pk, gm, sources.find(gm, key))
    except Http404:
        raise Refused("That scenario is no longer there. Choose another.") from None


def _replace(draft: Draft, gm: Person, scenario: Any, key: str = "") -> list[str]:
    """Makes room for `scenario`, whose source is `key`. Work done on the old one goes to the GM's account."""
    lobby.must_be_in_lobby(draft)
    setup, stored, notes = storage.setup_of(draft.campaign), stored_for(draft.campaign), []
    edited = stored if stored and stored.revision > 1 else None
    if stored is None and setup.scenario and not is_shipped(setup):
        edited = held_by_setup(draft.campaign)
    if edited:
        notes.append(f"The world that you had edited is kept among your scenarios, as “{save_copy(edited, gm)}”.")
    options = _options_for(setup, stored.scenario if stored else None, scenario)
    if option := setup.rules.scenarios and setup.rules.scenarios.option:
        named = key if key in shipped(setup.rules) else getattr(setup.rules.options_model(), option)
        options = options.model_copy(update={option: named})
    if stored:
        keeping.delete(stored)
    for seat in draft.seats:
        seat.side = ""
    lobby.change_setup(draft, replace(setup, scenario=None))
    lobby.change_options(draft, options)
    before = describe_options(setup.options)
    if changed := [
        f"“{label}” is {value}" for label, value in describe_options(options) if (label, value) not in before
    ]:
        notes.append(f"Among the options, {get_text_list(changed, 'and')} now.")
    return notes


def _options_for(setup: Setup, old: Any, new: Any) -> Any:
    """The new scenario's, but for those that the GM has chosen."""
    rules = setup.rules
    given, wanted = ((setup_for(rules, each) if each else Setup.new(rules)).options for each in (old, new))
    chosen = {name: value for name, value in setup.options.model_dump().items() if value != given.model_dump()[name]}
    try:
        return rules.options_model.model_validate(wanted.model_dump() | chosen)
    except ValueError:
        return wanted


def choose_side(campaign_id: UUID, person: Person, side: str, seat_id: str, leaving: str = "") -> None:
    """A player takes a free side or gives theirs up, and a GM gives any side to any seat.

    No seat frees the side. Of a team, only the seat `leaving` gives it up.
    """
    with locked(campaign_id) as draft:
        lobby.must_be_in_lobby(draft)
        setup = lobby.setup_to_start(draft.campaign)
        scenario, rules = setup.scenario, setup.rules.scenarios
        if rules is None or scenario is None or side not in [each.key for each in scenario.open_sides]:
            raise Refused("That can no longer be played. Choose another.")
        seat = next((seat for seat in draft.seats if str(seat.pk) == seat_id), None)
        holders = [each for each in draft.seats if each.side == side and each is not seat]
        if seat_id and seat is None:
            raise Refused("That seat is no longer there.")
        if scenario.teams:
            if seat and len(holders) >= rules.room(scenario, side):
                raise Refused("That side is full. Choose the other.")
            holders = [each for each in holders if str(each.pk) == leaving]
        if not draft.is_gm(person):
            if other := next((each for each in holders if each.person_id != person.pk), None):
                raise Refused(f"{other.name} has already chosen that. Choose another.")
            if seat and seat.person_id != person.pk:
                raise Refused("You can choose only for your own seat.")
        for holder in holders:
            holder.side = ""
        if seat:
            seat.side = side
