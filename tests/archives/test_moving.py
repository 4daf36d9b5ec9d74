"""`regnal export` and `regnal import`."""

from contextlib import suppress
from random import Random
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import Person
from accounts.tokens import issue_token
from archives.belongings import PARTS
from campaigns import games, lobby, record
from campaigns.change import locked
from campaigns.lobby import Refused
from campaigns.models import Campaign, Record, StoredSetup
from desk import vacancy
from history.rewind import rewind
from houserules import own_tables
from houserules.changing import change_tables, rewrite_tables
from relays.models import Webhook
from rulings.models import Petition
from rulings.ruling import make_ruling
from tabletop.errors import Illegal
from tabletop.notation.text_tables import TextRow, TextTable
from tabletop.overruling import ruling_offers
from tabletop.setup import Setup
from talk.models import Post
from tests.archives.files import Arrived, Forgery, claim, exported, finished_wager, leave, regnal, say
from tests.harness.meddling import random_change, random_tables
from tests.harness.party import PASSWORD, Party, new_person
from tests.history.scenes import play_on

pytestmark = pytest.mark.django_db

CARRIED = {"campaigns.Campaign", "campaigns.Entry", "campaigns.Seat"}
LEFT_OUT = {
    "made anew by an import": "campaigns.Prompt campaigns.Invitation campaigns.Job archives.Claim",
    "a person’s own, and no person travels": """
        accounts.ApiToken accounts.Link account.EmailAddress account.EmailConfirmation admin.LogEntry campaigns.Member
        campaigns.Holiday talk.Bookmark postal.Subscription postal.Letter postal.Arrival relays.Feed desk.FormerGm
        archives.Agreement library.Unread library.Heard members.Note members.Resignation
        desk.Vote postal.UnreadMessage houserules.SavedSet houserules.Upload
    """,
    "this server’s club": """
        club.Profile club.Block club.Listing club.Call club.Application club.NamedInvitation club.Sitting club.RatedGame
        club.Consent club.Result club.Rating club.Rematch
    """,
    "this server’s order and ways in": """
        accounts.OwnerAct owner.Invitation moderation.Mute moderation.Report mfa.Authenticator
        socialaccount.SocialAccount socialaccount.SocialToken
    """,
    "worked out from the journal": "archives.JournalCheck campaigns.RecordStep search.Document search.Progress",
    "games among bots, which can be played again": "scenarios.Trial scenarios.Moment",
    "a way in, or a password": "devices.Device relays.Webhook desk.CoGmLink",
}


def is_tied(model, seen=()):
    related = {field.related_model for field in model._meta.concrete_fields if field.is_relation} - {model, *seen}
    return any(each in (Campaign, Person) or is_tied(each, (*seen, model)) for each in related)


def test_every_model_tied_to_a_campaign_or_a_person_is_exported_or_left_out_on_purpose():
    tied = {model._meta.label for model in apps.get_models() if is_tied(model) and not issubclass(model, Record)}
    carried = CARRIED | {model._meta.label for part in PARTS for model in part.tables}
    assert tied == carried | set(" ".join(LEFT_OUT.values()).split())


def sight(party, seat):
    seen = party.api(seat).get(party.api_url).json()
    return {name: seen[name] for name in ("view", "offers", "orders", "waiting_on", "phase", "seats", "winners")}


def recorded(party):
    def rows(model):
        names = [field.name for field in model._meta.concrete_fields if not (field.auto_created or field.is_relation)]
        return sorted(map(repr, model.objects.filter(campaign=party.id).values_list(*names)))

    return [rows(model) for model in record.record_models(party.campaign.hosted)]


def meddle(party, rng):
    play_on(party, 2)
    with suppress(Illegal):
        if (change := random_change(party.game, rng)).verb != "end":
            make_ruling(party.id, party.gm, [change], "Because.")
    with suppress(Refused):
        if tables := random_tables(party.game.setup, rng):
            rewrite_tables(party.id, party.gm, lambda _: tables.model_dump(mode="json"))


