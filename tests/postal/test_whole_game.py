import pytest
from django.test import Client

from accounts.models import Person
from campaigns import games, jobs, lobby
from campaigns.models import Campaign, Entry
from campaigns.moves import submit
from campaigns.visit import Visit
from postal.replies import Outcome, receive
from tabletop.setup import Setup
from tests.harness.party import SECRET, browser_of, new_person

MO = {"mail-name": "Mo", "mail-email": "Mo@Example.org", "mail-time_zone": "Europe/Dublin"}


def lobby_of(ruleset):
    rules, gm = games.hosted(ruleset).rules, new_person("Gwen")
    setup = Setup.new(rules, rules.demo_options(4))
    campaign = lobby.create_campaign(gm, setup, "By post", secret=SECRET, grace_minutes=0)
    return campaign, browser_of(gm), campaign.get_absolute_url()


@pytest.mark.slow
def test_a_whole_throne_war_with_one_seat_that_uses_only_mail(office):
    campaign, gm, url = lobby_of("throne-war")
    assert gm.post(f"{url}seat-by-mail/", MO).status_code == 302
    (welcome,) = office.collect()
    assert (welcome.to, receive(welcome.reply("help"))) == ("mo@example.org", Outcome.ANSWERED)
    for action in ("sit", "add-bot", "add-bot", "start"):
        assert gm.get(url).text.count(">By mail<") == 1
        gm.post(f"{url}lobby/{action}/")
    gm.post(f"{url}letters/preferences/", {"List-Unsubscribe": "One-Click"})
    letters = []
    while not any(letter.about == "result" for letter in letters):
        jobs.sweep("game")
        visit = Visit.of(campaign.pk, campaign.gm)
        owed = [ask for ask in visit.asks if ask.awaited][:1]
        for ask in owed:
            submit(campaign.pk, campaign.gm, [(ask.prompt, visit.suggest(ask))], key=None, route="web")
        new = [letter for letter in office.collect() if letter.to == welcome.to]
        assert new or owed, "The game has stalled."
        for letter in new:
            if letter.about == "turn":
                assert receive(letter.reply(f"Hello,\n\n{letter.example}\n\nMo")) == Outcome.ANSWERED
        letters += new
    mo = Person.objects.get(email=welcome.to)
    moves = Entry.objects.filter(body__contains=str(mo.pk))
    turns = [letter for letter in letters if letter.about == "turn"]
    assert len(turns) == moves.count() == moves.filter(body__contains='"route":"mail"').count() >= 3
    assert sum(letter.mail["Subject"].startswith("[Receipt]") for letter in letters) == len(turns)
    assert Visit.of(campaign.pk, mo).outcome.text in letters[-1].prose
    assert (Campaign.objects.get().status, mo.has_usable_password(), mo.last_login) == ("finished", False, None)


def test_only_the_gm_seats_by_mail_and_a_refusal_keeps_what_was_typed(office, settings):
    campaign, gm, url = lobby_of("wager")
    known = new_person("Known")
    assert gm.post(f"{url}seat-by-mail/", MO | {"mail-email": known.email}).status_code == 302
    assert (campaign.seats.get().person, Person.objects.get(pk=known.pk).name) == (known, "Known")
    assert browser_of(known).post(f"{url}seat-by-mail/", MO).status_code == 403
    assert Client().post(f"{url}seat-by-mail/", MO).status_code == 302
    for email, why in [(known.email, "already has a seat"), ("mo at example.org", "valid email")]:
        page = gm.post(f"{url}seat-by-mail/", MO | {"mail-email": email})
        assert (page.status_code, why in page.text, email in page.text) == (422, True, True)
    settings.REGNAL_REPLY_ADDRESS = ""
    assert gm.post(f"{url}seat-by-mail/", MO).status_code == 422
    assert "has set up mail" in gm.get(url).text
    assert (campaign.seats.count(), Person.objects.count()) == (1, 2)
