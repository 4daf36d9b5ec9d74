import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.clock import pulse
from campaigns.lobby import Refused
from club import blocking, inviting, sittings
from club.models import NamedInvitation, Profile
from members.resigning import resign
from pictures.models import Picture
from postal.replies import receiving
from talk import posting, revising, scenes, threads
from talk.whispers import Aside
from tests.archives.files import leave
from tests.clock.scenes import after, prefer, reach_a_discreet_prompt, seat_of, take_notices
from tests.club.scenes import finish, listed, new_lobby, rated_party, sit, sitters
from tests.harness.party import Party, browser_of, new_person
from tests.library.shelf import write
from tests.pictures.files import drawn
from tests.tabletop.wager import Options
from tests.talk.chat import say

pytestmark = pytest.mark.django_db


def invite(campaign, name, part="*play", **more):
    sent = {"invite-name": name, "invite-part": part, **more}
    return browser_of(campaign.gm).post(f"{campaign.get_absolute_url()}invite/", sent, follow=True).text


def answer(person, campaign, given):
    return browser_of(person).post(f"/invitations/{campaign.pk}/", {"answer": given}, follow=True)


def turns(party, seat):
    counted = sittings.reliability_of(party.people[seat])
    return counted.on_time, counted.late


def test_a_member_is_invited_by_name_and_accepts_or_declines(office):
    campaign, emile, bob = new_lobby(), new_person("Émile (2)"), new_person("Bob")
    assert "No member has that name" in invite(campaign, "Émi")
    for name in ("  émile (2) ", "Bob", "Bob"):
        assert "is invited" in invite(campaign, name)
    letters = office.collect()
    assert [f"/invitations/{campaign.pk}/" in each.paths for each in letters] == [True, True]
    assert "Gwen invites you to play" in browser_of(bob).get("/").text
    answer(emile, campaign, "accept")
    answer(bob, campaign, "decline")
    assert answer(bob, campaign, "accept").status_code == 404
    assert sitters(campaign) == ["Émile (2)"]
    assert take_notices() == [("Gwen", "Bob has declined"), ("Gwen", "Émile (2) has accepted")]
    receiving.receive(letters[0].reply("Yes please"))
    assert "Nothing was done" in office.collect()[0].text


def test_the_gm_chooses_between_namesakes_and_sees_no_address():
    campaign, first, second = new_lobby(), new_person("Ann"), new_person("ann")
    page = invite(campaign, "Ann")
    assert ("several members" in page, first.email in page, NamedInvitation.objects.count()) == (True, False, 0)
    invite(campaign, "Ann", **{"invite-person": second.pk})
    assert NamedInvitation.objects.get().person == second


def test_a_member_is_invited_by_name_to_take_over_a_seat():
    party, sue = Party("wager"), new_person("Sue")
    invite(party.campaign, "Sue", "p2")
    assert seat_of(party, "p2").person.name == "Bob"
    assert answer(sue, party.campaign, "accept").redirect_chain[-1][0] == f"{party.url}briefing/"
    assert seat_of(party, "p2").person == sue


def test_a_profile_has_a_picture_and_words_and_can_be_hidden():
    ann, bob = new_person("Ann", time_zone="America/New_York"), browser_of(new_person("Bob"))
    own, url = browser_of(ann), f"/people/{ann.pk}/"
    refused = own.post("/account/profile/", {"words": "Kept", "picture": SimpleUploadedFile("me.pdf", b"%PDF-1")})
    assert ("is a PDF" in refused.text, "Kept" in refused.text, Profile.objects.count()) == (True, True, 0)
    for colour in ("red", "blue"):
        own.post("/account/profile/", {"words": "<i>Evenings", "picture": SimpleUploadedFile("me.png", drawn(colour))})
    page = bob.get(url).text
    assert ("&lt;i&gt;Evenings" in page, "America/New York" in page, ann.email in page) == (True, True, False)
    assert (bob.get(f"{url}picture/").status_code, Picture.objects.count()) == (200, 1)
    own.post("/account/profile/", {"hidden": "on"})
    sit(ann, listed())
    assert [bob.get(path).status_code for path in (url, f"{url}picture/")] == [404, 404]
    assert "Ann" not in bob.get("/people/").text


