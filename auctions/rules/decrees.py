"""The ranks and the forms of a power that a GM can give outright, to a player's character or to an NPC."""

from collections.abc import Mapping

from auctions.rules.catalogue import Catalogue, Lot
from auctions.rules.state import Decree
from tabletop.fields import Option
from tabletop.wording import ordinal

UNRANKED = 1000
AMBER, NO_POWER = "amber", "none"
FORMS = {
    NO_POWER: Decree(words="none", standing=None),
    "basic": Decree(words="basic", standing=UNRANKED),
    "partial": Decree(words="partial", standing=UNRANKED - 1),
    "advanced": Decree(words="advanced", standing=1),
}
PEERLESS = Decree(words="beyond any heir", standing=0.25)


def true_ranks(catalogue: Catalogue, players: int) -> dict[str, Decree]:
    ranks = {}
    for rank in range(1, players + 1):
        ranks[str(rank)] = Decree(words=f"{ordinal(rank)} rank", standing=rank)
        ranks[f"{rank}-half"] = Decree(words=f"rank {rank}.5", standing=rank + 0.5)
    ranks[AMBER] = Decree(words="Amber rank", standing=UNRANKED)
    below = {
        each.key: Decree(words=f"{each.name} rank", standing=UNRANKED + each.points) for each in catalogue.sell_downs
    }
    return ranks | {key: decree for key, decree in below.items() if key not in ranks}


def npc_ranks(catalogue: Catalogue, players: int) -> dict[str, Decree]:
    """An NPC may be an elder or a mortal, even where no player can sell down."""
    mortal = {"chaos": 10, "human": 25}
    below = {key: Decree(words=f"{key.title()} rank", standing=UNRANKED + points) for key, points in mortal.items()}
    ranks = {"peerless": PEERLESS}
    for key, decree in true_ranks(catalogue, players).items():
        # A key is typed in mail, where "1st" and "1.5" come naturally.
        ranks[ordinal(int(key)) if key.isdigit() else key.replace("-half", ".5")] = decree
    return ranks | {key: decree for key, decree in below.items() if key not in ranks}


def unranked(lot: Lot) -> str:
    return NO_POWER if lot.category == "power" else AMBER


def decree_options(decrees: Mapping[str, Decree]) -> list[Option]:
    return [Option(key, decree.words[0].upper() + decree.words[1:]) for key, decree in decrees.items()]
