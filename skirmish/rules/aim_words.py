"""Objectives and the terms of victory in words, with the scenario's own names."""

from skirmish.rules.forces import ATTACKERS, DEFENDERS, Side, enemy_of
from skirmish.rules.objectives import Objective, Tie
from skirmish.rules.scenario import Scenario
from tabletop.wording import counted


def name_of(scenario: Scenario, who: str | None) -> str:
    for company in scenario.companies:
        if company.key == who:
            return company.name
    return next((name for _, _, key, name in scenario.roster() if key == who), who or "")


def place_name(objective: Objective) -> str:
    x, y = objective.at or (0, 0)
    return objective.place or f"the ground at {x:.0f}/{y:.0f}"


def _escapers(scenario: Scenario, objective: Objective) -> str:
    if not objective.who:
        return counted(objective.count, "figure")
    name = name_of(scenario, objective.who)
    is_unit = any(company.key == objective.who for company in scenario.companies)
    return f"{counted(objective.count, 'figure')} of {name}" if is_unit else name


def _exit(objective: Objective) -> str:
    return "off the table" if objective.edge == "any" else f"off the {objective.edge} edge"


def plain_words(scenario: Scenario, side: Side, objective: Objective, last_turn: int) -> str:
    """Exactly what it takes, whatever the scenario calls it."""
    enemy, late = scenario.side_name(enemy_of(side)), "" if objective.at_once else " by the end"
    match objective.kind:
        case "hold":
            turns = objective.turns
            if not objective.at_once:
                return f"Hold {place_name(objective)} {f'for the last {turns} turns' if turns > 1 else 'at the end'}"
            return f"Hold {place_name(objective)} {f'for {turns} turns running' if turns > 1 else 'as a turn ends'}"
        case "carry":
            return f"Carry off {scenario.prize_name}{late}"
        case "guns":
            return f"Carry off {counted(objective.count, 'captured gun')}{late}"
        case "escape":
            return f"Get {_escapers(scenario, objective)} {_exit(objective)}{late}"
        case "kill":
            return f"Kill {name_of(scenario, objective.who)}{late}"
        case "protect":
            return f"Keep {name_of(scenario, objective.who)} alive"
        case "break" if objective.percent == 100:
            return f"Drive {enemy} from the table"
        case "break":
            return f"Break {objective.percent}% of {enemy}{late}"
        case _:
            return f"Last until the end of turn {min(objective.turn or last_turn, last_turn)}"


def aim_words(scenario: Scenario, side: Side, objective: Objective, last_turn: int) -> str:
    return objective.words.strip() or plain_words(scenario, side, objective, last_turn)


def deed_words(scenario: Scenario, side: Side, objective: Objective, guns: int) -> str:
    """An objective that has been met, as a reason for the result."""
    enemy = scenario.side_name(enemy_of(side))
    match objective.kind:
        case "hold":
            return f"they hold {place_name(objective)}"
        case "carry":
            return f"{scenario.prize_name} is carried off"
        case "guns":
            return f"{counted(guns, 'captured gun is', 'captured guns are')} carried off"
        case "escape":
            return f"they get {_escapers(scenario, objective)} {_exit(objective)}"
        case "kill":
            return f"they have killed {name_of(scenario, objective.who)}"
        case "protect":
            return f"they have kept {name_of(scenario, objective.who)} alive"
        case "break" if objective.percent == 100:
            return f"they have driven {enemy} from the table"
        case "break":
            return f"they have broken {enemy}"
        case _:
            return "they have held out to the last"


def needs_words(scenario: Scenario, side: Side) -> str:
    """How a side's objectives combine."""
    terms = scenario.victory.terms(side)
    if len(terms.objectives) < 2:
        return "To win" if terms.objectives else "No objectives"
    if terms.needs == 1:
        return "Any one wins"
    return "All are needed" if terms.needs >= len(terms.objectives) else f"Any {terms.needs} win"


def terms_words(scenario: Scenario, side: Side) -> list[str]:
    """A side's objectives before the battle. Several are one line, which says how they combine."""
    objectives = scenario.victory.terms(side).objectives
    lines = [aim_words(scenario, side, objective, scenario.victory.turns) for objective in objectives]
    return [f"{needs_words(scenario, side)}: {'; '.join(lines)}"] if len(lines) > 1 else lines


def _tie_words(scenario: Scenario, tie: Tie) -> str:
    return {
        "draw": "it is a draw",
        "losses": "the side that has lost the smaller share of its figures wins",
        ATTACKERS: f"{scenario.side_name(ATTACKERS)} win",
        DEFENDERS: f"{scenario.side_name(DEFENDERS)} win",
    }[tie]


def ties_words(scenario: Scenario) -> str:
    both, neither = (_tie_words(scenario, tie) for tie in (scenario.victory.both, scenario.victory.neither))
    if both == neither:
        return f"If both sides meet their terms, or neither does, {both}."
    return f"If both sides meet their terms, {both}. If neither does, {neither}."
