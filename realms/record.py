"""Writes the public record from the facts of public events."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db.models import QuerySet

from accounts.quick_queries import prepared
from campaigns.models import Campaign
from realms.models import Accounts, Annal, Battle, Country, Treaty
from realms.rules import facts
from tabletop.events import Event

ANNALS = {fact.fact_name: fact for fact in facts.ANNALS}


def record(campaign: Campaign, seq: int, events: Sequence[Event]) -> None:
    for founded in filter(None, map(facts.Founded.of, events)):
        details = founded.model_dump(include={"name", "number", "capital", "ruler"})
        Country.objects.create(campaign=campaign, key=founded.country, seat=founded.seat or "", **details)
    countries = {country.key: country for country in _countries(campaign.pk)}
    annals = []
    for event in events:
        if event.kind in ANNALS:
            fact = ANNALS[event.kind].model_validate(event.data)
            named = [countries[key] for key in fact.countries]
            annal = Annal(campaign=campaign, seq=seq, year=fact.year, season=fact.season, text=event.lead.rstrip())
            annal.country, annal.other = named[0], named[1] if len(named) > 1 else None
            annal.replay = fact.replay
            _follow_up(annal, fact, countries)
            annals.append(annal)
    Annal.objects.bulk_create(annals)
    Accounts.objects.bulk_create(
        Accounts(campaign=campaign, country=countries[each.country], **each.model_dump(exclude={"country"}))
        for each in filter(None, map(facts.Accounts.of, events))
    )


@prepared
def _countries(campaign_id: UUID) -> QuerySet[Country]:
    return Country.objects.filter(campaign=campaign_id)


def _follow_up(annal: Annal, fact: facts.Annal, countries: Mapping[str, Country]) -> None:
    campaign, named = annal.campaign, [countries[key] for key in fact.countries]
    match fact:
        case facts.Written():
            annal.title, annal.author, annal.body = fact.title, fact.author, fact.text
            annal.markdown = fact.markdown
        case facts.Crowned():
            Country.objects.filter(pk=annal.country.pk).update(ruler=fact.ruler)
        case facts.CapitalMoved():
            Country.objects.filter(pk=annal.country.pk).update(capital=fact.capital)
        case facts.Renamed():
            Country.objects.filter(pk=annal.country.pk).update(name=fact.name, capital=fact.capital, ruler=fact.ruler)
        case facts.TreatyMade():
            details = fact.model_dump(include={"number", "kind", "title", "terms"})
            Treaty.objects.create(campaign=campaign, sender=named[0], host=named[1], made=fact.year, **details)
        case facts.TreatyEnded():
            treaty = Treaty.objects.filter(campaign=campaign, number=fact.number)
            treaty.update(ended=fact.year, broken_by=countries.get(fact.broken_by or ""))
        case facts.BattleFought():
            Battle.objects.create(
                campaign=campaign,
                year=fact.year,
                place=fact.place,
                attacker=named[0],
                defender=named[1],
                attacker_won=fact.winner == named[0].key,
                attacker_lost=fact.losses[0],
                defender_lost=fact.losses[1],
                on_table=fact.on_table,
            )
