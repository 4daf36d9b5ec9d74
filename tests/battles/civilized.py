"""Two armies of Civilized Campaigns, about to meet."""

from realms.rules.options import Options
from realms.rules.state import War
from realms.rules.year import Year
from tabletop.snapshot import Frame, Stack
from tests.harness.party import Party


def countries(game):
    return list(game.table.state.world.countries.values())


def on_the_march(way, season="summer", years=2, players=2):
    """Ann's 7 elements are at war with Bob's 6, in the next hex."""
    party = Party("civilized", players, options=Options(countries=players, years=years, battles=way))

    def set_the_scene(game):
        world, (anns, bobs, *_) = game.table.state.world, countries(game)
        world.wars.append(War(attacker=anns.key, defender=bobs.key, since=1, last_fought=1))
        anns.army, bobs.army, anns.mustered = {"spears": 5, "cavalry": 2}, {"spears": 6}, True
        anns.camp = next(each for each in world.map.neighbours(bobs.camp) if each in world.map.land)
        game.snapshot.stacks = [Stack(frames=[Frame(name="year", step=Year(), at=season)])]
        game.settle()

    party.edit(set_the_scene)
    return party


def march(party):
    party.play("p1", "campaign", march=countries(party.game)[1].key)
    for seat in party.game.table.players[1:]:
        party.play(seat, "campaign")


def elements(party):
    return [country.elements for country in countries(party.game)]
