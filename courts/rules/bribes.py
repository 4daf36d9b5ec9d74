"""Taking bribes (F22) and giving them (F24 to F27)."""

from collections.abc import Mapping, Sequence
from typing import Any

from courts.rules import targets
from courts.rules.chronicle import tell
from courts.rules.counsel import GiveCounsel, find_counsel
from courts.rules.fortunes import gain
from courts.rules.results import befall
from courts.rules.state import Person
from courts.rules.view import CourtTable, View, look
from tabletop.errors import Illegal
from tabletop.fields import Choice, Group, Number, Option
from tabletop.news import bad, good
from tabletop.steps import Flow, Step, call, done

LEANS = {"help": 1, "hinder": -1}
MERCY = "mercy"
ODDS = "A die at or under the offer buys the official. A 6 is always a scandal."


class Solicit(Step[CourtTable], name="solicit"):
    seat: str
    ip: int

    def start(self, table: CourtTable) -> Flow:
        noble = table.state.court.noble(self.seat)
        if not noble.may_counsel:
            mark = bad("You solicited no bribe, having lost your post")
            table.whisper(f"{noble.name} no longer has a post to take bribes in.", self.seat, rule="F22", news=mark)
            return None
        die = table.d6("soliciting a bribe")
        text = f"{noble.name} lets it be known that {self.ip} IP would speed a petition along"
        paid = die > self.ip
        text += f", and a purse arrives{gain(table, self.seat, ip=self.ip)}." if paid else ", and is denounced for it."
        mark = good(f"You took a bribe (+{self.ip} IP)") if paid else bad("You were denounced for soliciting a bribe")
        working = [f"Rolled {int(die)}, needing more than {self.ip}."]
        tell(table, text, "F22", noble, working=working, dice=[die], news={self.seat: mark})
        return None if paid else call(befall(noble, "accused", "F22", bribe=self.ip))


def obstacle(view: View, office: str) -> tuple[str, str] | None:
    """Why the viewer can't try this office's holder now, and under which rule. A vacancy may yet go to a neutral."""
    court, official = view.court, view.once(_holders).get(office)
    place = official.place if official else view.tables.offices[office].country
    if view.house.bribed == court.turn:
        return "you have made this turn's one try.", "F24"
    if official and official.house:
        return "only a neutral can be bribed.", "F24"
    if official and official.key in court.bought:
        return "this official has already been bought this turn.", "F27"
    if not targets.agent_in(view, place):
        return f"neither your noble nor a henchman is in {view.tables.place(place)}.", "F26"
    return None


def _holders(view: View) -> dict[str, Person]:
    return view.court.holders()


def bribable(view: View) -> list[str]:
    """The offices whose holders the viewer could try now."""
    holders = view.once(_holders)
    return [key for key in view.tables.offices if key in holders and not obstacle(view, key)] if view.house.ip else []


def officials(view: View, offices: Sequence[str]) -> list[Option]:
    options = []
    for key in offices:
        holder, (barred, rule) = view.once(_holders).get(key), obstacle(view, key) or ("", None)
        note = f"{holder.name}, Status {view.status(holder)}" if holder else "if a neutral takes it"
        options.append(Option(key, view.tables.offices[key].name, note, barred, rule))
    return options


def bribe_fields(view: View, offices: Sequence[str], errands: Sequence[Option]) -> list[Group]:
    """The bribe in a sealed order, if the house can try one."""
    options = officials(view, offices)
    if not errands or not view.house.ip or all(option.barred for option in options):
        return []
    agents = [Option(agent.key, agent.name) for agent in view.once(targets.agents)]
    fields = [
        Choice("official", "Official", options),
        Number("ip", "Offer in IP", 1, view.house.ip),
        Choice("to", "To", errands, rule="F25"),
        Choice("by", "Tendered by", agents, optional=True, rule="F26", help="Left out, a henchman goes if one can."),
    ]
    return [Group("bribe", "Bribe", fields, optional=True, help=ODDS, rule="F24")]


def check_bribe(view: View, bribe: Mapping[str, Any] | None) -> None:
    if not bribe:
        return
    office, official = view.tables.offices[bribe["official"]], view.once(_holders).get(bribe["official"])
    lean, _, key = bribe["to"].partition("-")
    if lean in LEANS and bribe["official"] not in view.tables.problems[key].offices:
        message = f"The {office.name} has no say in the matter of the {view.tables.problems[key].name}."
        raise Illegal.by("F25", message, "bribe", "to")
    place = official.place if official else office.country
    if bribe["by"] and (agent := view.court.people[bribe["by"]]).place != place:
        message = f"{agent.name} is not in {view.tables.place(place)}, where the {office.name} is."
        raise Illegal.by("F26", message, "bribe", "by")


class Bribe(Step[CourtTable], name="bribe"):
    """`to` is a lean ("help-famine"), a counsel's key, or `MERCY`. The result is the official who was bought."""

    seat: str
    official: str
    ip: int
    to: str
    by: str | None = None

    @property
    def buys_counsel(self) -> bool:
        return self.to != MERCY and self.to.partition("-")[0] not in LEANS

    def why_not(self, view: View) -> tuple[str, str] | None:
        """Why it can't be tendered now, and under which rule."""
        if why := obstacle(view, self.official):
            return why
        if self.ip > view.house.ip:
            return "the house can no longer afford it.", "F24"
        if self.buys_counsel and not find_counsel(view, self.to):
            return "the counsel no longer fits.", "F25"
        return None if self.official in view.court.holders() else ("the office is vacant.", "F24")

    def start(self, table: CourtTable) -> Flow:
        view = look(table, self.seat)
        if why := self.why_not(view):
            reason, rule = why
            mark = bad(f"Your bribe was not offered: {reason.rstrip('.')}")
            table.whisper(f"{view.noble.name}'s bribe is not tendered: {reason}", self.seat, rule=rule, news=mark)
            return None
        court, official = view.court, view.court.holders()[self.official]
        agent, post = self._agent(view, official), view.tables.offices[self.official].name
        view.house.bribed = court.turn
        die = table.d6("a bribe")
        who = agent.name if agent is view.noble else f"{agent.name}, for {view.noble.name},"
        text = f"{who} slides {self.ip} IP across the desk of {view.title(official)}, "
        if die == 6:
            text += "just as the door opens. It is all over town by nightfall."
            mark = bad(f"Your bribe to the {post} became a scandal")
        elif die > self.ip:
            text += "who slides it back."
            mark = bad(f"The {post} refused your bribe")
        else:
            text += f"who covers it with a hat{gain(table, self.seat, ip=-self.ip)}."
            court.bought[official.key] = self.to
            mark = good(f"The {post} took your bribe of {self.ip} IP")
        working = [f"Rolled {int(die)}, needing {min(self.ip, 5)} or less. A 6 is a scandal."]
        tell(table, text, "F24", view.noble, agent, official, working=working, dice=[die], news={self.seat: mark})
        if die == 6:
            accused = (befall(person, "accused", "F24", bribe=self.ip) for person in (official, agent))
            return call(*accused, then=self.come_to_nothing)
        if die > self.ip:
            return None
        if self.buys_counsel:
            return call(GiveCounsel(seat=self.seat, key=self.to, official=official.key))
        return done(official.key)

    def come_to_nothing(self, table: CourtTable) -> Flow:
        return None

    def _agent(self, view: View, official: Person) -> Person:
        """The one who was named, or else whoever can go instead."""
        near = [agent for agent in view.once(targets.agents) if agent.place == official.place]
        return next((agent for agent in near if agent.key == self.by), near[0])
