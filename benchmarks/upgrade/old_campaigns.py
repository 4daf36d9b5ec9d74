"""Run by 1.0.0, with that release's own test harness, so it can use only the names that 1.0.0 has."""

import json
from typing import Any

from accounts.links import sign_in_link
from accounts.tokens import issue_token
from campaigns import games, lobby
from campaigns.models import Campaign, Invitation
from houserules.changing import change_tables
from realms.rules.state import War
from realms.rules.year import Year
from tabletop.setup import Setup
from tabletop.snapshot import Frame, Stack
from tests.archives.files import say as say_in
from tests.archives.files import short_options
from tests.harness.party import Party, new_person


def _seal_one_order(party: Any) -> None:
    """Some way into the game, at a window where Ann seals and Bob has yet to."""

    def both_owe() -> bool:
        windows = [
            {prompt.seat for prompt in frame.prompts if prompt.awaited} for _, frame in party.game.snapshot.waiting()
        ]
        return bool(party.campaign.seq > 3 and any({"p1", "p2"} <= seats for seats in windows))

    party.play_on(until=both_owe)
    game = party.game
    prompt = next(prompt for prompt in game.prompts() if prompt.awaited and prompt.seat == "p1")
    party.submit("p1", prompt.id, game.suggest(game.ask(prompt.id)))


def _edit_the_raid(tables: Any) -> None:
    tables["moving"]["open"] = 7
    tables["scenario"]["victory"]["turns"] = 6
    tables["scenario"]["troops"]["spearman"]["loots"] = True


def _at_a_table_battle() -> Any:
    party = Party("civilized", 2, options=short_options(games.hosted("civilized")))

    def set_the_scene(game: Any) -> None:
        world = game.table.state.world
        anns, bobs = world.countries.values()
        world.wars.append(War(attacker=anns.key, defender=bobs.key, since=1, last_fought=1))
        anns.army, bobs.army, anns.mustered, anns.at_table = {"spears": 7}, {"spears": 6}, True, True
        anns.camp = next(each for each in world.map.neighbours(bobs.camp) if each in world.map.land)
        game.snapshot.stacks = [Stack(frames=[Frame(name="year", step=Year(), at="summer")])]
        game.settle()

    party.edit(set_the_scene)
    party.play("p1", "campaign", march=list(party.game.table.state.world.countries)[1])
    party.play("p2", "campaign")
    party.run_jobs()
    return party


def _described(party: Any) -> dict[str, Any]:
    people = {
        seat: {"email": person.email, "token": issue_token(person, "Old")}
        | {"link": sign_in_link(person), "spare_link": sign_in_link(person)}
        for seat, person in party.people.items()
    }
    return {"id": str(party.id), "people": people}


def stock() -> None:
    owner = new_person("Olive", is_superuser=True)
    unstarted = lobby.create_campaign(owner, Setup.new(games.hosted("regalia-raid").rules), "Not begun")
    parties = {game.key: Party(game.key, 2, options=short_options(game)) for game in games.all_games()}
    change_tables(parties["regalia-raid"].id, parties["regalia-raid"].gm, _edit_the_raid)
    for party in parties.values():
        _seal_one_order(party)
        say_in(party, "p1", "Well met, **all**.")
        say_in(party, "p2", "A word in private.", "p1 p2")
    parties["table battle"] = battle = _at_a_table_battle()
    stocked = {
        "campaigns": {name: _described(party) for name, party in parties.items()},
        "invitation": Invitation.objects.create(campaign=unstarted, plays=True).link,
        "owner": {"link": sign_in_link(owner)},
        "victor": next(iter(battle.game.table.state.world.countries)),
    }
    print(json.dumps(stocked))


def say(seat: str, text: str) -> None:
    """In public, in every campaign that is being played."""
    for campaign in Campaign.objects.filter(status="running"):
        party = Party.__new__(Party)
        party.id, party.people = campaign.pk, {seat: campaign.seats.get(key=seat).person}
        say_in(party, seat, text)
