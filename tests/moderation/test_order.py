import pytest
from django.db import transaction

from campaigns.lobby import Refused
from campaigns.models import Job
from members.resigning import resign
from moderation.models import Report
from rulings.petitions import petition
from tabletop.errors import Illegal
from talk import revising, threads
from talk.posting import post
from talk.whispers import Aside
from tests.harness.party import Party, browser_of, new_person
from tests.library.shelf import write
from tests.pictures.files import uploaded
from tests.talk.chat import say, thread_of

pytestmark = pytest.mark.django_db


def mute(party, seat, do="mute"):
    return party.browser("gm").post(f"{party.url}order/", {do: party.people[seat].pk}, follow=True)


def report(party, seat, posted, **sent):
    return party.browser(seat).post(f"{party.url}talk/{posted.thread.slug}/{posted.number}/report/", sent, follow=True)


def told(subject):
    return {job.details["person"] for job in Job.objects.filter(details__subject=subject)}


def test_a_muted_member_writes_by_no_route_but_still_plays_and_petitions():
    party = Party("wager")
    earlier, seq = say(party, "p1", "Hello"), party.campaign.seq
    mute(party, "p1")
    assert (told("You have been muted"), party.campaign.seq) == ({str(party.people["p1"].pk)}, seq)
    refused = party.browser("p1").post(f"{party.url}talk/", {"text": "My long speech"})
    assert (refused.status_code, "has muted you" in refused.text, "My long speech" in refused.text) == (422, True, True)
    api, posts = party.api("p1"), f"{party.api_url}/threads/{earlier.thread.slug}/posts"
    assert "has muted you" in api.post(posts, {"text": "Hi"}, "application/json").json()["detail"]
    for way in (
        lambda: say(party, "p1", "Psst", "p2"),
        lambda: revising.edit(earlier, party.people["p1"], "Rude"),
        lambda: threads.start(party.visit("p1"), "*", "Rude"),
        lambda: write(party, "p1", "Rude", "Rude", "*"),
        lambda: petition(party.id, party.people["p1"], "Rude", private=False),
    ):
        with pytest.raises(Refused, match="muted"), transaction.atomic():
            way()
    party.play("p1", "stake", on={"odd": 1})
    assert api.post(f"{party.api_url}/petitions", {"text": "Sorry"}, "application/json").status_code == 200
    say(party, "p2", "I can")
    mute(party, "p1", "unmute")
    assert say(party, "p1", "Thanks").number == 3


def test_a_muted_player_cant_tell_everyone_their_words_in_a_move():
    party = Party("civilized", 2)
    party.play("p1", "write", title="Fair", text="Fair words")
    mute(party, "p1")
    seq = party.campaign.seq
    with pytest.raises(Illegal, match="muted"):
        party.play("p1", "write", title="Rude", text="Rude words")
    assert party.campaign.seq == seq
    party.play("p2", "write", title="Fair", text="Fair words")


def test_nor_in_a_sealed_one_but_a_name_that_the_form_came_with_is_taken():
    party = Party("fandonia", 2)
    mute(party, "p1")
    with pytest.raises(Illegal, match=r"muted.*Leave “Name” as it was"):
        party.play("p1", "present", sex="male", name="Lord Rude")
    assert party.ask("p1", "present").order is None
    party.play("p1", "present", sex="male", name=party.visit("p1").view.noble.name)


def test_nor_in_a_row_of_a_form_but_orders_for_the_gm_alone_are_taken():
    party = Party("throne-war", 2)
    party.play_on(until=lambda: party.game.table.state.stage == "extras")
    mute(party, "p1")
    with pytest.raises(Illegal, match="muted") as refusal:
        party.play("p1", "buy", extras=[{"extra": "ally", "name": "Rude"}])
    assert [fault.at for fault in refusal.value.faults] == [("extras", 0, "name")]
    party.play("p1", "buy", extras=[{"extra": "ally"}])
    mute(party, "p1", "unmute")
    party.play_on(until=lambda: party.game.table.state.stage == "war")
    mute(party, "p1")
    party.play("p1", "orders", text="I ride for Arden.")


