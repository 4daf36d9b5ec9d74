"""The round of the seasons (CH2), and the ending (CH8)."""

from realms.rules.clerk import discard_foreseen, tell
from realms.rules.economy import score
from realms.rules.marching import Marching
from realms.rules.scholars import new_generation
from realms.rules.spring import Spring
from realms.rules.state import Country, Season, World
from realms.rules.view import Campaign, view_of
from realms.rules.winter import winter
from tabletop.steps import Flow, Step, call
from tabletop.sums import Term, itemised, total
from tabletop.wording import listed


def years(world: World, year: int, span: int) -> str:
    return world.date(year, year + span - 1)


def _begin(table: Campaign, season: Season) -> None:
    world = table.state.world
    discard_foreseen(table)
    world.season, world.ordering = season, season != "winter"
    table.phase = f"{season.capitalize()}, {years(world, world.year, table.options.span)}"


class Year(Step[Campaign], name="year"):
    def start(self, table: Campaign) -> Flow:
        world = table.state.world
        _begin(table, "spring")
        table.tell(f"The spring of {years(world, world.year, table.options.span)} begins.", rule="CH2")
        if table.options.scholars and (world.year - 1) % table.tables.printed.scholar_years < table.options.span:
            for country in world.countries.values():
                new_generation(table, country)
        return call(Spring(), then=self.summer)

    def summer(self, table: Campaign) -> Flow:
        _begin(table, "summer")
        return call(Marching(season="summer"), then=self.autumn)

    def autumn(self, table: Campaign) -> Flow:
        _begin(table, "autumn")
        return call(Marching(season="autumn"), then=self.winter)

    def winter(self, table: Campaign) -> Flow:
        world = table.state.world
        _begin(table, "winter")
        winter(table)
        if world.year + table.options.span > table.options.years:
            reckon(table)
            return None
        world.year += table.options.span
        return call(Year())


def announce_scores(table: Campaign) -> list[tuple[Country, list[Term]]]:
    """The best first."""
    view = view_of(table)
    scores = [(country, score(view, country)) for country in view.world.countries.values()]
    scores.sort(key=lambda each: -total(each[1]))
    for country, terms in scores:
        tell(table, f"{country.name} scores {total(terms)}.", "CH8", country, itemised(terms))
    return scores


def reckon(table: Campaign) -> None:
    """An automated country can win, and then no player does."""
    scores = announce_scores(table)
    best = total(scores[0][1])
    winners = [country for country, terms in scores if total(terms) == best]
    names = [f"{each.name} ({table.name(each.seat) if each.seat else 'automated'})" for each in winners]
    text = f"{listed(names)} {'wins' if len(winners) == 1 else 'share the victory'}, with {best} points."
    table.finish([country.seat for country in winners if country.seat], text, rule="CH8")
