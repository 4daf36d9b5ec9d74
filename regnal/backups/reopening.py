"""A restored server has gone back in time, and its players haven't. This makes it safe to start."""

import logging
from datetime import datetime

from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from accounts.models import Link
from campaigns import clock
from campaigns.change import locked
from campaigns.commitments import renew_secret
from campaigns.draft import CLOCK
from campaigns.models import Campaign, Job, Pulse, Status
from campaigns.models.campaign import new_secret
from owner.models import Invitation
from postal.models import Letter
from regnal.backups.format import NEWER, Unusable
from tabletop.errors import NewerFormat

log = logging.getLogger(__name__)

IN_PLAY = (Status.RUNNING, Status.PAUSED)


def reopen(made: datetime) -> int:
    """Returns the number of campaigns that now wait for their GMs."""
    _void_links()
    Pulse.objects.all().delete()  # The pause gives back the time since, so it isn't downtime as well.
    Job.objects.update(claimed_until=None)
    # A page that is still open has seen later revisions than these, and must take the restored one for newer still.
    Campaign.objects.update(revision=F("revision") + 1000 + max(0, int((timezone.now() - made).total_seconds())))
    for lobby in Campaign.objects.filter(status=Status.LOBBY).values_list("pk", flat=True):
        Campaign.objects.filter(pk=lobby).update(secret=new_secret())
    in_play = list(Campaign.objects.filter(status__in=IN_PLAY).only("name"))
    for campaign in in_play:
        try:
            _pause(campaign, made)
        except NewerFormat:
            raise Unusable(NEWER) from None
        except OperationalError:
            raise  # The database has failed, not this game.
        except Exception:
            # One game that can't be opened mustn't keep every other from coming back.
            log.exception("The campaign %s can't be opened. It is paused, and keeps its dice secret", campaign.pk)
            Campaign.objects.filter(pk=campaign.pk).update(status=Status.PAUSED, paused_at=made, paused_by_clock=False)
    return len(in_play)


def _void_links() -> None:
    """They may have been used since. Other mail that was waiting is kept: a second copy is better than none."""
    Letter.objects.exclude(raw=b"").delete()
    Link.objects.all().delete()
    Invitation.objects.all().delete()


def _pause(campaign: Campaign, made: datetime) -> None:
    with locked(campaign.pk) as draft:
        since = draft.campaign.paused_at or min(made, draft.now)
        clock.pause(draft, CLOCK, "The campaign is paused until its GM resumes it.")
        draft.campaign.paused_at, draft.campaign.paused_by_clock = since, False
        restored = f"The server was restored from a backup of {made.astimezone(draft.campaign.zone):%d %B %Y, %H:%M %Z}"
        text = f"{restored}. Any later move must be made again, and the dice have a new secret."
        renew_secret(draft, CLOCK, text, new_era=True)
