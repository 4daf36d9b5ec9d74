"""The forces as the scenario lists them (R1 to R3), and the battle from deployment to its last turn."""

from skirmish.rules.battle_plan import BattlePlan
from skirmish.rules.deployment import Deploy, has_a_camp
from skirmish.rules.ground import ground_of
from skirmish.rules.line_up import LineUp, open_battle
from skirmish.rules.orders import Orders
from skirmish.rules.plan import Plan, places_to_enter
from skirmish.rules.reel import BattleBegun
from skirmish.rules.state import ATTACKERS, DEFENDERS, Figure, Raid, RaidTable, Regalia, Unit
from skirmish.rules.umpire import seats_of
from skirmish.rules.zones import entry_of
from tabletop.steps import Flow, Step, call


def muster(table: RaidTable) -> Raid:
    """Each side's units are dealt round its seats. The first seat of a side is its commander."""
    scenario, units = table.tables.scenario, {}
    for side, companies in ((ATTACKERS, scenario.attackers), (DEFENDERS, scenario.defenders)):
        seats = seats_of(table, side)
        for index, company in enumerate(companies):
            seat = seats[index % len(seats)]
            units[company.key] = Unit(
                key=company.key,
                name=company.name,
                side=side,
                seat=seat,
                quality=company.quality,
                hidden=company.hidden,
                arrives=company.arrives,
            )
    figures = {
        key: Figure(
            key=key,
            name=name,
            troop=entry.troop,
            side=units[company.key].side,
            unit=company.key,
            weapon=scenario.troops[entry.troop].weapon,
            leader=scenario.leads(entry),
            wounded=entry.wounded,
        )
        for company, entry, key, name in scenario.roster()
    }
    for company in scenario.companies:
        if company.arrives and (entry := entry_of(scenario, company)):
            members = [figure for figure in figures.values() if figure.unit == company.key]
            spots = places_to_enter(ground_of(scenario.terrain), entry, len(members))
            for figure, spot in zip(members, spots, strict=True):
                figure.at = spot
    parts = scenario.parts
    steps = [(cow + 1) / (parts.cattle + 1) for cow in range(parts.cattle)]
    return Raid(
        figures=figures,
        units=units,
        regalia=Regalia(at=parts.prize.at, believed=parts.prize.at) if parts.prize else None,
        stealth=scenario.stealth,
        mist=parts.mist,
        alarm=None if parts.asleep else 0,
        sticks_spent=parts.sticks,
        cattle=[
            (round(left + (right - left) * part, 1), round(top + (bottom - top) * part, 1))
            for left, top, right, bottom in scenario.terrain.pastures
            for part in steps
        ],
    )


class Battle(Step[RaidTable], name="battle"):
    def start(self, table: RaidTable) -> Flow:
        raid, scenario = table.state, table.tables.scenario
        table.phase = "Deployment"
        strength = {side: len(raid.side(side, "waiting")) for side in (ATTACKERS, DEFENDERS)}
        begun = BattleBegun(scenario=scenario.name, attackers=strength[ATTACKERS], defenders=strength[DEFENDERS])
        opening = f"{scenario.name or 'The briefing'}: " if scenario.briefing else scenario.name or "The battle begins."
        table.tell(opening, prose=scenario.briefing, rule="R1", fact=begun)
        for side, rule in ((ATTACKERS, "R2"), (DEFENDERS, "R3")):
            commands = [
                f"{unit.name}, {len(raid.members(unit.key, 'waiting'))} strong, under {table.name(unit.seat)}"
                + (f", from turn {unit.arrives}" if unit.arrives else "")
                for unit in raid.units.values()
                if unit.side == side
            ]
            table.tell(f"{scenario.side_title(side)} muster {strength[side]} figures.", rule=rule, working=commands)
        if table.options.fought != "turns":
            return call(BattlePlan(), then=self.turn)
        if has_a_camp(scenario):
            return call(Deploy(seat=seats_of(table, DEFENDERS)[0]), then=self.plan)
        return self.plan(table)

    def plan(self, table: RaidTable) -> Flow:
        """What follows the defenders' camp, if they have one."""
        scenario = table.tables.scenario
        if scenario.zoned(ATTACKERS) or scenario.zoned(DEFENDERS):
            return call(LineUp(), then=self.come_on)
        return self.come_on(table)

    def come_on(self, table: RaidTable) -> Flow:
        scenario = table.tables.scenario
        if scenario.unzoned(ATTACKERS) or scenario.parts.muskets or scenario.parts.sticks:
            table.phase = f"{scenario.side_title(ATTACKERS)} plan"
            return call(Plan(), then=self.turn)
        open_battle(table)
        return self.turn(table)

    def turn(self, table: RaidTable) -> Flow:
        return call(Orders(turn=table.state.turn), then=self.turn)
