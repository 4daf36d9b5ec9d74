"""Short ways to talk in a test."""

from campaigns import substitutes
from campaigns.change import locked
from campaigns.models import Job, Member
from talk import threads
from talk.posting import post
from tests.harness.party import new_person


def thread_of(party, seat, *others, title=""):
    visit = party.visit(seat)
    return threads.thread_for(visit, threads.between(visit, others) if others else "*", title)


def say(party, seat, text, *others, title="", key=None):
    """In public, or in private with `others`."""
    return post(thread_of(party, seat, *others, title=title), party.people[seat], text, key)


def notified(party, posted):
    people = {job.details["person"] for job in Job.objects.all() if job.details.get("post") == str(posted.pk)}
    return {seat for seat, person in party.people.items() if str(person.pk) in people}


def take_sides(party, **sides):
    def rig(game):
        for seat, side in sides.items():
            game.table.seats[seat].side = side

    party.edit(rig)


def replace(party, seat):
    """Returns the old player."""
    old, party.people[seat] = party.people[seat], new_person("Sue")
    with locked(party.id) as draft:
        Member.objects.create(campaign=draft.campaign, person=party.people[seat])
        substitutes.seat_person(draft, draft.seat(seat), party.people[seat])
    return old


def read(party, seat, thread):
    """Its posts, as the API gives them."""
    return party.api(seat).get(f"{party.api_url}/threads/{thread.slug}/posts").json()["posts"]
