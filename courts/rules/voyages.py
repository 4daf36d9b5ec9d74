"""Privateering (F7, F13 to F21)."""

from courts.rules.chronicle import tell
from courts.rules.fortunes import confine, enlist, gain, kill, set_free
from courts.rules.headlines import News, about
from courts.rules.results import Befall, handles, read_row
from courts.rules.state import HOME, SEA, Person, Voyage
from courts.rules.tables import PRIVATEERING
from courts.rules.view import CourtTable, look
from tabletop.dice import Roll
from tabletop.news import Mark, bad, good, grave, minor, notable
from tabletop.steps import Flow, Step, call
from tabletop.wording import counted, signed


def next_modifier(table: CourtTable, before: int, change: int) -> int:
    most = table.tables.printed.most_modifier
    return max(-most, min(most, change if table.options.modifiers == "latest" else before + change))


class Ship:
    """A house's voyage, with the people it concerns."""

    def __init__(self, table: CourtTable, seat: str, voyage: Voyage) -> None:
        court = table.state.court
        self.table, self.seat, self.voyage = table, seat, voyage
        self.owner = court.noble(seat)
        self.henchman = court.people[voyage.captain] if voyage.captain else None
        self.captain = self.henchman.name if self.henchman else "The hired captain"
        self.ability = self.henchman.ability if self.henchman else table.tables.printed.hired_captain

    def tell(self, text: str, rule: str, *dice: Roll, news: Mark | None = None) -> None:
        working = [f"Rolled {int(die)}, needing less than Ability {self.ability}." for die in dice]
        people, marks = [self.owner, *filter(None, [self.henchman])], {self.seat: news} if news else {}
        tell(self.table, text, rule, *people, working=working, dice=dice, news=marks)

    def end(self) -> None:
        court = self.table.state.court
        court.houses[self.seat].voyage, court.houses[self.seat].landed = None, court.turn

    def show_colours(self) -> None:
        """A captain who changed sides at sea is found out only now."""
        table, man = self.table, self.henchman
        if man and (seat := table.state.turncoats.pop(man.key, None)):
            patron, welcome = table.state.court.noble(seat), look(table).room(seat) > 0
            news = about(man, grave, f"sold {man.him}self to {patron.name} at sea")
            news[seat] = (
                good(f"{man.name} joined you from the sea") if welcome else bad(f"You had no room for {man.name}")
            )
            enlist(table, man, seat if welcome else None)
            text = f"It comes out that {man.name} sold {man.him}self to {patron.name} while at sea"
            text += "." if welcome else f", but {patron.name} has no room for {man.him}."
            tell(table, text, "F14", man, patron, self.owner, news=news)


def launch(table: CourtTable, seat: str, captain: Person | None) -> Flow:
    voyage = table.state.court.houses[seat].voyage = Voyage(captain=captain.key if captain else None)
    if captain:
        captain.place = SEA
    ship, cost = Ship(table, seat, voyage), table.tables.pastimes[PRIVATEERING].cost
    under = captain.name if captain else "a hired captain"
    text = f"{ship.owner.name} fits out a privateer for {cost} IP, under {under} (Ability {ship.ability})."
    ship.tell(text, "F13", news=good(f"Your privateer sailed under {under}"))
    return call(Sail(seat=seat, rule="F7"))


class Sail(Step[CourtTable], name="sail"):
    seat: str
    rule: str = "F15"

    def start(self, table: CourtTable) -> Flow:
        voyage = table.state.court.houses[self.seat].voyage
        if voyage is None:
            return None
        ship, rows = Ship(table, self.seat, voyage), table.tables.pastimes.get(PRIVATEERING)
        if rows is None:
            come_in(ship)
            return None
        rolled = rows.roll(table, voyage.modifier)
        voyage.modifier = next_modifier(table, voyage.modifier, rolled.row.modifier)
        working = [f"The voyage's next roll is at {signed(voyage.modifier)} (F10)."] if voyage.modifier else []

        def news(gained: str) -> News:
            """Whatever else the row does to the ship has its own headline."""
            weigh = notable if gained or not rolled.row.effects else minor
            return {self.seat: weigh(f"Your privateer: {rolled.row.label}{gained}", "voyage")}

        steps = read_row(table, ship.owner, rows, rolled, self.rule, working, ship.captain, news)
        if any(step.effect.do == "pirate" for step in steps):
            steps = [step.model_copy(update={"rule": "F17"}) for step in steps]
        return call(*steps)


