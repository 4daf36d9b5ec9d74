import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns import jobs
from campaigns.change import locked
from campaigns.models import Campaign, Job, Member, Prompt
from campaigns.notices import notify
from postal import digests, notices
from postal.models import Letter, State
from postal.reading import REPLY_MARKER, read_message
from tests.clock.scenes import deadline, manage, reach_a_discreet_prompt
from tests.harness.party import Party
from tests.postal.post_office import make_due


def abouts(letters):
    return {seat: letter.about for seat, letter in letters.items()}


@pytest.fixture
def party(office):
    return Party("wager", 2)


@pytest.fixture
def seats(party):
    return [seat for seat in party.people if seat != "gm"]


def test_a_turn_letter_says_what_happened_what_is_wanted_and_by_when(office, party, seats):
    Person.objects.filter(pk=party.people[seats[0]].pk).update(time_zone="Asia/Tokyo")
    Prompt.objects.update(deadline=datetime(2040, 1, 2, 18, tzinfo=UTC))
    letters = office.letters(party)
    assert abouts(letters) == dict.fromkeys(seats, "turn")
    letter = letters[seats[0]]
    assert letter.mail["Subject"] == "[Your turn] The trial"
    assert re.fullmatch(r"play\+[a-z2-7]{32}@example\.net", letter.mail["Reply-To"])
    assert letter.text.startswith(REPLY_MARKER)
    assert "Tuesday 3 January, 03:00 Tokyo time" in letter.prose
    for part in (letter.text, letter.html):
        for wanted in (REPLY_MARKER, "The trial begins", "You have 10 coins.", letter.decision, "stake: Stake", "give"):
            assert wanted in part
    assert letter.example.startswith("stake ")
    assert read_message(letter.raw).kind == "automatic"


def test_the_next_letter_tells_only_what_is_new_in_the_same_thread(office, party, seats):
    first = office.letters(party)[seats[0]]
    for seat in seats:
        party.play(seat, "stake")
    party.run_jobs()
    second = next(each for each in office.collect() if (each.to, each.about) == (first.to, "turn"))
    assert "The die shows" in second.text
    assert "The trial begins" not in second.text
    guide = reverse("how-to-play", args=["wager"])
    assert (guide in first.paths, guide in second.paths) == (True, False)
    assert second.mail["References"] == first.mail["References"]
    assert second.mail["Message-ID"] != first.mail["Message-ID"]


@pytest.mark.slow
def test_each_notice_goes_to_exactly_its_recipients(office, party, seats):
    ann, bob = seats
    party.add_spectator()
    office.collect()
    party.play(ann, "stake", on={"odd": 4})
    letters = office.letters(party)
    assert abouts(letters) == {ann: "receipt"}
    assert "Odd 4" in letters[ann].text
    assert party.ask(ann).order.receipt in letters[ann].text

    with locked(party.id) as draft:
        for seat in seats:
            notify(draft, party.people[seat].pk, "reminder")
    assert abouts(office.letters(party)) == {bob: "reminder"}

    with locked(party.id) as draft:
        notify(draft, party.people[bob].pk, "briefing")
    assert "The story so far" in office.letters(party)[bob].text

    Member.objects.filter(person=party.people["public"]).delete()
    with locked(party.id) as draft:
        notify(draft, party.people["public"].pk, "message", subject="Goodbye", text="Your seat has passed on.")
        notify(draft, party.people["public"].pk, "result")
    letters = office.letters(party)
    assert abouts(letters) == {"public": "message"}
    assert "Your seat has passed on." in letters["public"].text

    party.add_spectator()
    party.play_on()
    results = [letter for letter in office.collect() if letter.about != "receipt"]
    assert sorted(letter.to for letter in results) == sorted(person.email for person in party.people.values())
    assert all(letter.about == "result" and "is the richest" in letter.prose for letter in results)


