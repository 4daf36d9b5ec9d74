"""No deadline is missed while the post is failing."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from campaigns import jobs
from postal.holds import held_clocks
from postal.models import Subscription
from postal.replies import receive
from tests.clock.scenes import after, deadline, hours, manage, moves_of, reach_a_discreet_prompt, seat_of, story
from tests.desk.scenes import desk_of
from tests.harness.party import Party, browser_of, new_person
from tests.postal.conftest import dovecot, inbox, office  # noqa: F401
from tests.postal.post_office import make_due
from tests.tabletop.wager import Options

pytestmark = pytest.mark.usefixtures("office")
LONG = Options(rounds=9)
# Dovecot won't date a message in the future.
LONG_AGO = datetime(2025, 1, 6, 12, tzinfo=UTC)


@pytest.fixture
def post(request, time):
    return request.getfixturevalue("office")


def run_game_lane(party):
    """Unlike `Party.run_jobs`, it lets letters be failing."""
    jobs.sweep("game")
    assert not party.campaign.jobs.filter(kind="advance", failures__gt=0).exists()


def run(time, count, post, party):
    """Time passes with both lanes at work. Returns the letters that went."""
    time.wait(count)
    make_due("read-mailbox", "send-mail")
    letters = post.collect()
    make_due("advance")
    run_game_lane(party)
    return letters + post.collect()


def with_smtp_down(post, players=2, **clock):
    post.close()
    party = Party("wager", players, options=LONG, **{"waking_hours": 0, **clock})
    post.collect()
    return party


def page(party, seat, path=""):
    return party.browser(seat).get(party.url + path).text


@pytest.mark.slow
@pytest.mark.parametrize("clock", [{}, {"late_hours": 6}, {"on_miss": "bot"}, {"due_hour": 18}], ids=str)
def test_nobody_misses_a_deadline_while_their_letter_is_stuck(time, post, clock):
    party = with_smtp_down(post, **clock)
    party.play("p1", "stake")
    for _ in range(4):
        run(time, 48, post, party)
    assert (party.campaign.phase, seat_of(party, "p2").misses, moves_of(party, "p2")) == ("Round 1", 0, [])
    assert [place.late for place in party.visit("gm").places] == [False, False]
    assert [(held.campaign, held.reason) for held in held_clocks()] == [(party.campaign, "letter")]


def test_once_the_letter_goes_the_player_has_a_whole_turn_and_is_told_the_new_deadline(time, post):
    party = with_smtp_down(post)
    party.play("p1", "stake")
    run(time, 100, post, party)
    post.open()
    last = [each for each in run(time, 1, post, party) if each.to == party.people["p2"].email][-1]
    assert (deadline(party, "p2"), held_clocks()) == (after(101 + 48), [])
    assert "your deadline has moved out" in last.prose
    assert "10 Jan" in last.prose
    run(time, 47, post, party)
    assert party.campaign.phase == "Round 1"
    run(time, 1, post, party)
    assert (party.campaign.phase, seat_of(party, "p2").misses) == ("Round 2", 1)


@pytest.mark.parametrize(("down", "due"), [(0.2, 48), (47.9, 47.9 + 48)])
def test_a_letter_that_goes_late_but_before_its_deadline_starts_the_turn(time, post, down, due):
    party = with_smtp_down(post)
    post.open()
    run(time, down, post, party)
    assert deadline(party, "p1") == deadline(party, "p2") == after(due)


@pytest.mark.slow
@pytest.mark.parametrize("when", ["while its letters wait", "before its letters are written"])
def test_a_round_waits_for_those_who_count_on_mail_when_the_smtp_host_is_removed(time, post, settings, when):
    if when == "while its letters wait":
        party = with_smtp_down(post)
        post.open()
        settings.EMAIL_URL = ""
    else:
        party = Party("wager", 2, options=LONG, waking_hours=0)
        post.collect()
        settings.EMAIL_URL = ""
        party.play_on(until=lambda: party.campaign.phase == "Round 2")
    phase = party.campaign.phase
    for _ in range(2):
        run(time, 50, post, party)
    assert (party.campaign.phase, [held.reason for held in held_clocks()]) == (phase, ["letter"])
    settings.EMAIL_URL = post.url
    assert [letter.about for letter in run(time, 1, post, party)].count("turn") == 2
    assert (deadline(party, "p2"), held_clocks()) == (after(101 + 48), [])


def test_a_letter_that_no_worker_has_written_holds_the_clock_too(time, post):
    party = Party("wager", 2, waking_hours=0)
    time.wait(60, party)
    assert party.campaign.phase == "Round 1"
    post.collect()
    assert deadline(party, "p1") == after(60 + 48)


@pytest.mark.parametrize("why", ["seen on the web", "letters stopped", "refused for good"])
def test_a_letter_that_is_not_needed_not_wanted_or_refused_holds_nothing(time, post, why):
    party = Party("wager", 2, options=LONG)
    party.play("p1", "stake")
    if why == "refused for good":
        post.refusals[party.people["p2"].email] = "550 5.1.1 No such user"
    else:
        post.close()
    if why == "seen on the web":
        page(party, "p2")
    if why == "letters stopped":
        Subscription.objects.create(campaign=party.campaign, person=party.people["p2"], stopped=True)
    post.collect()
    run(time, 48, post, party)
    assert (party.campaign.phase, seat_of(party, "p2").misses) == ("Round 2", 1)


def test_having_seen_the_last_decision_is_not_having_seen_this_one(time, post):
    party = with_smtp_down(post)
    page(party, "p2")
    party.play("p1", "stake")
    run(time, 48, post, party)
    party.play("p1", "stake")
    run(time, 48, post, party)
    assert (party.campaign.phase, seat_of(party, "p2").misses) == ("Round 2", 1)


def test_a_recipient_who_is_put_off_for_days_holds_the_table_only_until_that_counts_as_a_bounce(time, post):
    party = Party("wager", 2, options=LONG)
    post.refusals[party.people["p2"].email] = "452 4.2.2 The recipient's mailbox is full"
    party.play("p1", "stake")
    post.collect()
    run(time, 100, post, party)
    assert len(held_clocks()) == 1
    run(time, 24, post, party)
    run(time, 50, post, party)
    assert party.campaign.phase == "Round 2"


def test_someone_who_finds_a_held_decision_on_the_web_has_a_whole_turn_from_then(time, post):
    party = with_smtp_down(post)
    party.play("p1", "stake")
    run(time, 100, post, party)
    page(party, "p2")
    run(time, 0, post, party)
    assert (party.campaign.phase, deadline(party, "p2")) == ("Round 1", after(148))


def test_the_round_goes_on_at_once_when_the_held_player_moves(time, post):
    party = with_smtp_down(post)
    party.play("p1", "stake")
    run(time, 100, post, party)
    assert party.visit("p1").waiting_on == ["p2"]
    party.play("p2", "stake")
    run_game_lane(party)
    assert (party.campaign.phase, held_clocks()) == ("Round 2", [])


def test_pausing_and_resuming_a_held_clock_gives_a_whole_turn(time, post):
    party = with_smtp_down(post)
    run(time, 100, post, party)
    manage(party, "pause")
    manage(party, "resume")
    assert (party.campaign.phase, deadline(party, "p1"), held_clocks()) == ("Round 1", after(148), [])


def test_a_held_secret_decision_shows_nothing_to_a_rival_or_to_a_gm_who_plays(time, post):
    party = Party("wager", 2, options=LONG, waking_hours=0, gm_plays=True)
    reach_a_discreet_prompt(party, "p2")
    post.close()
    before = story(party, "p1")
    run(time, 100, post, party)
    assert (party.campaign.status, party.visit("p2").timetable.hold) == ("running", "letter")
    for path in (party.url, f"{party.url}manage/", "/desk/", "/"):
        assert "clock is waiting" not in party.browser("p1").get(path).text
    post.open()
    run(time, 1, post, party)
    assert (deadline(party, "p2"), story(party, "p1")) == (after(149), before)


@pytest.fixture
def broken(request, time, post, settings):
    """A table whose first letters have gone, and whose mailbox now has the wrong password."""
    box = request.getfixturevalue("inbox")
    time.go_to(LONG_AGO)
    party = Party("wager", 3, options=LONG, waking_hours=0, grace_minutes=10)
    letters = post.letters(party)
    settings.REGNAL_IMAP_URL = f"imap://{box.user}:wrong@127.0.0.1:{box.port}"
    return party, letters, box


@pytest.mark.slow
def test_a_reply_sent_in_time_counts_however_long_the_mailbox_fails(time, post, broken, settings):
    party, letters, box = broken
    party.play("p1", "stake")
    box.deliver(letters["p2"].reply("stake odd 4"), at=LONG_AGO + hours(1))
    told = [letter for _ in range(4) for letter in run(time, 48, post, party) if letter.about == "held"]
    assert [letter.to for letter in told] == [party.gm.email]
    assert [(held.reason, held.since) for held in held_clocks()] == [("mailbox", LONG_AGO + hours(48))]
    settings.REGNAL_IMAP_URL = box.url
    run(time, 1, post, party)
    assert party.ask("p2").order.move["on"] == {"odd": 4}
    assert (deadline(party, "p3"), held_clocks()) == (timezone.now() + hours(24), [])
    run(time, 24, post, party)
    assert [seat.misses for seat in party.campaign.seats.all()] == [0, 0, 1]


def test_the_pages_say_why_the_clock_waits_for_a_letter(time, post):
    owner, party = new_person("Olga", is_superuser=True), with_smtp_down(post)
    run(time, 60, post, party)
    assert desk_of(party.gm) == ["Letters aren’t going out", "The clock is waiting"]
    assert desk_of(owner) == ["The mail needs mending", "The clock is waiting in 1 campaign"]
    assert "The clock is waiting for the server’s mail" in party.browser("p1").get("/").text
    for seat, path in [("gm", "manage/"), ("p1", "")]:
        assert "The clock is waiting, because the server hasn’t been able to deliver" in page(party, seat, path)


@pytest.mark.slow
def test_the_gm_and_the_owner_hear_of_a_wrong_password_before_any_deadline(time, post, broken):
    party, owner = broken[0], new_person("Olga", is_superuser=True)
    run(time, 1, post, party)
    assert (desk_of(party.gm), desk_of(owner)) == (["Replies can’t be read"], ["The mail needs mending"])
    assert "The mail needs mending" in browser_of(owner).get("/").text
    run(time, 50, post, party)
    assert desk_of(party.gm) == ["Replies can’t be read", "The clock is waiting"]
    owners = browser_of(owner).get("/desk/").text
    assert ["refused the sign-in" in owners, "waiting in 1 campaign" in owners] == [True, True]
    assert "The trial" not in owners
    assert "a reply that was sent in time will count" in page(party, "p1")


@pytest.mark.slow
def test_a_change_of_order_sent_in_the_grace_counts_after_the_mailbox_fails(time, post, broken, settings):
    party, letters, box = broken
    for seat in ("p1", "p2", "p3"):
        party.play(seat, "stake")
    box.deliver(letters["p2"].reply("stake odd 4"), at=LONG_AGO + hours(0.1))
    run(time, 1, post, party)
    run(time, 5, post, party)
    assert (party.campaign.phase, party.visit("p1").timetable.hold) == ("Round 1", "mailbox")
    settings.REGNAL_IMAP_URL = box.url
    run(time, 1, post, party)
    assert party.visit("p1").timetable.hold is None
    run(time, 0.2, post, party)
    assert party.visit("p2").view.coins["p2"] in (6, 14)


def test_a_slip_that_is_pointed_out_late_leaves_time_to_mend_it(time, post, broken, settings):
    party, letters, box = broken
    box.deliver(letters["p2"].reply("stake odd 400"), at=LONG_AGO + hours(1))
    run(time, 47.9, post, party)
    settings.REGNAL_IMAP_URL = box.url
    run(time, 0, post, party)
    assert deadline(party, "p2") == LONG_AGO + hours(47.9 + 48)


def test_a_refusal_that_cannot_be_sent_holds_the_clock(time, post):
    party = Party("wager", 2)
    letters = post.letters(party)
    post.close()
    receive(letters["p2"].reply("stake odd 400"))
    run(time, 60, post, party)
    assert party.campaign.phase == "Round 1"


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("none", "A reminder is on its way to Bob."),
        ("no mail", "No reminder was sent. This server sends no mail."),
        ("turned off", "No reminder was sent. Bob has turned off reminders"),
        ("stuck", "No reminder was sent. The mail server isn’t taking letters"),
    ],
)
def test_remind_says_whether_a_reminder_goes(time, post, settings, trouble, words):
    party = with_smtp_down(post) if trouble == "stuck" else Party("wager", 2)
    post.collect()
    if trouble == "no mail":
        settings.EMAIL_URL = ""
    if trouble == "turned off":
        Subscription.objects.update(reminders=False)
    assert words in manage(party, "remind", follow=True, seat="p2").text
    assert [letter.about for letter in post.collect()] == (["reminder"] if trouble == "none" else [])
