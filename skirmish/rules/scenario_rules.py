"""What the lobby and the editor's pages need to know of a skirmish's scenario."""

from collections.abc import Iterator, Sequence
from random import Random

from skirmish.rules import checking
from skirmish.rules.aim_words import terms_words
from skirmish.rules.battle_plan import unsuited
from skirmish.rules.blank import blank
from skirmish.rules.drawing.table import picture
from skirmish.rules.reel import Scene, Things
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import FOLDER, shared
from skirmish.rules.state import ATTACKERS, DEFENDERS
from skirmish.rules.tables import Numbers, Options, joined, own_armoury
from tabletop.scenarios import Problem, ScenarioRules, Side
from tabletop.seats import Seat, numbered_seat

MOST_A_SIDE = 4


class Skirmishes(ScenarioRules[Scenario]):
    model = Scenario
    folder = FOLDER
    counts_endings = True
    has_cast = False
    called_new = "A skirmish"
    option, lobby_options = "scenario", ("scenario", "attackers")

    def standard(self, options: Options) -> Scenario:
        return shared(options.scenario)

    def blank(self) -> Scenario:
        return blank()

    def aims(self, scenario: Scenario, side: Side) -> list[str]:
        return terms_words(scenario, ATTACKERS if side.key == ATTACKERS else DEFENDERS)

    def generate(self, rng: Random, options: Options, tables: Numbers, players: int) -> Scenario:
        return self.standard(options)

    def fill(self, scenario: Scenario, rng: Random, options: Options, tables: Numbers) -> Scenario:
        return scenario

    def check(self, scenario: Scenario, options: Options, tables: Numbers) -> Iterator[Problem]:
        return checking.problems(scenario, joined(tables, scenario))

    def packed(self, scenario: Scenario, tables: Numbers) -> Scenario:
        return scenario.model_copy(update={"armoury": own_armoury(joined(tables, scenario))})

    def picture(self, scenario: Scenario, tables: Numbers, backdrop: str = "") -> str:
        prize = scenario.parts.prize
        at = prize.at if prize else None
        things = Things(mist=False, alarm=True, regalia=at, carrier=None, fuses=[], ruined=[], freed=[], cattle=[])
        things.deploying = True
        return picture(joined(tables, scenario), Scene(marks=[], things=things), "The table", backdrop)

    def called(self, scenario: Scenario, key: str) -> str:
        side = scenario.side(key)
        return side.name if side and side.name else f"The {key}"

    def room(self, scenario: Scenario, side: str) -> int:
        """Each seat needs a unit."""
        if side not in [each.key for each in scenario.open_sides]:
            return 1
        return max(1, min(MOST_A_SIDE, len(scenario.attackers if side == ATTACKERS else scenario.defenders)))

    def attacking_seats(self, scenario: Scenario, options: Options, players: int) -> int:
        """Half, rounded up, as far as each side has room."""
        even = max((players + 1) // 2, players - self.room(scenario, DEFENDERS))
        return options.attackers or min(even, self.room(scenario, ATTACKERS))

    def seating(self, scenario: Scenario, options: Options, players: int) -> list[Seat]:
        attackers = self.attacking_seats(scenario, options, players)
        sides = [ATTACKERS if number < attackers else DEFENDERS for number in range(players)]
        return [numbered_seat(number, side=side.title()) for number, side in enumerate(sides)]

    def share_out(self, scenario: Scenario, options: Options, wishes: Sequence[str]) -> tuple[Options, int]:
        """Whoever has chosen a side has it, and the rest make the sides as even as they can."""
        open_sides = [side.key for side in scenario.open_sides]
        attacking, defending = (
            min(wishes.count(side), self.room(scenario, side)) if side in open_sides else 0
            for side in (ATTACKERS, DEFENDERS)
        )
        players = max(len(wishes) + 2 - len(open_sides), max(attacking, 1) + max(defending, 1))
        usual = self.attacking_seats(scenario, options, players)
        attackers = min(max(usual, attacking), players - defending)
        return options if attackers == usual else options.model_copy(update={"attackers": attackers}), players

    def seating_faults(self, scenario: Scenario, options: Options, players: int) -> Iterator[str]:
        attackers = self.attacking_seats(scenario, options, players)
        for side, seats in ((ATTACKERS, attackers), (DEFENDERS, players - attackers)):
            if not 1 <= seats <= (most := self.room(scenario, side)):
                name, room = scenario.name or "this scenario", f"from 1 to {most} players" if most > 1 else "1 player"
                yield f"In {name} {scenario.side_name(side)} take {room}, not {max(0, seats)}."
        if options.fought != "turns" and (why := unsuited(scenario)):
            yield f"{scenario.name or 'This scenario'} can only be fought turn by turn, since {why}."


SCENARIOS = Skirmishes()
