"""Letters about petitions, rulings and the GM's moves for a seat."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse

from accounts import server
from campaigns.journal import MOVED_FOR
from campaigns.visit import Visit
from postal import composing
from postal.composing import letter_for
from postal.content import Block, aside, items, label, link, prose, warning, words
from postal.models import Letter
from rulings import past, petitions
from rulings.decree import UNSETTLED
from rulings.models import Petition
from rulings.panels import spoiled_orders
from tabletop.overruling import RULED

ANSWER_HELP = "To answer with no change to the game, reply “grant:” or “decline:”, and then your reason."


def quoted(visit: Visit, petition: Petition) -> list[Block]:
    readers = "for the GM alone" if petition.private else "which everyone can read"
    text = prose(petition.text, visit) if petition.markdown else words(petition.text)
    return [label(f"A petition from {composing.name_of(visit, petition.seat)}, {readers}"), text]


def petition_letter(visit: Visit, told: int, details: Mapping[str, Any]) -> Letter | None:
    petition = petitions.waiting([visit.campaign.pk]).filter(slug=details["petition"]).first()
    if petition is None or not visit.is_gm:
        return None
    blocks = [*quoted(visit, petition), link("Answer it", petition.get_absolute_url())]
    blocks += [aside(ANSWER_HELP)] if server.reply_address() else []
    title = f"Petition: {composing.name_of(visit, petition.seat)} asks for a ruling"
    letter = letter_for(visit, petitions.PETITION, title, blocks)
    letter.details = {"petition": petition.slug}
    return letter


def stepped_in_letter(visit: Visit, told: int, details: Mapping[str, Any]) -> Letter | None:
    found = past.at(visit, details["seq"])
    if found is None or found.passage.undone:
        return None
    petition, events = found.petition, found.passage.events
    blocks = [*quoted(visit, petition), label("The answer")] if petition else []
    for event in events[: composing.MOST_EVENTS]:
        lines = event.working if found.is_move and event.to is not None else []
        blocks.append(words(composing.lead_of(event)))
        blocks += [prose(event.prose, visit)] if event.prose else []
        blocks += [items(lines)] if lines else []
    spoiled = spoiled_orders(visit)
    for ask, fault in spoiled:
        text = f"Your sealed order for {ask.title} is no longer legal: {fault} Change it, or that part will be dropped."
        blocks += [warning(text), link("Change it", prompt=ask.prompt)]
    if spoiled or any(event.kind == UNSETTLED for event in events):
        blocks += [*composing.wanted(visit), *composing.orders(visit), *composing.commands(visit)]
    blocks.append(link("See every ruling", reverse("rulings", args=[visit.campaign.pk])))
    blocks += [aside(composing.PETITION_HELP)] if server.reply_address() else []
    if found.is_move:
        return letter_for(visit, MOVED_FOR, "Played for you: the GM has moved for your seat", blocks)
    own = petition and petition.seat == visit.viewer
    title = f"your petition was {petition.state}" if petition and own else "the GM has stepped in"
    return letter_for(visit, RULED, f"Ruling: {title}", blocks)
