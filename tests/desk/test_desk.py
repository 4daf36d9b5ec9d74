import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from campaigns import jobs
from campaigns.models import Campaign, Job, Member
from postal.models import Subscription
from rulings.models import Petition
from tests.clock.scenes import hours, reach_a_discreet_prompt
from tests.desk.scenes import desk_of, gm_deletes_account, in_review, with_co_gm
from tests.harness.live import look
from tests.harness.party import Party, browser_of, new_person
from tests.tabletop.wager import Options

pytestmark = pytest.mark.django_db
LONG = Options(rounds=50)


def help_to_run(party, person):
    Member.objects.create(campaign=party.campaign, person=person, co_gm=True)


def troubled(co_gm):
    """Two campaigns that have one of every kind of trouble between them."""
    review, stopped = in_review(), Party("wager", 5)
    campaign, now = stopped.campaign, timezone.now()
    Campaign.objects.filter(pk=stopped.id).update(
        name="The long war", status="paused", paused_at=now, paused_by_clock=1
    )
    campaign.prompts.filter(seat="p1").update(deadline=now - hours(1))
    for key, columns in {"p2": {"away": True}, "p3": {"misses": 1}, "p4": {"person": None}}.items():
        campaign.seats.filter(key=key).update(**columns)
    Subscription.objects.create(campaign=campaign, person=stopped.people["p5"], bounced=now, bounce_reason="Box full")
    Petition.objects.create(campaign=campaign, slug="a", seat="p1", text="May I stake my <b>horse</b>? " * 9)
    Petition.objects.create(campaign=campaign, slug="b", seat="p2", text="Old news", state="granted")
    jobs.schedule([jobs.job("notice", campaign, name, now + hours(1)) for name in "ab"])
    Job.objects.filter(campaign=campaign, due__gt=now + hours(0.5)).update(failures=3)
    for party in (review, stopped):
        help_to_run(party, co_gm)
    return review, stopped


@pytest.mark.slow
def test_the_desk_lists_every_kind_of_trouble_most_urgent_first_each_with_its_remedy():
    sam = new_person("Sam")
    review, stopped = troubled(sam)
    assert desk_of(sam) == [
        "The server’s work has failed",
        "The clock has stopped",
        "Review: Stakes",
        "A petition from Ann",
        "Mail to Émile bounced",
        "Ann is late",
        "The seat of Dai is empty",
        "Bob is away",
        "Cleo missed a deadline",
    ]
    assert (desk_of(review.gm), desk_of(stopped.people["p1"])) == (["Review: Stakes"], [])
    browser = browser_of(sam)
    page = browser.get("/desk/")
    assert "<b>" not in page.text
    for matter in page.context["matters"]:
        path, _, anchor = matter.url.partition("#")
        remedy = (browser.post if matter.posts else browser.get)(path, follow=True)
        assert remedy.status_code == 200
        assert not anchor or f'id="{anchor}"' in remedy.text
    assert "9 things for the GM" in browser.get("/").text


def test_the_desk_makes_the_same_few_queries_however_many_campaigns_there_are():
    sam, counts = new_person("Sam"), []
    browser = browser_of(sam)
    browser.get("/desk/")
    for _ in range(3):
        troubled(sam)
        with CaptureQueriesContext(connection) as queries:
            browser.get("/desk/")
        counts.append(len(queries))
    assert counts == [counts[0]] * 3
    assert counts[0] <= 17


def test_a_player_is_late_in_their_grace_and_then_has_missed_and_then_is_away(time):
    party, seen = Party("wager", 2, options=LONG, late_hours=6, waking_hours=0), []
    for _ in range(2):
        party.play("p1", "stake")
        for wait in (48, 6):
            time.wait(wait, party)
            seen.append(desk_of(party.gm))
    late, missed = "Bob is late", "Bob missed a deadline"
    assert seen == [[late], [missed], [late, missed], ["Bob is away"]]


@pytest.mark.parametrize("gm_plays", [True, False])
def test_a_gm_who_plays_learns_nothing_of_a_secret_decision_or_of_missing_one(time, gm_plays):
    party = with_co_gm(Party("wager", 3, options=LONG, gm_plays=gm_plays, late_hours=6, waking_hours=0))
    reach_a_discreet_prompt(party, "p2")
    time.wait(48, party)
    party.campaign.seats.filter(key="p2").update(secret_misses=1)
    party.campaign.seats.filter(key="p3").update(secret_misses=2)
    known = [] if gm_plays else ["Bob is late", "Cleo is away", "Bob missed a deadline"]
    assert desk_of(party.gm) == desk_of(party.people["public"]) == known


def test_only_gms_have_the_link_and_an_empty_desk_says_what_it_is_for(client):
    party = Party("wager", 2)
    for path in ("/", party.url):
        assert ['href="/desk/"' in party.browser(seat).get(path).text for seat in ("gm", "p1")] == [True, False]
    assert "Nothing needs you" in party.browser("gm").get("/desk/").text
    assert "Start a campaign" in party.browser("p1").get("/desk/").text
    assert client.get("/desk/").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_the_screens_in_a_browser(browser):
    party = Party("wager", 3)
    sam = party.add_spectator()
    page = browser.open(party.gm, "/desk/")
    look(page, "desk-empty")
    troubled(party.gm)
    page.goto("/")
    look(page, "desk-home")
    page.get_by_role("link", name=re.compile("things for the GM")).click()
    look(page, "desk", axe=True)
    page.goto(f"{party.url}manage/")
    page.get_by_text("Add a co-GM").click()
    page.get_by_label("Someone in the campaign").select_option(label="Sam")
    page.get_by_role("button", name="Appoint").click()
    expect(page.get_by_text("Sam is now a co-GM.")).to_be_visible()
    page.get_by_text("Add a co-GM").click()
    page.get_by_role("button", name="Invite someone by a link").click()
    link = page.get_by_label("Link for a co-GM").input_value()
    page.get_by_text("Hand the campaign over").click()
    look(page, "desk-gms")
    look(browser.open(None, link), "desk-join")
    page.get_by_label("The new GM").select_option(label="Sam")
    page.get_by_role("button", name="Hand over").click()
    expect(page.get_by_text("Sam is now the GM, and you are a co-GM.")).to_be_visible()
    page.get_by_role("button", name="Step down").click()
    expect(page.get_by_text("You have stepped down.")).to_be_visible()
    party.gm = party.people["gm"] = sam
    gm_deletes_account(party)
    page = browser.open(party.people["p1"], party.url)
    page.get_by_role("link", name="Choose a new one").click()
    page.get_by_role("button", name="Vote for Gwen").click()
    expect(page.get_by_text("chosen by Ann")).to_be_visible()
    look(page, "desk-vacancy", axe=True)
