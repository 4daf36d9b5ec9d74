"""The raids and sieges that follow a season's battles (CH6)."""

from realms.rules.geography import place, province
from realms.rules.sieges import Siege, besiege, raid
from realms.rules.state import City, Country, World
from realms.rules.view import Campaign, view_of
from tabletop.news import bad
from tabletop.steps import Flow, Step, fork

STANCES = ("raid", "siege")


def objective(world: World, country: Country, stance: str) -> City | None:
    """The city that the army raids or besieges from where it has camped."""
    city = province(world, country.camp)
    if city is None:
        return None
    in_reach = stance == "raid" or (stance == "siege" and city.hex == country.camp)
    return city if in_reach and country.army and world.war(country.key, city.owner) else None


class Pillage(Step[Campaign], name="pillage"):
    """`stances` has those of the armies that have yet to act.

    Sieges that aren't quick wait together. An army acts after them if it or its victim has a part in one.
    """

    stances: dict[str, str]

    def start(self, table: Campaign) -> Flow:
        view, sieges = view_of(table), []
        busy: set[str] = set()
        for key, stance in list(self.stances.items()):
            country = view.world.countries[key]
            city = objective(view.world, country, stance)
            concerned = {key, city.owner} if city else {key}
            if busy & concerned:
                busy |= concerned
                continue
            del self.stances[key]
            if city is None:
                _find_nothing(table, country, stance)
            elif stance == "raid":
                raid(table, country, city)
            elif view.way_between(key, city.owner) == "quick":
                besiege(table, country, city)
            else:
                sieges.append(Siege(besieger=key, city=city.key, owner=city.owner))
                busy |= concerned
        return fork(*sieges, then=self.start) if sieges else None


def _find_nothing(table: Campaign, country: Country, stance: str) -> None:
    where = place(table.state.world, country.camp)
    news = bad(f"Your army camps {where}, and can make no {stance}", f"army-{country.key}")
    text = f"The army of {country.name} camps {where}, where it can make no {stance}."
    table.whisper(text, country.seat, rule="CH6", news={country.seat: news})
