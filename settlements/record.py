"""Writes the public record from the facts of public events."""

from collections.abc import Sequence

from campaigns.models import Campaign
from settlements.models import Annal, CampaignTurn, Census, Character, Settlement, Tally
from settlements.rules.facts import Chronicled, Likeness, Marched, Retired, Scored, Survey
from tabletop.events import Event


def record(campaign: Campaign, seq: int, events: Sequence[Event]) -> None:
    """A few statements however many events there are: the last word on each person and settlement wins."""
    people: dict[str, Character] = {}
    towns: dict[str, Settlement] = {}
    censuses: dict[tuple[str, int], Census] = {}
    annals, turns, tallies = [], [], []
    for event in events:
        if marched := Marched.of(event):
            when = {"campaign": campaign, "round": marched.round, "year": marched.year}
            turns += [CampaignTurn(number=turn.number, scene=turn.model_dump(), **when) for turn in marched.turns]
        elif scored := Scored.of(event):
            scores = scored.scores.items()
            tallies += [Tally(campaign=campaign, round=scored.round, seat=seat, score=score) for seat, score in scores]
        elif fact := Chronicled.of(event) or Retired.of(event):
            filed = {"campaign": campaign, "year": fact.year, "told": event.model_dump(exclude={"kind", "data"})}
            retired = fact.year if isinstance(fact, Retired) else None
            for who in fact.people:
                columns = who.model_dump() | {"spouse": who.spouse or "", "retired": retired}
                people[who.key] = Character(campaign=campaign, **columns)
                annals.append(Annal(kind="character", subject=who.key, **filed))
            for town in fact.towns:
                towns[town.key] = Settlement(campaign=campaign, **town.model_dump() | {"seat": town.seat or ""})
                annals.append(Annal(kind="settlement", subject=town.key, **filed))
                census = censuses.setdefault(
                    (town.key, fact.round), Census(campaign=campaign, settlement=town.key, round=fact.round)
                )
                census.growth = town.growth
                census.income = census.income if fact.income is None else fact.income
    by_key = ["campaign", "key"]
    Character.objects.bulk_create(
        people.values(),
        update_conflicts=True,
        unique_fields=by_key,
        update_fields=[*Likeness.model_fields, "retired"][1:],
    )
    Settlement.objects.bulk_create(
        towns.values(), update_conflicts=True, unique_fields=by_key, update_fields=[*Survey.model_fields][1:]
    )
    Census.objects.bulk_create(
        censuses.values(),
        update_conflicts=True,
        unique_fields=["campaign", "settlement", "round"],
        update_fields=["growth", "income"],
    )
    Annal.objects.bulk_create(annals)
    CampaignTurn.objects.bulk_create(turns)
    Tally.objects.bulk_create(tallies)
