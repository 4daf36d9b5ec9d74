"""Scenarios and lobbies for tests."""

import io
from functools import cache
from random import Random

from PIL import Image

from campaigns import games, lobby
from campaigns.change import locked
from campaigns.models import Campaign, Member
from scenarios import keeping
from tabletop.setup import Setup
from tests.harness.party import browser_of, new_person

RULESET = "civilized"


@cache
def _generated(ruleset, sides):
    rules, rng = games.hosted(ruleset).rules, Random(1)
    setup = Setup.new(rules, rules.options_model(countries=sides) if ruleset == "civilized" else None)
    scenario = rules.scenarios.generate(rng, setup.options, setup.tables, sides)
    return rules.scenarios.fill(scenario, rng, setup.options, setup.tables)


def world(ruleset=RULESET, sides=3, secrets="hidden"):
    """Side n's secret briefing is "hidden-n-words"."""
    scenario = _generated(ruleset, sides).model_copy(deep=True)
    scenario.name, scenario.briefing = "Three Crowns", "The old king is **dead**."
    for number, side in enumerate(scenario.sides):
        side.secret_briefing = f"{secrets}-{number}-words"
    return scenario


def png(colour):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def saved(person, scenario=None, ruleset=RULESET):
    return keeping.keep(games.hosted(ruleset), scenario or world(ruleset), person)


class Lobby:
    """Gwen runs it, and Ann and Bob have seats."""

    def __init__(self, scenario=None, ruleset=RULESET, options=None):
        game, self.gm = games.hosted(ruleset), new_person("Gwen")
        self.ann, self.bob = new_person("Ann"), new_person("Bob")
        self.id = lobby.create_campaign(self.gm, Setup.new(game.rules, options), "The trial").pk
        with locked(self.id) as draft:
            self.stored = scenario and keeping.keep(game, scenario, self.gm, draft.campaign)
            for person in (self.ann, self.bob):
                Member.objects.create(campaign=draft.campaign, person=person)
                lobby.add_seat(draft, person.name, person)
        self.url = draft.campaign.get_absolute_url()

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def post(self, person, path, **data):
        return browser_of(person).post(self.url + path, data, follow=True)

    def choose(self, person, side, seat_of=None):
        return self.post(person, "scenario/side/", side=side, seat=self.campaign.seats.get(person=seat_of or person).pk)

    def start(self):
        with locked(self.id) as draft:
            lobby.start(draft, self.gm)
