"""What someone who has been blocked can't send. The refusal is plain, so that nobody waits for an answer."""

from collections.abc import Collection

from campaigns import hooks
from campaigns.lobby import Refused
from campaigns.visit import Visit
from tabletop.seats import GM
from talk.models import Thread
from talk.readers import names_of


def check_readers(visit: Visit, keys: Collection[str]) -> None:
    people = {seat.key: seat.person_id for seat in visit.seats} | {GM: visit.campaign.gm_id}
    readers = {key: person for key in keys if (person := people.get(key))}
    blockers = hooks.blockers(visit.person, list(readers.values())) if readers else set()
    if refusing := [key for key, person in readers.items() if person in blockers]:
        raise Refused(f"Nothing was sent: private messages from you are blocked by {names_of(refusing, visit)}.")


def check_thread(visit: Visit, thread: Thread) -> None:
    """A block doesn't silence anyone at the table, on their side, or in a scene that a third person runs."""
    if thread.starter and thread.starter not in visit.answers_for:
        check_readers(visit, [key for key in thread.keys if key == thread.starter or len(thread.keys) == 2])
    else:
        check_readers(visit, thread.keys)