@pytest.mark.slow
@pytest.mark.parametrize("key", [game.key for game in games.all_games() if game.key != "wager"])
def test_a_game_with_rulings_and_house_rules_is_moved_played_on_and_verified(key, tmp_path):
    party, rng = Party(key, 2), Random(3)
    for _ in range(3):
        meddle(party, rng)
    rewind(party.id, party.gm, party.campaign.seq - 2, "Again.")
    before = party.campaign
    copy = Arrived(exported(party, tmp_path))
    assert (copy.campaign.status, copy.campaign.earlier_secrets) == ("paused", [before.secret])
    assert copy.campaign.secret != before.secret
    assert (party.campaign.revision, party.campaign.head) == (before.revision, before.head)
    for seat in ("p1", "gm"):
        assert sight(copy, seat) == sight(party, seat)
        told = party.visit(seat).journal(after=0)[0]
        assert copy.visit(seat).journal(after=0)[0][: len(told)] == told
    assert recorded(copy) == recorded(party)
    Campaign.objects.filter(pk=party.id).delete()
    copy.resume()
    play_on(copy, 12)
    if not (game := copy.game).outcome:
        ending = next(offer for offer in ruling_offers(game) if offer.verb == "end")
        make_ruling(copy.id, copy.gm, [ending.sample(rng, zeal=0)], "Enough.")
    assert b"How it ended" in copy.browser("p1").get(f"{copy.url}journal/chronicle.html").getvalue()
    answer = regnal("verify", exported(copy, tmp_path), "--json")
    assert (answer["ok"], answer["replayed"], len(answer["decreed"]) > 2) == (True, True, True)
    assert (answer["draws"], len(answer["commitments"])) == (copy.campaign.draws, 2)


def test_a_moved_game_outlives_a_player_and_its_gm_and_verifies(tmp_path):
    copy = Arrived(exported(Party("wager", 2), tmp_path))
    copy.resume()
    leave(copy.people.pop("p2"))
    assert copy.campaign.jobs.get(details__subject="The player of Bob has left").details["person"] == str(copy.gm.pk)
    leave(copy.people.pop("gm"))
    copy.play_on()
    answer = regnal("verify", exported(copy, tmp_path), "--json")
    assert (answer["replayed"], answer["decreed"]) == (True, [])


def test_talk_petitions_and_the_clock_travel_and_no_address_token_or_webhook_does(tmp_path):
    party = Party("wager", bots=1, blind=True, due_hour=18, due_days="04", time_zone="Europe/Paris", on_miss="bot")
    say(party, "p1", "Hello, Émile\u2028all.\n/roll 2d6")
    say(party, "gm", "Second.")
    say(party, "p2", "A plot.", "p1 p2", "Plots")
    Petition.objects.create(campaign=party.campaign, slug="a", seat="p1", text="Please.", private=True)
    Webhook.objects.create(campaign=party.campaign, service="slack", url="https://chat.example.org/s3cret")
    token = issue_token(party.gm, "Mine")
    path = exported(party, tmp_path)
    assert path.stat().st_mode & 0o777 == 0o600
    everything = b"".join(Forgery(path).parts.values()).decode()
    assert [word for word in ("example.org", "s3cret", token) if word in everything] == []
    copy = Arrived(path)
    columns = [
        "thread__slug",
        "thread__title",
        "thread__length",
        "number",
        "name",
        "seat",
        "by_gm",
        "at",
        "text",
        "rolls",
    ]
    posts = [
        list(Post.objects.filter(thread__campaign=each.id).order_by("at").values(*columns)) for each in (party, copy)
    ]
    assert len(posts[0]) == 3
    assert posts[0] == posts[1]
    assert list(copy.campaign.petitions.values_list("seat", "text", "private")) == [("p1", "Please.", True)]
    differing = {
        "id",
        "gm_id",
        "status",
        "paused_at",
        "made_up_to",
        "secret",
        "earlier_secrets",
        "head",
        "seq",
        "revision",
    }
    one, other = (Campaign.objects.values().get(pk=each.id) for each in (party, copy))
    assert {name for name in one if one[name] != other[name]} == differing
    assert [seat["seat"] for seat in copy.printed["seats"]] == ["p1", "p2"]


