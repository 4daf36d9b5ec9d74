from typing import Literal

from tabletop.battle_ways import usual_way
from tabletop.battles import Way
from tabletop.model import Model
from tabletop.options import option


class Options(Model):
    rounds: int = option(
        0, "Round limit", "A round is five years. With 0 the game runs until the GM ends it.", low=0, high=100
    )
    succession: Literal["sons", "equal"] = option(
        "sons", "Succession", choices={"sons": "Sons' lines first", "equal": "The eldest, son or daughter"}
    )
    campaigns: Literal["played", "entered"] = option(
        "played",
        "Campaigns",
        "The GM can change this between campaigns.",
        choices={"played": "Fought here, on the map", "entered": "Fought elsewhere; the GM enters the results"},
    )
    battles: Way = usual_way("dice")

    @property
    def endless(self) -> bool:
        return self.rounds == 0
