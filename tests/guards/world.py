"""One server with every kind of thing that a route can name, secrets planted in it, and a person in each role."""

import json
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from allauth.socialaccount.models import SocialAccount, SocialApp

from accounts import links
from accounts.tokens import issue_token
from archives.models import Claim
from battles.models import Battle
from campaigns import games, lobby, substitutes
from campaigns.change import locked
from campaigns.models import Campaign, Member
from club import admitting, calls, inviting, listing
from club.models import Application, Call, Profile
from courts.models import Noble
from desk.models import CoGmLink
from houserules import sets
from houserules.changing import tables_of
from houserules.models import OwnTable, Upload
from moderation import reporting
from moderation.models import Report
from owner.models import Invitation
from pictures.models import Copy, Picture
from pictures.uploading import save_with_copies
from postal.links import decision_path, settings_path
from postal.models import Letter, Subscription
from relays.models import Feed, Webhook
from rulings.petitions import petition
from scenarios import illustrations, keeping
from settlements.models import CampaignTurn, Character, Settlement
from skirmish.models import BattleTurn
from skirmish.rules.shipped import standard
from tabletop.setup import Setup
from talk import reading
from tests.accounts.passkeys import give_passkey
from tests.archives.files import short_options
from tests.harness.party import Party, browser_of, new_person
from tests.library.shelf import write
from tests.pictures.files import uploaded
from tests.scenarios import worlds
from tests.talk.chat import say

OUT, STRANGER, OWNER, REPLACED = "signed out", "stranger", "owner", "replaced"
SPECTATOR, RIVAL, PLAYER, GM = "spectator", "rival", "player", "GM"
ROLES = (OUT, STRANGER, OWNER, REPLACED, SPECTATOR, RIVAL, PLAYER, GM)
FIRST_RECORDS = {"fandonia": Noble, "blood-royale": CampaignTurn, "regalia-raid": BattleTurn}
SEALED = 473_958_216


def last_part(link):
    return urlsplit(link).path.rstrip("/").rpartition("/")[2]


class Cast:
    """The player has taken the replaced player's seat, p1. The owner is a superuser, and in no campaign."""

    def __init__(self):
        self.people = {role: new_person(role.title(), is_superuser=role == OWNER) for role in ROLES if role != OUT}

    def party(self, ruleset, options=None, seats=2):
        people, rules = self.people, games.hosted(ruleset).rules
        seats = max(seats, rules.players[0])
        like = SimpleNamespace(sitters=[people[REPLACED], people[RIVAL]], gm=people[GM])
        party = Party(ruleset, seats, bots=seats - 2, like=like, options=options)
        with locked(party.id) as draft:
            for role in (SPECTATOR, PLAYER):
                Member.objects.create(campaign=draft.campaign, person=people[role])
            substitutes.seat_person(draft, draft.seat("p1"), people[PLAYER])
        party.people["p1"] = people[PLAYER]
        return party

    def rich_wager(self):
        party = self.party("wager")
        party.edit(lambda game: game.table.state.coins.update(p1=10**9))
        return party


