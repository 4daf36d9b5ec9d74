from pydantic import Field, SkipValidation

from realms.rules.numbers import Chances, Paces
from realms.rules.options import Options
from realms.rules.state import Country, State, World
from realms.rules.tables import Tables
from tabletop.battle_ways import Wishes
from tabletop.battles import OrderOfBattle, Way
from tabletop.model import Model
from tabletop.seats import GM
from tabletop.table import Table
from tabletop.table_battles import on_the_table

Campaign = Table[State, Options, Tables]


class View(Model):
    """The public world, and the viewer's secrets: their people's Loyalty and any next cards seen, each by country."""

    me: str | None
    world: World
    loyalty: dict[str, dict[str, int]]
    foreseen: dict[str, str]
    battles: dict[str, OrderOfBattle] = Field({}, exclude=True)  # Those on a real table, which are public.
    options: Options = Field(exclude=True)
    tables: SkipValidation[Tables] = Field(exclude=True)

    @property
    def country(self) -> Country:
        return self.world.countries[self.me or ""]

    @property
    def rivals(self) -> list[Country]:
        return [country for key, country in self.world.countries.items() if key != self.me]

    @property
    def years_left(self) -> int:
        """Counting this turn's."""
        span = self.options.span
        return -((self.world.year - 1 - self.options.years) // span) * span

    @property
    def pace(self) -> int:
        """A season's march."""
        return self.by_turn(self.tables.war.march) * (self.world.scale or 1)

    @property
    def longest_voyage(self) -> int:
        """0 where no army can cross the sea."""
        return self.by_turn(self.tables.crossings.voyage) * (self.world.scale or 0)

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.options.battles, self.world.battle_ways)

    def way_between(self, *countries: str) -> Way:
        return self.wishes.between(self.world.countries[key].seat for key in countries)

    def name(self, country: str) -> str:
        return self.world.countries[country].name

    def by_turn(self, pair: Chances | Paces) -> int:
        return pair.five_year if self.options.five_year else pair.yearly


def view_of(table: Campaign, country: str | None = None, everything: bool = False) -> View:
    """Without a country it is the public's view, through which the rules share their arithmetic with the screens."""
    state = table.state
    return View(
        me=country,
        world=state.world,
        loyalty={key: people for key, people in state.loyalty.items() if everything or key == country},
        foreseen={key: card.face for key, card in state.foreseen.items() if everything or country in card.seen_by},
        options=table.options,
        tables=table.tables,
    )


def country_at(table: Campaign, seat: str) -> Country:
    return next(country for country in table.state.world.countries.values() if country.seat == seat)


def seat_view(table: Campaign, viewer: str) -> View:
    view = view_of(table, country_at(table, viewer).key if viewer in table.seats else None, everything=viewer == GM)
    view.battles = on_the_table(table.snapshot)
    return view