def test_a_members_data_has_the_clubs_part_and_it_goes_with_their_account():
    party = rated_party()
    ann = party.people["p1"]
    party.play("p1", "stake")
    finish(party, "p1")
    data = json.loads(party.browser("p1").get(reverse("own-data")).getvalue())["club"]
    assert (data["results"][0]["won"], data["ratings"][0]["games"]) == (True, 1)
    leave(ann)
    assert "Ann" not in party.browser("p2").get("/ladders/wager/").text


def test_a_turn_counts_once_and_goes_with_its_player(time):
    party = Party("wager", options=Options(rounds=5), late_hours=10)
    party.play("p1", "stake")
    party.play("p1", "stake", on={"odd": 0})
    party.play("p1", "give", to="p2", coins=1)
    time.wait(49, party)
    party.play("p2", "stake")
    time.wait(30, party)
    assert [turns(party, seat) for seat in ("p1", "p2", "p3")] == [(1, 0), (0, 1), (0, 1)]
    resign(party.id, party.people["p1"], "web")
    party.run_jobs()
    assert (turns(party, "p1"), "p1" in party.campaign.turns) == ((1, 0), False)


def test_a_holiday_and_an_outage_make_nobody_late(time):
    party = Party("wager", 2)
    prefer(party, "p2", "holiday", first="2027-01-05", last="2027-01-12")
    for half in ("web", "jobs"):
        pulse.beat(half)
    time.go_to(after(100))
    party.play("p1", "stake")
    for half in ("web", "jobs"):
        pulse.beat(half)
    party.run_jobs()
    party.play("p2", "stake")
    assert [turns(party, seat) for seat in ("p1", "p2")] == [(1, 0), (1, 0)]


def test_a_secret_decision_and_a_game_against_bots_show_in_nobodys_count():
    party = Party("wager", 2, options=Options(rounds=30))
    reach_a_discreet_prompt(party, "p1")
    before, ask = turns(party, "p1"), party.ask("p1")
    party.submit("p1", ask.prompt, party.game.suggest(ask))
    assert turns(party, "p1") == before
    solo = Party("wager", 2, bots=1, gm_plays=True)
    solo.play("p1", "stake")
    resign(solo.id, solo.gm, "web")
    assert sittings.reliability_of(solo.gm) == sittings.Reliability(0, 0, 0, 0)


def test_a_block_stops_private_messages_but_not_the_table():
    party = Party("wager")
    ann, bob = party.people["p1"], party.people["p2"]
    earlier, aside = say(party, "p2", "Before.", "p1"), say(party, "p2", "Ours.", "p3")
    party.browser("p1").post(f"/people/{bob.pk}/block/")
    table = threads.thread_for(party.visit("p2"))
    for sending in (
        lambda: say(party, "p2", "Psst.", "p1"),
        lambda: say(party, "p2", "Psst.", "p1", "p3"),
        lambda: posting.post(table, bob, "Hello.", None, asides=[Aside(["p1"], "Psst.")]),
        lambda: write(party, "p2", "A note", "Psst.", "p1"),
        lambda: revising.edit(earlier, bob, "After."),
        lambda: scenes.bring_in(aside.thread, bob, "p1", with_the_past=True),
    ):
        with pytest.raises(Refused, match="blocked by Ann"):
            sending()
    scene = say(party, "gm", "A scene.", "p1", "p2", title="The inn").thread
    assert [say(party, "p2", "To all.").number, posting.post(scene, bob, "I enter.", None).number] == [1, 2]
    blocking.unblock(ann, bob)
    assert say(party, "p2", "Sorry.", "p1").number == 2


def test_a_block_stops_invitations_and_applications():
    campaign, ann = listed(), new_person("Ann")
    invite(campaign, "Ann")
    answer(ann, campaign, "block")
    assert "doesn’t take invitations from you" in invite(campaign, "Ann")
    assert not inviting.open_to(ann).exists()
    blocking.block(campaign.gm, ann)
    assert ("has blocked you" in sit(ann, campaign).text, sitters(campaign)) == (True, [])
