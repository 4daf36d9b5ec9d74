"""A scenario's briefings, for the first letter that a seat's player gets."""

from campaigns.visit import Visit
from postal.content import Block, heading, items, label, prose, words
from scenarios.briefings import sides_in_play


def briefing(visit: Visit) -> list[Block]:
    scenario = visit.setup.scenario
    if scenario is None:
        return []
    blocks = [heading(scenario.name or "The briefing")]
    if scenario.briefing:
        blocks.append(prose(scenario.briefing, visit))
    for side in sides_in_play(visit):
        if visit.seat in side.seats:
            blocks.append(words(f"You play {side.name}. {side.about}".strip()))
            if side.goals:
                blocks += [label("Your goals, which everyone can read"), items(side.goals)]
            if side.secret:
                blocks += [label("Your secret briefing"), prose(side.secret, visit)]
    return blocks
