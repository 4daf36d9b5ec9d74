"""Writes the public record. Each deed shows people as it leaves them, and tenures follow from the differences."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.quick_queries import prepared
from campaigns.models import Campaign
from courts.models import Fortune, Moment, Noble, Office, Tenure
from courts.rules.facts import Deed, Portrait, Reckoning
from tabletop.events import Event


def record(campaign: Campaign, seq: int, events: Sequence[Event]) -> None:
    if deeds := [(event, deed) for event in events if (deed := Deed.of(event))]:
        roll = Roll(campaign)
        moments = [
            Moment(
                campaign=campaign,
                noble=roll.enter(portrait, deed.turn, event.text),
                turn=deed.turn,
                event=event.model_dump(mode="json", exclude={"kind", "data"}),
            )
            for event, deed in deeds
            for portrait in deed.people
        ]
        roll.save()
        Moment.objects.bulk_create(moments)
    Fortune.objects.bulk_create(
        Fortune(campaign=campaign, house=seat, turn=reckoning.turn, **fortune.model_dump())
        for event in events
        if (reckoning := Reckoning.of(event))
        for seat, fortune in reckoning.houses.items()
    )


@prepared
def _nobles(campaign_id: UUID) -> QuerySet[Noble]:
    return Noble.objects.filter(campaign=campaign_id)


@prepared
def _offices(campaign_id: UUID) -> QuerySet[Office]:
    return Office.objects.filter(campaign=campaign_id)


@prepared
def _present_tenures(campaign_id: UUID) -> QuerySet[Tenure]:
    return Tenure.objects.filter(campaign=campaign_id, ended=None).select_related("office")


class Roll:
    """The nobles and their present tenures, read once for a whole entry. `save` writes what has changed of them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.nobles = {noble.key: noble for noble in _nobles(campaign.pk)}
        self.offices = {office.key: office for office in _offices(campaign.pk)}
        self.tenures = {tenure.noble_id: tenure for tenure in _present_tenures(campaign.pk)}
        self.changed: set[Noble | Office | Tenure] = set()

    def enter(self, portrait: Portrait, turn: int, text: str) -> Noble:
        noble = self.nobles.get(portrait.key) or Noble(campaign=self.campaign, key=portrait.key, arrived=turn)
        self.nobles[noble.key] = noble
        seen = portrait.model_dump(include={"name", "sex", "rank", "ability", "status"})
        self._update(noble, **seen, house=portrait.house or "", departed=turn if portrait.gone else None)
        tenure = self.tenures.get(noble.pk)
        if tenure and tenure.office.key != portrait.office:
            self._update(self.tenures.pop(noble.pk), ended=turn, ending=text)
        if portrait.office:
            if noble.pk not in self.tenures:
                office = self.offices.setdefault(portrait.office, Office(campaign=self.campaign, key=portrait.office))
                self._update(office, name=portrait.office_name)
                self.tenures[noble.pk] = Tenure(campaign=self.campaign, office=office, noble=noble, began=turn)
            self._update(self.tenures[noble.pk], name=noble.name, house=noble.house)
        return noble

    def _update(self, row: Noble | Office | Tenure, **values: object) -> None:
        """A new row is saved at once, since others need its id."""
        differs = any(getattr(row, name) != value for name, value in values.items())
        for name, value in values.items():
            setattr(row, name, value)
        if row.pk is None:
            row.save()
        elif differs:
            self.changed.add(row)

    def save(self) -> None:
        for model in (Noble, Office, Tenure):
            rows: list[Any] = [row for row in self.changed if isinstance(row, model)]
            columns = [field.name for field in model._meta.concrete_fields if not field.primary_key]
            model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=columns)
