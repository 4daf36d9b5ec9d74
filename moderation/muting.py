"""A muted member reads and plays as before, and can petition the GM, but can't write to the other players."""

from uuid import UUID

from accounts.limits import Limit
from accounts.models import Person
from campaigns import notices
from campaigns.change import unrevised
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Campaign
from campaigns.visit import Visit
from moderation.models import Mute

MUTED = "The GM has muted you, so you can’t write to the other players here. You can still read and play."
CHANGES = Limit("mutes", 30, 3600, "You can mute and unmute at most 30 times an hour.")


def why_no_writing(campaign: Campaign, writer: Person) -> str:
    """Someone who has since become a GM is no longer held to it."""
    is_muted = Mute.objects.filter(campaign__in={campaign.pk, campaign.main_id}, person=writer).exists()
    return MUTED if is_muted and writer.pk not in gm_ids(campaign) else ""


def muted_in(campaign: Campaign) -> set[UUID]:
    return set(Mute.objects.filter(campaign=campaign).values_list("person", flat=True))


def set_muted(gm: Visit, person: Person, *, muted: bool) -> None:
    """Only they and the GMs are told, so nothing goes in the journal."""
    CHANGES.spend(gm.person.pk)
    with unrevised(gm.campaign.pk) as draft:
        if muted and person.pk in gm_ids(draft.campaign):
            raise Refused("A GM can’t be muted.")
        if muted and Mute.objects.get_or_create(campaign=draft.campaign, person=person)[1]:
            notices.tell(draft, person.pk, "muted", "You have been muted", MUTED)
        if not muted and Mute.objects.filter(campaign=draft.campaign, person=person).delete()[0]:
            notices.tell(draft, person.pk, "muted", "You are no longer muted", "You can write in the talk again.")
