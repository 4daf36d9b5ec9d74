"""Other games' battles, fought as skirmishes (RH19)."""

from skirmish.rules import RULES
from skirmish.rules.battlefield.balance import matched
from skirmish.rules.battlefield.staging import scenario_of
from skirmish.rules.forces import SIDES
from skirmish.rules.state import Raid
from skirmish.rules.tables import Options, read_numbers
from tabletop.battles import Battlefield, BattleResult, Fixture, Staging
from tabletop.game import Game
from tabletop.setup import Setup


class SkirmishField(Battlefield):
    def stage(self, fixture: Fixture) -> Staging:
        options = Options(attackers=1, fought="plans" if fixture.way == "plans" else "plans-and-turns")
        setup = Setup(RULES, options, read_numbers(), scenario_of(fixture.order, matched(fixture.order)))
        seats = setup.seating(len(SIDES))
        return Staging(setup, seats, {seat.key: side for seat, side in zip(seats, SIDES, strict=True)})

    def result(self, fixture: Fixture, game: Game) -> BattleResult | None:
        raid: Raid = game.table.state
        if not raid.tolls or not game.outcome:
            return None
        winner = next(unit.side for unit in raid.units.values() if unit.seat in game.outcome.winners)
        known = fixture.order.fates
        return BattleResult(
            winner=winner,
            losses={side: toll.losses for side, toll in raid.tolls.items()},
            fates={
                side: {key: fate for key, fate in toll.fates.items() if fate in known}
                for side, toll in raid.tolls.items()
            },
            working=[line for toll in raid.tolls.values() for line in toll.working],
        )


BATTLEFIELD = SkirmishField()
