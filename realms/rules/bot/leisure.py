"""The bot's free actions."""

from realms.rules.actions import DEEDS
from realms.rules.bargaining import cards_answer
from realms.rules.economy import inhabitants
from realms.rules.people import titled
from realms.rules.state import Scholar
from realms.rules.tables import read_data
from realms.rules.view import View
from tabletop.offers import Move
from tabletop.wording import listed


def free_move(view: View) -> Move | None:
    country, world = view.country, view.world
    if scholar := next((each for each in country.scholars.values() if not each.written), None):
        title, text = _compose(view, scholar)
        return Move(verb="write", args={"as": scholar.key, "title": title, "text": text})
    if offer := DEEDS["spy"].offer(view):
        return Move(verb="spy", args={"on": offer["on"].open_keys[0]})
    if DEEDS["consult"].offer(view):
        at_war = bool(world.enemies(country.key))
        bargains = any(cards_answer(view, rival) for rival in view.rivals)
        if world.season != "spring" if at_war else bargains:
            return Move(verb="consult")
    return None


def _compose(view: View, scholar: Scholar) -> tuple[str, str]:
    country, world = view.country, view.world
    city, enemies = world.cities[scholar.city].name, [view.name(key) for key in world.enemies(country.key)]
    words = {
        "land": country.name,
        "ruler": titled(country.sovereign),
        "city": city,
        "cities": listed([each.name for each in world.cities_of(country.key)]),
        "times": f"at war with {listed(enemies)}" if enemies else "at peace",
        "dead": country.mourned or f"the founder of {city}",
        "year": world.date(world.year),
        "population": inhabitants(view, country),
    }
    # A campaign may have added specialities of its own.
    title, text = read_data("writings").get(scholar.speciality, ("A work", "Made at {city}, for {ruler}."))
    return title.format_map(words), text.format_map(words)
