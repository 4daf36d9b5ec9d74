"""A started campaign in the test database, and the people in it."""

import itertools
import time

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import update_last_login
from django.test import Client

from accounts.models import Person
from accounts.session_store import SessionStore
from accounts.sessions import BACKEND, SINCE
from accounts.tokens import issue_token
from campaigns import games, jobs, lobby, storage
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Campaign, Member
from campaigns.moves import submit
from campaigns.visit import Visit
from scenarios import keeping
from tabletop.offers import Move
from tabletop.setup import Setup

NAMES = ["Ann", "Bob", "Cleo", "Dai", "Émile", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lev"]
PASSWORD = "a long enough password"
SECRET = "5e" * 32
serial = itertools.count()


def new_person(name, **details):
    return Person.objects.create_user(f"person{next(serial)}@example.org", name, PASSWORD, **details)


def browser_of(person):
    """As `force_login`, which would save the session five times."""
    client, session = Client(), SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(person.pk), person.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY], session[SINCE] = BACKEND, time.time()
    session.create()
    update_last_login(None, person)
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def api_of(person):
    return Client(headers={"Authorization": f"Bearer {issue_token(person, 'Tests')}"})


class Party:
    """People sit in the first seats, and bots in the last. `like` makes a twin, with the same people and dice."""

    def __init__(
        self,
        ruleset,
        players=3,
        *,
        options=None,
        bots=0,
        gm_plays=False,
        like=None,
        secret=SECRET,
        scenario=None,
        **clock,
    ):
        rules = games.hosted(ruleset).rules
        sitters = like.sitters if like else [new_person(name) for name in NAMES[: players - bots]]
        self.sitters = sitters
        self.gm = like.gm if like else sitters[0] if gm_plays else new_person("Gwen")
        setup = Setup.new(rules, rules.demo_options(players) if options is None else options)
        self.id = lobby.create_campaign(self.gm, setup, "The trial", secret=secret, **{"grace_minutes": 0, **clock}).pk
        with locked(self.id) as draft:
            if scenario:
                keeping.keep(draft.campaign.hosted, scenario, self.gm, draft.campaign)
            for person in sitters:
                Member.objects.get_or_create(campaign=draft.campaign, person=person)
                lobby.add_seat(draft, person.name, person)
            for number in range(bots):
                lobby.add_seat(draft, f"Bot {number + 1}", bot=True)
            lobby.start(draft, self.gm)
        self.people = {seat.key: seat.person for seat in draft.seats if seat.person} | {"gm": self.gm}
        self.url = draft.campaign.get_absolute_url()
        self.api_url = f"/api/v1/campaigns/{self.id}"

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def game(self):
        """A fresh copy of the whole game, secrets and all."""
        return storage.load_game(self.campaign)

    def add_spectator(self, name="Sam"):
        self.people["public"] = new_person(name)
        Member.objects.create(campaign=self.campaign, person=self.people["public"])
        return self.people["public"]

    def visit(self, seat):
        return Visit.of(self.id, self.people[seat])

    def browser(self, seat):
        return browser_of(self.people[seat])

    def api(self, seat):
        return api_of(self.people[seat])

    def ask(self, seat, verb=None):
        return next(ask for ask in self.visit(seat).asks if verb is None or any(o.verb == verb for o in ask.offers))

    def submit(self, seat, prompt, move, key=None):
        return submit(self.id, self.people[seat], [(prompt, move)], key=key, route="api")

    def play(self, seat, verb, /, **args):
        return self.submit(seat, self.ask(seat, verb).prompt, Move(verb=verb, args=args))

    def run_jobs(self):
        """Bots move and windows lock. A live server does this by itself."""
        jobs.sweep("game")
        assert not self.campaign.jobs.filter(failures__gt=0).exists(), "A job failed: see the log."

    def edit(self, rig):
        """Let `rig(game)` change the game behind the rules' back, to set a scene."""
        with locked(self.id) as draft:
            rig(draft.game)
            draft.game.forget_views()
            draft.write(CLOCK)

    def play_on(self, until=lambda: False, but=()):
        """Everyone `but` some seats plays what is suggested, until `until()` holds or none of them is awaited."""
        self.run_jobs()
        while not until():
            game = self.game
            seats = set(self.people) - set(but)
            prompt = next((prompt for prompt in game.prompts() if prompt.awaited and prompt.seat in seats), None)
            if prompt is None:
                return
            self.submit(prompt.seat, prompt.id, game.suggest(game.ask(prompt.id)))
            self.run_jobs()
