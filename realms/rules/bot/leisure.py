"""The bot's free actions."""

from realms.rules.actions import DEEDS
from realms.rules.bargaining import cards_answer
from realms.rules.economy import inhabitants
from realms.rules.people import titled
from realms.rules.state import Scholar
from realms.rules.terms import counted, listed
from realms.rules.view import View
from tabletop.offers import Move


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
    land, ruler, city = country.name, titled(country.sovereign), world.cities[scholar.city].name
    cities = listed([each.name for each in world.cities_of(country.key)])
    enemies = listed([view.name(key) for key in world.enemies(country.key)])
    times = f"at war with {enemies}" if enemies else "at peace"
    pacts = counted(len(world.treaties_of(country.key)), "agreement")
    dead = country.mourned or f"the founder of {city}"
    pieces = {
        "writer": (f"The life of {dead}", f"Few in {land} spoke well of {dead} in life. Now nobody speaks otherwise."),
        "reporter": (f"News from {city}", f"{land} is {times}, and {ruler} is said to sleep beside the treasury."),
        "lawyer": (f"The code of {land}", f"A debt sworn in {city} binds the heir, but an insult dies with its maker."),
        "historian": (
            f"A history of {land}",
            f"In year {world.year}, {ruler} held {cities}. The land was {times}, and kept {pacts}.",
        ),
        "cartographer": (
            f"A survey of {land}",
            f"Here are set down {cities}, with a population of {inhabitants(view, country)}.",
        ),
        "poet": (f"Ode to {city}", f"Let others count their ships and spears;\n{city} is content to count its years."),
        "musician": (f"The anthem of {land}", f"Rise, {land}, with the morning sun,\nmany hearths, and the fire one."),
    }
    work = view.tables.specialities[scholar.speciality].work
    return pieces.get(
        scholar.speciality, (work[0].upper() + work[1:], f"Made at {city} in year {world.year}, for {ruler}.")
    )