@handles("cargo", "fleet", "storm", "warship", "sink", "pirate", "port")
def _at_sea(table: CourtTable, person: Person, blow: Befall) -> Flow:
    if not person.house or not (voyage := table.state.court.houses[person.house].voyage):
        return None
    ship = Ship(table, person.house, voyage)
    match blow.effect.do:
        case "cargo":
            voyage.cargo += blow.effect.amount
            text = f"{blow.effect.amount} IP go into the hold, which now has {voyage.cargo}."
            ship.tell(text, "F16", news=good(f"Your privateer took a prize, and holds {voyage.cargo} IP", "voyage"))
        case "fleet":
            _raid_fleet(ship, blow.effect.amount)
        case "storm":
            _weather_storm(ship)
        case "warship":
            _fight_warship(ship)
        case "sink":
            _lose(ship, "goes to the bottom", "goes down with the ship", "F18")
        case "pirate":
            _lose(ship, "is gone", f"is never seen in {ship.table.tables.place(HOME)} again", "F17")
        case _:
            come_in(ship)


def _raid_fleet(ship: Ship, prize: int) -> None:
    taken, dice = 1, []
    while taken < ship.table.tables.printed.fleet_ships:
        dice.append(ship.table.d6("another prize"))
        if dice[-1] >= ship.ability:
            break
        taken += 1
    ship.voyage.cargo += taken * prize
    text = f"{ship.captain} cuts out {counted(taken, 'galleon')}, worth {taken * prize} IP."
    news = good(f"Your privateer took {counted(taken, 'galleon')}, and holds {ship.voyage.cargo} IP", "voyage")
    ship.tell(f"{text} The hold now has {ship.voyage.cargo}.", "F21", *dice, news=news)


def _weather_storm(ship: Ship) -> None:
    die = ship.table.d6("seamanship")
    if die < ship.ability:
        news = notable("Your privateer rode out a storm", "voyage")
        return ship.tell(f"{ship.captain} rides out the storm.", "F20", die, news=news)
    lost = -(-ship.voyage.cargo * ship.table.tables.printed.storm_percent // 100)
    ship.voyage.cargo -= lost
    text = f"{lost} IP of cargo go over the side, and {ship.voyage.cargo} are left."
    news = bad(f"A storm cost your privateer {lost} IP of cargo") if lost else notable("Your privateer met a storm")
    ship.tell(text if lost else "The sea sweeps through a hold with nothing in it.", "F20", die, news=news)


def _fight_warship(ship: Ship) -> None:
    table, die = ship.table, ship.table.d6("the fight")
    if die < ship.ability:
        news = notable("Your privateer escaped a warship", "voyage")
        return ship.tell(f"{ship.captain} gives the warship the slip.", "F19", die, news=news)
    ship.end()
    text = f"{ship.owner.name}'s privateer strikes her colours, with {ship.voyage.cargo} IP aboard."
    if ship.henchman:
        confine(table, ship.henchman, "captive")
        text += f" {ship.captain} is held in {table.tables.place(ship.henchman.place)} until there is peace at sea."
    aboard = f"{ship.voyage.cargo} IP{f' and {ship.captain}' if ship.henchman else ''}"
    ship.tell(text, "F19", die, news=grave(f"A warship took your privateer, with {aboard}"))
    ship.show_colours()


def _lose(ship: Ship, fate: str, captains_fate: str, rule: str) -> None:
    ship.end()
    news = grave(f"You lost your privateer, with {ship.voyage.cargo} IP of cargo")
    ship.tell(f"{ship.owner.name}'s ship {fate}, with {ship.voyage.cargo} IP of cargo.", rule, news=news)
    if ship.henchman:
        kill(ship.table, ship.henchman, f"{ship.captain} {captains_fate}.", rule, "was lost with the ship")


def come_in(ship: Ship) -> None:
    ship.end()
    if ship.henchman:
        ship.henchman.place = HOME
    haul = gain(ship.table, ship.seat, ip=ship.voyage.cargo)
    text = f"{ship.owner.name}'s privateer ties up {f'and unloads{haul}' if haul else 'with an empty hold'}."
    news = good(f"Your privateer came home{haul}") if haul else notable("Your privateer came home empty")
    ship.tell(text, "F16", news=news)
    ship.show_colours()


def peace_at_sea(table: CourtTable) -> None:
    """With neither war nor pirates, every ship comes in and every captive comes home."""
    court = table.state.court
    if look(table).privateers_sail:
        return
    for seat in court.order:
        if voyage := court.houses[seat].voyage:
            come_in(Ship(table, seat, voyage))
    for person in court.people.values():
        if person.plight == "captive":
            set_free(person)
            text = f"With peace at sea, {person.name} is let out of a foreign prison."
            tell(table, text, "F19", person, news=about(person, good, "was let out of a foreign prison"))
