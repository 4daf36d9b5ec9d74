"""What a name in [[brackets]] can link to."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.visit import Visit
from courts.models import Noble


def names(visit: Visit) -> Iterator[tuple[str, str]]:
    """The living come first, since of two with one name the first is linked."""
    campaign = visit.campaign.pk
    nobles = Noble.objects.filter(campaign=campaign).values_list("name", "key", "departed")
    for name, key, _ in sorted(nobles, key=lambda noble: noble[2] is not None):
        yield name, reverse("courts:noble", args=[campaign, key])
    for key, office in visit.view.tables.offices.items():
        yield office.name, reverse("courts:office", args=[campaign, key])
