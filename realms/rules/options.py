from tabletop.battle_ways import usual_way
from tabletop.battles import Way
from tabletop.model import Model
from tabletop.options import option


class Options(Model):
    countries: int = option(
        4, "Countries", "Any beyond the players are automated. A scenario has its own.", low=2, high=8
    )
    years: int = option(20, "Years", "The campaign is scored after this many.", low=1, high=200)
    cities: int = option(2, "Cities beside each capital", "In a scenario, only for a country with none.", low=1, high=2)
    five_year: bool = option(False, "Five-year turns", "Each round of four seasons stands for five years.")
    fast: bool = option(False, "The fast game", "One card for the ruler, in place of family life and rebellion (C1).")
    storms: bool = option(True, "Winter storms", "Transports may sink (C2).")
    piracy: bool = option(True, "Piracy", "Pirates take from sea trade unless warships patrol (C3).")
    scholars: bool = option(True, "Learned characters", "Universities and staff colleges bring them forth (C4–C7).")
    bargaining: bool = option(True, "Political bargaining", "Advantages set a proposal's odds (C8–C13).")
    cards_decide: bool = option(False, "Cards answer for everyone", "Otherwise players answer proposals themselves.")
    battles: Way = usual_way("cards")

    @property
    def span(self) -> int:
        """Years in a turn."""
        return 5 if self.five_year else 1
