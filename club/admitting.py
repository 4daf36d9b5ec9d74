"""Coming into a listed campaign: sitting down, watching, or applying and being answered. All raise `Refused`."""

from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from accounts import server
from accounts.limits import Limit
from accounts.models import Person
from campaigns import joining, notices
from campaigns.change import locked
from campaigns.draft import Draft
from campaigns.gms import gm_ids
from campaigns.loaded import Loaded
from campaigns.lobby import Refused
from campaigns.models import Invitation, Member
from club import agreeing, blocking, browsing, letters, profiles, sittings
from club.models import Application, Call, Listing
from postal.content import link, words

REQUESTS = Limit("club-requests", 30, 3600, "You can join or apply for at most 30 games an hour.")
ANSWERS = Limit("club-answers", 120, 3600, "You can answer at most 120 invitations and applications an hour.")
GONE = "That game is no longer open."


def why_shut(loaded: Loaded, person: Person) -> str:
    if blocking.blockers(person, gm_ids(loaded.campaign)):
        return "The GM of this game has blocked you."
    return ""


def why_no_seat(loaded: Loaded, listing: Listing, person: Person) -> str:
    if loaded.seat_of(person):
        return "You have a seat in this game."
    if loaded.campaign.started:
        return "The game has started."
    return why_shut(loaded, person) or ("" if listing.free_seats else "Every seat is taken.")


def why_no_substitute(draft: Draft, person: Person) -> str:
    if sittings.knows_secrets(draft, person):
        return "You have seen this game’s secrets, so you can’t take this seat."
    return why_shut(draft, person)


def _listing(draft: Draft) -> Listing:
    listing = browsing.listings().filter(campaign=draft.campaign).first()
    if listing is None:
        raise Refused(GONE)
    return listing


def ask_for_seat(campaign_id: UUID, person: Person, said: str, agrees_to_rating: bool) -> bool:
    """True if they now have a seat, and False if they have applied for one."""
    if person.seats.filter(campaign=campaign_id).exists():
        return True
    REQUESTS.spend(person.pk)
    with locked(campaign_id) as draft:
        if draft.seat_of(person):
            return True
        listing = _listing(draft)
        if reason := why_no_seat(draft, listing, person):
            raise Refused(reason)
        profiles.of(person)
        if agrees_to_rating:
            agreeing.record(draft.campaign, person)
        if listing.by_application and not draft.is_gm(person):
            _apply(draft, person, said, None)
            return False
        joining.admit(draft, Invitation(campaign=draft.campaign, plays=True), person)
        tell_gms(draft, person, f"{person.name} has taken a seat", f"{person.name} found it among the open games.")
        return True


def watch(campaign_id: UUID, person: Person) -> None:
    REQUESTS.spend(person.pk)
    with locked(campaign_id) as draft:
        if not (_listing(draft).watchable and draft.campaign.started):
            raise Refused("That game isn’t open to spectators.")
        if reason := why_shut(draft, person):
            raise Refused(reason)
        Member.objects.get_or_create(campaign=draft.campaign, person=person)


def answer_call(call: Call, person: Person, said: str) -> None:
    REQUESTS.spend(person.pk)
    with locked(call.campaign_id) as draft:
        if not browsing.calls().filter(pk=call.pk).exists():
            raise Refused("That seat no longer wants a substitute.")
        if reason := why_no_substitute(draft, person):
            raise Refused(reason)
        profiles.of(person)
        _apply(draft, person, said, call)


def _apply(draft: Draft, person: Person, said: str, call: Call | None) -> None:
    row, is_new = Application.objects.get_or_create(campaign=draft.campaign, call=call, person=person)
    if row.declined:
        raise Refused("The GM has already declined your application.")
    row.words = said
    row.save()
    if is_new:
        page = server.absolute(reverse("manage" if call else "campaign", args=[draft.campaign.pk]))
        wanted = f"the seat of {call.seat.name}" if call else "a seat"
        tell_gms(draft, person, f"{person.name} asks for {wanted}", f"You can accept or decline at {page}")


def tell_gms(draft: Draft, about: Person, subject: str, text: str) -> None:
    notices.tell_gms(draft, f"club:{about.pk}", subject, text, but=about.pk)


def waiting(campaigns: list[UUID]) -> QuerySet[Application]:
    found = Application.objects.filter(campaign__in=campaigns, declined=False, person__is_active=True)
    return found.select_related("person__profile", "call__seat").order_by("pk")


def decide(campaign_id: UUID, gm: Person, number: int, accepted: bool) -> Person:
    """Returns the applicant. The caller checks the GM."""
    ANSWERS.spend(gm.pk)
    with locked(campaign_id) as draft:
        application = waiting([campaign_id]).filter(pk=number).first()
        if application is None:
            raise Refused("That application has been answered or withdrawn.")
        if accepted:
            _accept(draft, application)
        else:
            Application.objects.filter(pk=number).update(declined=True)
            _turn_away(application.person, f"The GM of {draft.campaign.name} has declined your application.")
    return application.person


def _accept(draft: Draft, application: Application) -> None:
    campaign, person, call = draft.campaign, application.person, application.call
    if draft.seat_of(person):
        raise Refused(f"{person.name} already has a seat.")
    if call and not browsing.calls().filter(pk=call.pk).exists():
        raise Refused("That seat no longer wants a substitute.")
    if call and sittings.knows_secrets(draft, person):
        raise Refused(f"{person.name} has seen this game’s secrets, so can’t take the seat.")
    if call is None and not _listing(draft).free_seats:
        raise Refused("No seat is free. Raise the number of players in the listing first.")
    application.delete()
    seat = call.seat if call else None
    joining.admit(draft, Invitation(campaign=campaign, plays=True, seat=seat, replaces=True), person)
    if call is None:
        text = f"The GM has accepted your application. The lobby is at {server.absolute(campaign.get_absolute_url())}"
        notices.tell(draft, person.pk, "accepted", "You have a seat", text)


def withdraw(campaign_id: UUID, person: Person, call: Call | None) -> None:
    Application.objects.filter(campaign=campaign_id, call=call, person=person, declined=False).delete()


def close(applications: QuerySet[Application], news: str) -> None:
    """Those who are still waiting are told, unless they have had a seat some other way."""
    for each in applications.filter(declined=False).select_related("person"):
        if not each.person.seats.filter(campaign=each.campaign_id).exists():
            _turn_away(each.person, news)
    applications.delete()


def _turn_away(person: Person, news: str) -> None:
    blocks = [words(news), link("See the other open games", reverse("club:games"))]
    letters.send(person, "No seat: an answer to your application", blocks)