def test_the_gm_can_remind_whoever_owes_once_an_hour(office, party, seats):
    ann, bob = seats
    party.play(bob, "stake")
    office.collect()
    manage(party, "remind", seat=ann)
    assert "Gwen, the GM, asks you to take your turn." in office.letters(party)[ann].prose
    assert "once an hour" in manage(party, "remind", follow=True, seat=ann).text
    assert "isn’t waiting for Bob" in manage(party, "remind", follow=True, seat=bob).text
    assert office.collect() == []


@pytest.mark.parametrize("gm_plays", [False, True])
def test_the_letter_about_a_pause_names_who_is_late_unless_that_is_a_secret(office, gm_plays):
    party = Party("wager", 2, gm_plays=gm_plays)
    reach_a_discreet_prompt(party, "p2")
    office.collect()
    with time_machine.travel(deadline(party, "p2")):
        party.run_jobs()
        (letter,) = [each for each in office.collect() if each.about == "paused"]
        page = party.browser("gm").get(f"{party.url}manage/").text
    told = ["Bob let a deadline pass" in letter.prose, "decision from Bob" in page, "Remind<span" in page]
    assert told == [not gm_plays] * 3


def test_a_decision_still_owed_after_the_delay_is_mailed_though_its_page_is_open(office, settings):
    settings.REGNAL_MAIL_DELAY = 120
    party = Party("wager", 2)
    ann, bob, _ = party.people
    assert party.browser(ann).get(party.url).status_code == 200
    party.play(bob, "stake")
    assert office.collect() == []
    Job.objects.filter(details__about="turn").update(due=timezone.now())
    assert abouts(office.letters(party)) == {ann: "turn"}


def test_a_notice_that_runs_twice_writes_one_letter(office, party):
    for job in list(Job.objects.filter(details__about="turn")):
        notices.write_letter(job)
    assert len(office.letters(party)) == 2


def test_with_no_mail_server_letters_show_in_the_app_to_their_reader_alone(office, settings, party, seats):
    settings.EMAIL_URL = ""
    party.play(seats[0], "stake", on={"odd": 4})
    assert office.collect() == []
    pages = [party.browser(seat).get(f"{party.url}letters/").text for seat in seats]
    assert ["Odd 4" in page for page in pages] == [True, False]
    assert ["Your turn: Stakes" in page for page in pages] == [False, True]
    assert not Job.objects.filter(kind="send-mail").exists()


def test_with_smtp_down_moves_never_touch_it_and_every_letter_arrives_afterwards(office, party, seats, monkeypatch):
    office.close()
    waits = []
    for _ in range(4):
        with monkeypatch.context() as patch:
            patch.setattr("postal.sending.as_mail", lambda *_: pytest.fail("A letter was drawn with nowhere to go."))
            assert office.collect() == []
        waits.append(Job.objects.filter(kind="send-mail").earliest("due").due - timezone.now())
        make_due("send-mail")
    assert all(later > earlier for earlier, later in pairwise(waits))
    assert "isn't taking letters" in party.browser("gm").get(f"{party.url}manage/").text
    while party.campaign.status != "finished":
        seat = party.visit("gm").waiting_on[0]
        with monkeypatch.context() as patch:
            patch.setattr("smtplib.SMTP.connect", lambda *_: pytest.fail("A move waited for the mail server."))
            party.play(seat, "stake")
            jobs.sweep("game")
        assert office.collect() == []
    written = list(Letter.objects.order_by("pk"))
    assert {letter.about for letter in written} == {"turn", "receipt", "result"}
    office.open()
    make_due("send-mail")
    arrived = office.collect()
    for person in party.people.values():
        theirs = [letter.key for letter in written if letter.person == person]
        assert [each.mail["Message-ID"][8:32] for each in arrived if each.to == person.email] == theirs


