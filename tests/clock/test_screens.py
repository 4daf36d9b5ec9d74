from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.models import Campaign, Prompt, Seat
from tests.harness.live import look
from tests.harness.party import Party, new_person


def test_a_gm_sets_a_fixed_hour(browser):
    gm = browser.open(new_person("Gwen", time_zone="Europe/Paris"), reverse("new-campaign", args=["wager"]))
    expect(gm.get_by_label("Hour", exact=True)).to_be_hidden()
    gm.get_by_label("At a fixed hour").check()
    expect(gm.get_by_label("Hours for each turn")).to_be_hidden()
    for day in ("Tuesday", "Wednesday", "Friday", "Saturday", "Sunday"):
        gm.get_by_label(day).uncheck()
    gm.get_by_text("Waking hours, reminders and holidays").click()
    look(gm, "clock-new")
    gm.get_by_role("button", name="Create the campaign").click()
    expect(gm.locator("main")).to_contain_text("Until 18:00 (Europe/Paris) on Monday and Thursday")
    assert Campaign.objects.get().due_days == "03"


def test_a_player_comes_back_and_plans_ahead_and_another_is_replaced(browser):
    party, today = Party("wager", 4, bots=1), timezone.now().date()
    Seat.objects.filter(key="p1").update(away=True, misses=2)
    Prompt.objects.filter(seat="p2").update(late=True)
    cleo = browser.open(party.people["p3"], f"{party.url}preferences/")
    cleo.get_by_label("First day").fill(str(today + timedelta(days=1)))
    cleo.get_by_label("Last day").fill(str(today + timedelta(days=4)))
    cleo.get_by_role("button", name="Book the holiday").click()
    expect(cleo.locator("#holidays")).to_contain_text("10 days left")
    cleo.get_by_label("One order to a line").fill("stake odd 7\nstake even 2\ntip 1")
    cleo.get_by_role("button", name="Save my standing orders").click()
    expect(cleo.locator(".trials")).to_contain_text("Legal now")
    cleo.get_by_text("The orders that are open to you now").click()
    look(cleo, "clock-preferences")
    party.visit("p3").member.holidays.update(starts=timezone.now())

    gm = browser.open(party.gm, f"{party.url}manage/")
    gm.get_by_role("button", name="Invite a substitute for Cleo").click()
    link = gm.get_by_label("Link for the seat of Cleo").input_value()
    gm.get_by_text("Hand a seat to a bot").click()
    look(gm, "clock-manage")

    ann = browser.open(party.people["p1"], party.url)
    expect(ann.locator("#players")).to_contain_text("Late")
    look(ann, "clock-away", axe=True)
    ann.get_by_role("button", name="I’m back").click()
    expect(ann.locator("#latest")).to_contain_text("Ann is back.")

    sue = browser.open(new_person("Sue"), link)
    sue.get_by_role("button", name="Take a seat").click()
    expect(sue.locator("main")).to_contain_text("You play Cleo")
    look(sue, "clock-briefing")
    expect(cleo.locator("#standing-orders")).to_have_count(0)