def test_every_setup_that_was_used_and_the_campaigns_own_tables_travel(tmp_path):
    party = Party("fandonia", 2)
    weather = TextTable(name="Weather", dice="d66", rows=[TextRow(low=11, high=66, label="Rain, ☂.")])
    with locked(party.id) as draft:
        own_tables.keep(draft, party.gm, weather)
    change_tables(party.id, party.gm, lambda tables: tables["house"].update(solver_pp=3))
    path = exported(party, tmp_path)
    Campaign.objects.all().delete()
    StoredSetup.objects.all().delete()
    copy = Arrived(path)
    assert (StoredSetup.objects.count(), copy.campaign.own_tables.get().opened()) == (2, weather)
    say(copy, "p1", "/roll on Weather")
    assert "Rain, ☂." in copy.visit("p2").journal()[0][-1].text
    assert regnal("import", exported(copy, tmp_path), "--json")["status"] == "paused"


def test_a_finished_campaign_keeps_its_head_through_the_claims(tmp_path):
    party = finished_wager(gm_plays=True)
    copy = Arrived(exported(party, tmp_path))
    assert (copy.campaign.status, copy.campaign.head) == ("finished", party.campaign.head)
    assert copy.people["p1"] == copy.gm
    assert sight(copy, "p2") == sight(party, "p2")


def test_a_lobby_is_moved_and_then_started(tmp_path):
    gm = new_person("Gwen")
    campaign = lobby.create_campaign(gm, Setup.new(games.hosted("wager").rules), "Soon", ["Ann", "Bob"])
    regnal("export", f"https://games.example.org{campaign.get_absolute_url()}", tmp_path / "lobby")
    assert campaign.secret.encode() not in b"".join(Forgery(tmp_path / "lobby").parts.values())
    copy = Arrived(tmp_path / "lobby")
    with locked(copy.id) as draft:
        lobby.start(draft, copy.gm)
    assert [(seat.name, seat.empty) for seat in copy.campaign.seats.all()] == [("Ann", False), ("Bob", False)]


def test_a_link_makes_an_account_works_once_and_only_on_post(tmp_path):
    printed = regnal("import", exported(Party("wager"), tmp_path), "--json")
    campaign, path, stranger = Campaign.objects.get(pk=printed["id"]), urlsplit(printed["gm"]["link"]).path, Client()
    assert (campaign.members.count(), [seat.empty for seat in campaign.seats.all()]) == (0, [True] * 3)
    assert "The link is for its GM" in stranger.get(path).text
    details = {"name": "Gwen", "email": "new@example.org", "password": PASSWORD, "time_zone": "UTC"}
    assert stranger.post(path, details).url == campaign.get_absolute_url()
    assert printed["seats"][0]["link"] in stranger.get(f"{campaign.get_absolute_url()}manage/").text
    assert [Client().get(each).status_code for each in (path, path[:-2] + "/")] == [404, 404]


def test_nobody_claims_two_seats_or_a_seat_and_the_place_of_a_gm_who_sees_all(tmp_path):
    printed = regnal("import", exported(Party("wager"), tmp_path), "--json")
    ann, gwen, (first, second, _) = new_person("Ann"), new_person("Gwen"), printed["seats"]
    claim(first["link"], ann)
    assert "already have a seat" in claim(second["link"], ann).text
    assert "can’t also have a seat" in claim(printed["gm"]["link"], ann).text
    claim(printed["gm"]["link"], gwen)
    assert "take a seat" in claim(second["link"], gwen).text
    campaign = Campaign.objects.get(pk=printed["id"])
    assert (campaign.gm, [seat.person for seat in campaign.seats.all()]) == (gwen, [ann, None, None])


def test_the_first_player_to_arrive_cannot_vote_themself_into_the_place_of_the_gm(tmp_path):
    printed, bob = regnal("import", exported(Party("wager", gm_plays=True), tmp_path), "--json"), new_person("Bob")
    claim(printed["seats"][1]["link"], bob)
    member = bob.memberships.get()
    with pytest.raises(Refused, match="its GM has been sent a link"), locked(member.campaign_id) as draft:
        vacancy.vote(draft, member, member)