def test_a_gm_cant_be_muted_and_leaving_lifts_no_mute():
    party = Party("wager")
    assert "Nothing was changed" in mute(party, "gm").text
    mute(party, "p1")
    resign(party.id, party.people["p1"], "web")
    party.campaign.members.create(person=party.people["p1"])
    assert "Unmute" in party.browser("gm").get(f"{party.url}order/").text


@pytest.mark.parametrize("to", ["gm", "owner"])
def test_a_report_shows_that_post_alone_and_only_to_whom_the_reporter_chose(to, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://127.0.0.1:2525"
    party, owner = Party("wager"), new_person("Olga", is_superuser=True)
    say(party, "p1", "earlier-words", "p2", "p3", title="titled-words")
    picture, asides = uploaded(party, "p1"), [Aside(["p2"], "heard-words"), Aside(["p3"], "unheard-words")]
    thread = thread_of(party, "p1", "p2", "p3", title="titled-words")
    rude = post(thread, party.people["p1"], f"<b>rude-words {picture.markdown}", None, asides=asides)
    for _ in range(2):
        assert "is reported" in report(party, "p2", rude, to=to, whispers="on", reason="why-words").text
    revising.edit(rude, party.people["p1"], "later-words")

    pages = {"gm": (party.browser("gm"), f"{party.url}order/"), "owner": (browser_of(owner), "/server/reports/")}
    reader, address = pages.pop(to)
    page = reader.get(address).text
    assert all(each in page for each in ("&lt;b&gt;rude-words", "heard-words", "why-words", "data:image/"))
    assert not any(each in page for each in ("earlier-words", "titled-words", "unheard-words", "later-words"))
    assert thread.slug not in page
    assert reader.get(picture.get_absolute_url()).status_code == 404
    assert "1 reported post" in reader.get("/desk/").text
    ((other, others_address),) = pages.values()
    other.post(others_address, {"close": Report.objects.get().pk})
    assert "rude-words" not in other.get(others_address).text
    heard = (told("A post has been reported"), [letter.to for letter in mailoutbox])
    assert heard == (({str(party.gm.pk)}, []) if to == "gm" else (set(), [[owner.email]]))

    assert Report.objects.get().closed is None
    reader.post(address, {"close": Report.objects.get().pk})
    assert "words" not in str(Report.objects.values().get())


def test_a_whisper_goes_with_a_report_only_if_the_reporter_says_so():
    party = Party("wager")
    rude = post(thread_of(party, "p1"), party.people["p1"], "Rude", None, asides=[Aside(["p2"], "Psst")])
    report(party, "p2", rude, to="gm")
    report(party, "p3", rude, to="gm", whispers="on")
    assert [each.whispers for each in Report.objects.all()] == [[], []]


def test_reports_are_limited():
    party = Party("wager")
    answers = [report(party, "p2", say(party, "p1", "Rude"), to="gm").status_code for _ in range(11)]
    assert (answers, Report.objects.count()) == ([200] * 10 + [429], 10)


def test_the_owner_can_hide_a_post_that_was_reported_to_them_and_no_gm_can_show_it_again():
    party, owner = Party("wager"), browser_of(new_person("Olga", is_superuser=True))
    rude = say(party, "p1", "rude-words\n/roll d6[rude-label]")
    for to in ("gm", "owner"):
        report(party, "p2", rude, to=to)
        assert "rude-words" in party.browser("p2").get(f"{party.url}talk/").text
        owner.post("/server/reports/", {"hide": Report.objects.latest("pk").pk})
    with pytest.raises(Refused, match="owner hid"):
        revising.show_again(rude, party.gm)
    talk, journal = (party.browser("p2").get(party.url + page).text for page in ("talk/", "journal/"))
    assert ("Hidden by the server’s owner" in talk, "rude-" in talk + journal) == (True, False)