def test_a_refused_address_is_a_bounce_for_the_gm_and_a_busy_one_is_tried_again(office, party, seats):
    ann, bob = (party.people[seat] for seat in seats)
    office.refusals = {ann.email: f"550 5.1.1 <{ann.email}> No such user", bob.email: "451 4.7.1 Greylisted"}
    letters = office.letters(party)
    assert abouts(letters) == {"gm": "bounce"}
    gm = party.browser("gm")
    for shown in (letters["gm"].prose, gm.get(f"{party.url}manage/").text):
        assert "No such user" in shown
        assert ann.email not in shown
    office.refusals = {}
    make_due("send-mail")
    gm.post(f"{party.url}letters/mended/", {"person": ann.pk})
    assert abouts(office.letters(party)) == dict.fromkeys(seats, "turn")
    assert "No such user" not in gm.get(f"{party.url}manage/").text


def test_one_click_stops_a_campaigns_letters_and_no_others(office, party, seats):
    mail = office.letters(party)[seats[0]].mail
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.fullmatch(r"<http://[^/]+(\S+)>", mail["List-Unsubscribe"])[1]
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    party.play(seats[0], "stake")
    assert office.collect() == []
    assert Letter.objects.get(about="receipt").state == State.KEPT
    assert "Ann has stopped" in party.browser("gm").get(f"{party.url}manage/").text
    assert len(office.letters(Party("wager", 2, like=party))) == 2
    stranger.post(path, {"resume": "1"})
    party.play(seats[0], "stake", on={"odd": 1})
    assert abouts(office.letters(party)) == {seats[0]: "receipt"}


def test_a_digest_comes_each_morning_that_has_news(office, party, seats, monkeypatch):
    ann, bob = seats
    office.collect()
    party.browser(ann).post(f"{party.url}letters/preferences/", {"save": "1", "mail-digest": "on"})
    make_due("digest")
    assert office.collect() == []
    party.play(bob, "give", to=ann, coins=3)
    party.play(ann, "stake")
    make_due("digest")
    letters = office.letters(party)
    assert abouts(letters) == {ann: "digest"}
    assert "Bob gives 3." in letters[ann].text
    assert timedelta(0) < Job.objects.get(kind="digest").due - timezone.now() <= timedelta(days=1)

    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 27, 12, tzinfo=UTC))
    assert digests.next_morning(Person(time_zone="Europe/London")) == datetime(2027, 3, 28, 7, tzinfo=UTC)


@pytest.mark.parametrize("name", ["<b>É</b>\r\nBcc: x@example.com", "=?utf-8?q?a=0D=0ABcc:_x@example.com?=", "龍" * 40])
def test_players_text_stays_text_in_headers_and_html(office, party, name):
    Campaign.objects.update(name=name)
    Person.objects.update(name=name[:40])
    letters = office.collect()
    assert len(letters) == 2
    for letter in letters:
        assert letter.raw.isascii()
        assert letter.mail["Bcc"] is None
        assert len(letter.mail["To"].addresses) == 1
        assert letter.mail["Subject"].endswith(name[-11:])
        assert "<b>" not in letter.html


def test_a_sign_in_link_goes_through_the_outbox_and_is_not_kept(office, party, seats):
    office.collect()
    ann = party.people[seats[0]]
    Client().post("/account/link/", {"email": ann.email})
    assert "/account/link/" not in party.browser(seats[0]).get(f"{party.url}letters/").text
    (letter,) = office.collect()
    assert (letter.to, letter.mail["From"]) == (ann.email, "Regnal <play@example.net>")
    assert not Letter.objects.filter(about="account").exists()
    assert Client().post(letter.paths[0]).status_code == 302
    jobs.sweep("post")
    assert not Job.objects.filter(kind="send-mail").exists()


def test_a_picture_that_cannot_be_drawn_costs_nobody_their_letter(office, party, monkeypatch):
    monkeypatch.setattr(type(party.campaign.hosted.rules), "picture", lambda rules, view: "<svg")
    assert ["<img" in letter.html for letter in office.collect()] == [False, False]
