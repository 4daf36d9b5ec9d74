"""Time that stands still until a test moves it, and ways to ask what the clock did."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import Person
from campaigns import journal
from campaigns.models import Job
from tests.harness.party import browser_of, new_person

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


def hours(count):
    return timedelta(hours=count)


def after(count):
    return MONDAY_NOON + hours(count)


class Time:
    def __init__(self, traveller):
        self.traveller = traveller

    def go_to(self, moment, *parties):
        self.traveller.move_to(moment.astimezone(UTC))
        for party in parties:
            party.run_jobs()

    def wait(self, count, *parties):
        self.go_to(timezone.now() + hours(count), *parties)


def deadline(party, seat):
    return party.campaign.prompts.get(seat=seat).deadline


def seat_of(party, seat):
    return party.campaign.seats.get(key=seat)


def manage(party, action, follow=False, **posted):
    return party.browser("gm").post(f"{party.url}manage/{action}/", posted, follow=follow)


def prefer(party, seat, action, **posted):
    return party.browser(seat).post(f"{party.url}preferences/", {"action": action, **posted}, follow=True)


def story(party, seat):
    return "\n".join(passage.text for passage in party.visit(seat).journal(most=500)[0])


def moves_of(party, seat):
    campaign = party.campaign
    bodies = (journal.open_body(campaign, entry.body) for entry in campaign.entries.order_by("seq"))
    return [(body.route, body.move.args) for body in bodies if body.move and body.seat == seat]


def take_notices():
    """Who is to hear of what, since the last time of asking."""
    jobs = Job.objects.filter(kind="notice")
    found = [
        (Person.objects.get(pk=job.details["person"]).name, job.details.get("subject", job.details["about"]))
        for job in jobs
    ]
    jobs.delete()
    return sorted(found)


def substitute(party, seat, name="Sue"):
    """The GM invites someone to a seat, and they take it."""
    party.browser("gm").post(f"{party.url}manage/invite-substitute/", {"seat": seat})
    newcomer = new_person(name)
    answer = browser_of(newcomer).post(seat_of(party, seat).invitation.get_absolute_url())
    assert answer.url == f"{party.url}briefing/"
    party.people[seat] = newcomer
    return newcomer


def reach_a_discreet_prompt(party, seat):
    """In Wager only a winner is asked for a tip, in secret and with no default."""
    while not party.campaign.prompts.filter(discreet=True).exists():
        for other in party.people.keys() - {"gm", "public"}:
            party.play(other, "stake", on={"odd": 1} if other == seat else {})
        party.run_jobs()