class World(Cast):
    """`names` fills the routes' addresses. `secrets` gives each one's text, and who may know it."""

    def __init__(self):
        super().__init__()
        self.parties = {
            game.key: self.party(game.key, short_options(game)) for game in games.all_games() if game.key != "wager"
        }
        self.parties |= {"wager": self.rich_wager(), "finished": self.party("wager"), "other": self.party("wager")}
        for key in ("finished", "throne-war"):
            self.parties[key].play_on()
        for key, record in FIRST_RECORDS.items():
            self.parties[key].play_on(until=record.objects.exists)
        self.campaigns = {key: party.id for key, party in self.parties.items()} | {"lobby": self._lobby()}
        self.campaigns["world"] = self._lobby(worlds.RULESET)
        self.tokens = {role: issue_token(person, "Walk") for role, person in self.people.items()}
        self.names = (
            self._order() | self._play() | self._links() | self._house_rules() | self._pieces() | self._scenarios()
        )
        self.names |= self._club()
        Battle.objects.create(
            campaign_id=self.campaigns["other"], number=1, key="battle-1", way="table", state="settled", closed_seq=2
        )
        names, player = self.names, {PLAYER}
        self.secrets = {
            "sealed order": (str(SEALED), {PLAYER, GM}),
            "private talk": ("whispered-words", {PLAYER, GM}),
            "private page": ("handed-words", {PLAYER, GM}),
            "GM-only section": ("plotted-words", {GM}),
            "private petition": ("pleaded-words", {PLAYER, GM}),
            "application": ("applied-words", {STRANGER, GM}),
            "hidden profile": ("hidden-words", {RIVAL}),
            "secret briefing": ("hidden-0-words", {GM}),
            "letter": ("lettered-words", player),
            "webhook": ("hooked-words", player),
            "address": (self.people[PLAYER].email, {PLAYER, OWNER}),
            "reported reason": ("complained-words", {OWNER, RIVAL}),
            "provider's secret": ("discord-words", set()),
            "server's invitation": (names["welcome"], {OWNER}),
            "calendar": (names["calendar"], player),
            "invitation": (names["invitation"], {GM}),
            "co-GM link": (names["co_gm"], {GM}),
            "dice": (self.parties["wager"].campaign.secret, set()),
            "sign-in link": (names["sign_in"], set()),
            "API token": (self.tokens[PLAYER], set()),
            "letter's link": (last_part(names["decide"]), set()),
        }
        self.cookies = {role: browser_of(person).cookies for role, person in self.people.items()}

    def _order(self):
        people, party = self.people, self.parties["other"]
        seen = reading.one(say(party, "p1", "Rude"), party.visit("p2"))
        reporting.report(seen, "complained-words", to_owner=True, with_whispers=False)
        SocialApp.objects.create(provider="discord", provider_id="discord", name="Discord", secret="discord-words")
        SocialAccount.objects.create(user=people[RIVAL], provider="discord", uid="1")
        TOTP.activate(people[SPECTATOR], "A" * 32)
        RecoveryCodes.activate(people[SPECTATOR]).mark_as_viewed()
        return {
            "report": Report.objects.get().pk,
            "welcome": last_part(Invitation.objects.create(made_by=people[OWNER]).link),
            "passkey": give_passkey(people[STRANGER]).pk,
        }

    def _lobby(self, ruleset="throne-war"):
        setup = Setup.new(games.hosted(ruleset).rules)
        campaign = lobby.create_campaign(self.people[GM], setup, "Not begun")
        with locked(campaign.pk) as draft:
            for role in (SPECTATOR, RIVAL, PLAYER):
                Member.objects.create(campaign=campaign, person=self.people[role])
            for role in (PLAYER, RIVAL):
                lobby.add_seat(draft, role, self.people[role])
        return campaign.pk

    def _play(self):
        party, player = self.parties["wager"], self.people[PLAYER]
        Campaign.objects.filter(pk=party.id).update(secret="7a" * 32)  # A finished campaign shows its own.
        party.play("p1", "stake", on={"odd": SEALED})
        member = Member.objects.get(campaign=party.id, person=player)
        Webhook.objects.create(campaign_id=party.id, member=member, url="https://discord.com/api/hooked-words")
        Letter.objects.create(person=player, campaign_id=party.id, about="turn", title="lettered-words", state="kept")
        Subscription.objects.filter(pk=Subscription.of(party.id, player).pk).update(bounced=party.campaign.created)
        page = write(party, "gm", "A handout", "handed-words\n:::gm\nplotted-words", "p1")
        page.unread.all().delete()
        return {
            "page": page.slug,
            "thread": say(party, "p1", "whispered-words", "gm").thread.slug,
            "picture": uploaded(party, "p1").key,
            "petition": petition(party.id, player, "pleaded-words").slug,
            "prompt": party.ask("p1", "stake").prompt,
            "rivals_prompt": party.ask("p2", "stake").prompt,
            "seq": party.campaign.seq,
            "gift": self.parties["other"].play("p1", "give", to="p2", coins=1),
            "lobby_seat": Campaign.objects.get(pk=self.campaigns["lobby"]).seats.get(person=player).pk,
        }

    def _links(self):
        party, player = self.parties["wager"], self.people[PLAYER]
        campaign, subscription = party.campaign, Subscription.of(party.id, player)
        gm_gone = lobby.create_campaign(self.people[GM], party.visit("gm").setup, "Imported")
        gm_gone.members.all().delete()
        Campaign.objects.filter(pk=gm_gone.pk).update(gm=None)
        address = EmailAddress.objects.create(user=self.people[STRANGER], email="new@example.org")
        rival = self.people[RIVAL]
        return {
            "invitation": last_part(campaign.invitations.get(plays=False).link),
            "co_gm": last_part(CoGmLink.objects.create(campaign=campaign).link),
            "claim": last_part(Claim.objects.create(campaign=gm_gone, gm=True).link),
            "calendar": Feed.objects.create(person=player).get_absolute_url().split("/")[2],
            "sign_in": last_part(links.sign_in_link(player, timedelta(days=1))),
            "decide": decision_path(subscription, party.ask("p1", "stake").prompt),
            "mail_settings": settings_path(subscription),
            "confirmation": EmailConfirmationHMAC(address).key,
            "reset": f"{user_pk_to_url_str(rival)}-{default_token_generator.make_token(rival)}",
            "api_token": player.tokens.get().pk,
            "person": player.pk,
        }

    def _house_rules(self):
        campaign, gm = self.parties["fandonia"].campaign, self.people[GM]
        rows = [{"low": 1, "high": 6, "label": "Rain", "description": ""}]
        table = {"name": "tabled-words", "dice": "1d6", "description": ""}
        saved = sets.save_set(gm, sets.house_rules_of(campaign, "Mine"))
        own = OwnTable.objects.create(campaign=campaign, rows=json.dumps(rows), **table)
        browser_of(gm).post(f"/campaigns/{campaign.pk}/rules/import/", {"text": "1-3 Rain\n4-6 Sun"})
        parts = list(tables_of(campaign).walk())
        return {
            "own_table": own.pk,
            "set": saved.pk,
            "upload": Upload.objects.get().pk,
            "setup": campaign.setup_id,
            "roll_table": "/".join(next(part for part in parts if part.is_page and part.is_roll_table).path),
            "catalogue": "/".join(next(part for part in parts if part.is_catalogue).path),
        }

    def _club(self):
        """The lobby is listed, and the stranger is invited to it. They have also offered to take a bot's seat."""
        people, lobby_id = self.people, self.campaigns["lobby"]
        self.campaigns["short"] = self.party("wager", seats=3).id
        listing.put(lobby_id, people[GM], pitch="Come and play")
        inviting.invite(lobby_id, people[GM], people[STRANGER], inviting.PLAY)
        calls.post(self.campaigns["short"], people[GM], "p3")
        admitting.answer_call(Call.objects.get(), people[STRANGER], "applied-words")
        for role, words in ((PLAYER, "Shown"), (RIVAL, "hidden-words")):
            face = Picture(key=role, uploader=people[role])
            save_with_copies(face, [Copy(side=256, width=1, height=1, format="png", data=b"face")])
            Profile.objects.create(person=people[role], words=words, hidden=role == RIVAL, picture=face)
        return {
            "listed": lobby_id,
            "unlisted": self.campaigns["wager"],
            "call": Call.objects.get().pk,
            "application": Application.objects.get().pk,
            "hidden_person": people[RIVAL].pk,
        }

    def _scenarios(self):
        campaign, gm = Campaign.objects.get(pk=self.campaigns["world"]), self.people[GM]
        stored, offered = keeping.keep(campaign.hosted, worlds.world(), gm, campaign), worlds.saved(gm)
        keeping.offer(offered, True)
        return {
            "scenario": stored.pk,
            "offered_scenario": offered.pk,
            "skirmish": worlds.saved(gm, standard("toll-bell"), "regalia-raid").pk,
            "scenario_picture": illustrations.upload(stored, gm, worlds.png("red")).key,
            "side": stored.scenario.sides[0].key,
            "world_seat": campaign.seats.get(person=self.people[PLAYER]).pk,
        }

    def _pieces(self):
        view = {key: party.visit("p1").view for key, party in self.parties.items()}
        royale = self.parties["blood-royale"].campaign
        raid = view["regalia-raid"]
        return {
            "noble": Noble.objects.first().key,
            "office": next(iter(view["fandonia"].tables.offices)),
            "country": next(iter(view["civilized"].world.countries)),
            "settlement": Settlement.objects.filter(campaign=royale).first().key,
            "character": Character.objects.filter(campaign=royale).first().key,
            "round": CampaignTurn.objects.first().round,
            "turn": BattleTurn.objects.first().number,
            "figure": next(iter(raid.of_side(raid.side))).key,
        }
