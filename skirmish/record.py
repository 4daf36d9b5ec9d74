"""Writing the battle's public record, and reading a turn back as someone may see it."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.quick_queries import prepared
from campaigns import journal
from campaigns.models import Campaign
from campaigns.visit import Visit
from skirmish.models import Battle, BattleTurn
from skirmish.rules.reel import AlarmRaised, AlarmStilled, BattleBegun, BattleEnded, Reel, TurnPlayed, TurnSeen
from tabletop.events import Event
from tabletop.seats import GM

REELS = (TurnSeen.fact_name, TurnPlayed.fact_name)


def record(campaign: Campaign, seq: int, events: Sequence[Event]) -> None:
    for event in events:
        if event.kind == TurnSeen.fact_name:
            reel = event.data["reel"]
            for replaced in _turns_from(campaign.pk, reel["turn"]):
                replaced.delete()
            BattleTurn.objects.create(campaign=campaign, number=reel["turn"], seq=seq, reel=reel)
        elif begun := BattleBegun.of(event):
            Battle.objects.update_or_create(campaign=campaign, defaults=begun.model_dump())
        elif alarm := AlarmRaised.of(event):
            _update_battle(campaign, alarm_turn=alarm.turn, alarm_cause=alarm.cause)
        elif AlarmStilled.of(event):
            _update_battle(campaign, alarm_turn=None, alarm_cause="")
        elif end := BattleEnded.of(event):
            scores = end.model_dump(exclude={"turn", "winner", "reason"})
            _update_battle(campaign, last_turn=end.turn, winner=end.winner or "", **scores)


@prepared
def _turns_from(campaign_id: UUID, number: int) -> QuerySet[BattleTurn]:
    return BattleTurn.objects.filter(campaign=campaign_id, number__gte=number)


def _update_battle(campaign: Campaign, **values: object) -> None:
    Battle.objects.filter(campaign=campaign).update(**values)


def told_reel(visit: Visit, turn: BattleTurn) -> dict[str, Any]:
    """As stored: the last that the reader was told, which is the fullest. Once the battle is over, the whole turn."""
    viewers = [GM if visit.outcome else visit.viewer]
    events = journal.body_at(visit.campaign, turn.seq).events
    reels = {
        event.kind: event.data["reel"]
        for event in events
        if event.kind in REELS and event.data["reel"]["turn"] == turn.number and event.seen_by(viewers)
    }
    return dict(reels.get(TurnPlayed.fact_name) or reels[TurnSeen.fact_name])


def reel_for(visit: Visit, turn: BattleTurn) -> Reel:
    return Reel.model_validate(told_reel(visit, turn))


def whole_reel(visit: Visit, turns: Iterable[BattleTurn]) -> Reel:
    """The turns as one reel, which has no turn of its own."""
    reels = [reel_for(visit, turn) for turn in turns]
    acts = []
    for before, reel in zip([None, *reels], reels, strict=False):
        for act in reel.from_dawn(before, latest=False).acts:
            acts.append(act.model_copy(update={"title": act.title if act.dawn else f"Turn {reel.turn} · {act.title}"}))
    return Reel(turn=0, start=reels[0].start, acts=acts)
