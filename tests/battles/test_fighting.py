"""A battle's campaign, from its making to its result, and its date."""

from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles import starting, tending
from campaigns import jobs, joining
from campaigns.loaded import Loaded
from campaigns.models import Campaign, Job
from relays.models import Webhook
from relays.webhooks import messages
from tabletop.battles import BattleResult, result_move, waiting_battles
from tests.battles.feud import Options
from tests.battles.scenes import Fight, at_war, battle_of, change_date, listed, troops
from tests.clock.scenes import after, deadline, prefer, story, take_notices
from tests.harness.party import SECRET, Party, api_of, browser_of, new_person
from tests.harness.secrecy import assert_same_sight, comparable, everything_seen

pytestmark = pytest.mark.usefixtures("feud")


def test_two_battles_are_fought_at_once_by_the_same_people_and_each_result_returns():
    party = at_war(at_once=2, bots=1)
    first, second = Fight(party, 1), Fight(party, 2)
    assert listed(party) == [(str(first.id), False), (str(second.id), False)]
    assert first.people == party.people
    assert [(seat.name, seat.bot) for seat in second.campaign.seats.all()] == [("Ann", False), ("Bot 1", True)]
    assert first.campaign.name == "The battle of ford 2 (The trial)"
    seen = party.api("gm").get(party.api_url).json()
    assert (seen["waiting_on"], seen["suggested"], seen["offers"]) == ([], None, [])

    second.play_on()
    assert ([settled for _, settled in listed(party)], troops(party)) == ([False, True], 57)
    first.play_on()
    assert (troops(party), party.campaign.phase) == (54, "Year 2")
    link = f"{party.url}battles/battle-1/"
    assert link in party.browser("p2").get(f"{party.url}journal/").text
    assert party.browser("p2").get(link).url == first.url


def test_its_job_can_run_twice_at_any_point():
    party = Party("feud", options=Options())
    party.play("p1", "march")
    assert listed(party) == []
    stale, parent = battle_of(party), Loaded(party.campaign)
    party.run_jobs()
    starting.start(stale, parent, waiting_battles(parent.game)[0].fixture)
    assert Campaign.objects.count() == 2
    Fight(party).play_on()
    seq = party.campaign.seq
    tending.tend(tending.job_for(stale, timezone.now()))
    assert (party.campaign.seq, troops(party)) == (seq, 57)


@pytest.mark.parametrize("seat", ["gm", "p1"])
def test_nobody_can_send_a_result_of_their_own(seat):
    party = at_war(gm_plays=True)
    move = result_move(BattleResult(winner="attackers")).model_dump() | {"prompt": battle_of(party).prompt}
    answer = party.api(seat).post(f"{party.api_url}/moves", move, content_type="application/json")
    assert (answer.status_code, battle_of(party).state) == (422, "waiting")


def test_a_campaign_that_has_had_no_battle_has_no_tab_and_reads_none():
    party = Party("wager")
    with CaptureQueriesContext(connection) as made:
        party.play("p1", "stake")
        assert listed(party) == []
        assert "Fixtures" not in party.browser("p1").get(f"{party.url}library/").text
    assert not [query for query in made if "battles_battle" in query["sql"]]


def test_the_pages_say_what_waits_and_lead_both_ways():
    party = at_war()
    fight, ann, cleo = Fight(party), party.browser("p1"), party.browser("p3")
    page = ann.get(party.url).text
    assert ("Go to the battle" in page, "Nothing is wanted" in page) == (True, False)
    assert fight.url in cleo.get(f"{party.url}fixtures/").text
    assert f'<a href="{party.url}">The trial</a>' in cleo.get(fight.url).text
    assert (fight.url in ann.get("/").text, fight.url in cleo.get("/").text) == (True, False)
    take_notices()
    fight.play_on()
    assert [name for name, about in take_notices() if about == "result"] == ["Ann", "Bob"]
    assert ("Play again" in ann.get(fight.url).text, fight.url in ann.get("/").text) == (False, False)


