from typing import Any

from campaigns import hooks
from campaigns.journal import Passage
from campaigns.models import Campaign
from campaigns.news import news_of
from campaigns.visit import Visit
from tabletop.commands import write_command
from tabletop.offers import Ask, Move


def head_of(campaign: Campaign) -> dict[str, Any]:
    return {name: getattr(campaign, name) for name in ("id", "name", "ruleset", "status", "seq", "phase")}


def _move(visit: Visit, ask: Ask, move: Move) -> dict[str, Any]:
    offer = ask.offer(move.verb)
    command = write_command(offer, move, [other for each in visit.asks for other in each.offers if other is not offer])
    return {"prompt": ask.prompt, "verb": move.verb, "args": move.args, "command": command}


def campaign_of(visit: Visit) -> dict[str, Any]:
    owed = next((ask for ask in visit.asks if ask.awaited), None)
    suggested = visit.suggest(owed) if owed else None
    return head_of(visit.campaign) | {
        "seat": next(iter(visit.answers_for), None),
        "seats": [
            {"seat": seat.key, "name": seat.name, "side": seat.side, "bot": seat.bot, "away": visit.knows_away(seat)}
            for seat in visit.seats
        ],
        "deadline": visit.deadline,
        "held": visit.timetable.hold,
        "waiting_on": visit.waiting_on,
        "view": visit.view.model_dump(mode="json") if visit.campaign.started else {},
        "news": [{"seq": line.seq, "text": line.text} for line in news_of(visit).lines],
        "offers": [
            {"prompt": ask.prompt, "verb": offer.verb, "label": offer.label, "schema": offer.schema()}
            for ask in visit.asks
            for offer in ask.offers
        ],
        "orders": [
            {"prompt": ask.prompt, **order.move.model_dump(), "receipt": order.receipt}
            for ask in visit.asks
            if (order := ask.order)
        ],
        "suggested": _move(visit, owed, suggested) if owed and suggested else None,
        "parent": visit.campaign.parent_id,
        "battles": hooks.BATTLES[0](visit.campaign) if visit.campaign.has_battles else [],
        "winners": visit.outcome.winners if visit.outcome else None,
    }


def entry_of(passage: Passage) -> dict[str, Any]:
    events = [event.model_dump(mode="json") for event in passage.events]
    return {"seq": passage.seq, "text": passage.text, "at": passage.at, "events": events, "undone": passage.undone}
