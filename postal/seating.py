"""The GM seats someone who will play by mail alone, and never opens a browser or makes a password."""

from uuid import UUID

from django.urls import reverse

from accounts import server
from accounts.limits import Limit
from accounts.models import Person
from campaigns import hooks, joining, lobby, substitutes
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.models import Member
from postal import outbox
from postal.content import aside, link, words
from postal.models import Letter

SEATINGS = Limit("seatings", 60, 3600, "You can seat at most 60 people by mail in an hour.")
BY_MAIL = (
    "You need no browser and no password. When it is your turn, a letter tells you what has happened and what you can"
    " send, and you play by replying from this address."
)


def is_possible() -> bool:
    return server.sends_mail() and bool(server.reply_address())


def seat_by_mail(campaign_id: UUID, gm: Person, name: str, email: str, time_zone: str, seat: str = "") -> None:
    """A new seat in the lobby, or later the seat whose key is `seat`. An existing account is left as it is."""
    if not is_possible():
        raise Refused("This server can't send letters and take replies yet.")
    SEATINGS.spend(gm.pk)
    with locked(campaign_id) as draft:
        person = Person.objects.filter(email=email.lower()).first()
        person = person or Person.objects.create_user(email, name, time_zone=time_zone)
        if not person.is_active or hooks.blockers(gm, [person.pk]):
            raise Refused("Letters can't be sent to that address.")
        if any(each.person_id == person.pk for each in draft.seats):
            raise Refused("That address already has a seat here.")
        Member.objects.get_or_create(campaign=draft.campaign, person=person)
        if not seat:
            return _welcome(draft, gm, person, lobby.add_seat(draft, name, person).name)
        if (taken := draft.seat(seat)) is None:
            raise Refused("Choose a seat.")
        joining.check_may_sit(draft, person, taken)
        substitutes.give_to_person(draft, taken, person, Actor("gm", gm))


def _welcome(draft: Draft, gm: Person, person: Person, seat_name: str) -> None:
    campaign, game = draft.campaign, draft.campaign.hosted
    letter = Letter(person=person, campaign=campaign, about="welcome", title=f"Welcome: a seat in {game.name}")
    letter.blocks = [
        words(f"{gm.name} has given you a seat in {campaign.name}, as {seat_name}. {game.tagline}"),
        words(f"{BY_MAIL} Reply “help” now to try it."),
        link("How to play", reverse("how-to-play", args=[game.key])),
        aside("If you didn't expect this, the link below stops these letters."),
    ]
    outbox.post(letter)