@pytest.mark.slow
def test_a_sealed_plan_is_hidden_from_other_players_spectators_and_a_gm_who_plays_until_the_battle_ends(monkeypatch):
    monkeypatch.setattr(starting, "Campaign", partial(Campaign, secret=SECRET))
    people, spectator = [new_person(name) for name in ("Ann", "Bob", "Cleo", "Gwen")], new_person("Sam")
    twins = [at_war(players=4, like=SimpleNamespace(sitters=people, gm=people[3])) for _ in range(2)]
    fights = [Fight(party) for party in twins]
    for party, fight, coins in zip(twins, fights, (3, 4), strict=True):
        joining.accept(party.campaign.invitations.get(plays=False), spectator)
        party.run_jobs()
        fight.people |= {"p3": people[2], "public": spectator}
        fight.play("p1", "stake", on={"odd": coins})
    for seat in ("p3", "public", "gm"):
        seen = [
            {url: comparable(party, text) for url, text in everything_seen(fight, seat, most=6).items()}
            for party, fight in zip(twins, fights, strict=True)
        ]
        assert_same_sight(*seen, seat)
    fights[0].play_on()
    assert "Odd 3" in fights[0].browser("public").get(f"{fights[0].url}journal/").text.replace(":", "")


def test_a_players_own_webhook_calls_them_to_the_battle_and_is_not_kept_there_afterwards():
    party = Party("feud", options=Options())
    Webhook.objects.create(campaign=party.campaign, member=party.visit("p2").member, service="slack", url="kept")
    party.play("p1", "march")
    party.run_jobs()
    fight = Fight(party)
    hook = fight.campaign.webhooks.get()
    assert fight.url in messages.your_turn(hook, fight.visit("p2"))[0]
    assert fight.campaign.jobs.filter(kind="webhook").exists()
    fight.play_on()
    assert Webhook.objects.get().campaign_id == party.id


def test_a_stranger_finds_nothing():
    fight = Fight(at_war())
    stranger = new_person("Sid")
    assert api_of(stranger).get(fight.api_url).status_code == browser_of(stranger).get(fight.url).status_code == 404


def test_an_online_battle_has_a_short_clock_even_against_a_bot_and_never_stops_for_absence(time):
    party = at_war("online", at_once=2, bots=1, waking_hours=0)
    fight = Fight(party, 2)
    assert deadline(fight, "p1") == after(6)
    fight.campaign.seats.filter(key="p1").update(away=True)
    Campaign.objects.filter(pk=fight.id).update(on_miss="default")
    time.wait(6, fight)
    assert battle_of(party, 2).state == "fought"


def test_a_holiday_in_the_campaign_counts_in_its_battle(time):
    party = at_war()
    prefer(party, "p2", "holiday", first="2027-01-05", last="2027-01-07")
    party.run_jobs()
    assert deadline(Fight(party), "p2") > after(84) > deadline(Fight(party), "p1")


def test_at_its_date_a_battle_is_settled_the_quick_way_unless_the_gm_extends_it(time):
    party = at_war(turn_hours=None)
    take_notices()
    time.wait(6 * 24, party)
    assert take_notices() == [("Gwen", "The battle of ford 2 is nearly due")]
    assert change_date(party, "p1", do="extend", days=2).status_code == 403
    assert "1 to 60 days" in change_date(party, do="extend", days=-2).text
    for _ in range(2):
        change_date(party, do="extend", days=2, _key="pressed twice")
    assert battle_of(party).due == after(9 * 24)
    time.go_to(after(9 * 24 - 1), party)
    assert battle_of(party).state == "waiting"
    time.wait(1, party)
    assert (battle_of(party).state, troops(party), party.campaign.phase) == ("settled", 60, "Year 2")
    assert "broken off" in Fight(party).game.outcome.text
    assert "no longer waiting" in change_date(party, do="extend", days=2).text


def test_a_battle_that_ended_in_time_counts_though_its_job_is_behind(time):
    party = at_war(turn_hours=None)
    fight = Fight(party)
    for seat in ("p1", "p2"):
        fight.play(seat, "stake")
    while fight.campaign.status != "finished":
        assert jobs.run_next("game")
    Job.objects.filter(kind=tending.TEND).update(due=after(1000))
    time.wait(7 * 24, party)
    assert (battle_of(party).state, troops(party)) == ("fought", 57)


def test_the_gm_can_settle_one_at_once_and_everyone_is_told():
    party = at_war()
    change_date(party, do="settle")
    party.run_jobs()
    assert "the GM has had it settled the quick way" in story(party, "p3")
    assert (Fight(party).campaign.status, troops(party)) == ("finished", 60)
