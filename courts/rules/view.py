"""What one seat knows, and the sums that every rule does on it."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import Field, SkipValidation, computed_field

from courts.rules.goals import is_met
from courts.rules.options import Options
from courts.rules.state import Court, House, Person, Secrets, State
from courts.rules.tables import Tables
from tabletop.model import Model, copy_of
from tabletop.seats import GM, PUBLIC
from tabletop.table import Table

CourtTable = Table[State, Options, Tables]
Worked = TypeVar("Worked")


class View(Model):
    """`secrets` has the viewer's own, or everyone's for the GM. `hands` counts each house's hidden cards."""

    __slots__ = ("_worked",)

    me: str
    court: Court
    players: dict[str, str]
    arms: dict[str, str] = Field({}, exclude=True)
    hands: dict[str, int]
    secrets: dict[str, Secrets]
    options: Options
    tables: SkipValidation[Tables] = Field(exclude=True, repr=False)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def statuses(self) -> dict[str, int]:
        return {key: self.status(person) for key, person in self.court.people.items()}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def powers(self) -> dict[str, int]:
        return {seat: sum(self.power(seat).values()) for seat in self.court.houses}

    def once(self, work: Callable[["View"], Worked]) -> Worked:
        """Offers, checks and the bot all want the same long lists, and a view never changes."""
        worked: dict[Any, Worked] = getattr(self, "_worked", {})
        if work not in worked:
            worked[work] = work(self)
            object.__setattr__(self, "_worked", worked | getattr(self, "_worked", {}))
        return worked[work]

    @property
    def house(self) -> House:
        return self.court.houses[self.me]

    @property
    def noble(self) -> Person:
        return self.court.noble(self.me)

    @property
    def mine(self) -> Secrets:
        return self.secrets[self.me]

    @property
    def rivals(self) -> list[str]:
        return [seat for seat in self.court.houses if seat != self.me]

    @property
    def vacancies(self) -> list[str]:
        holders = self.court.holders()
        return [key for key in self.tables.offices if key not in holders]

    @property
    def privateers_sail(self) -> bool:
        return any(self.tables.problems[key].privateers for key in self.court.problems)

    @property
    def activities_allowed(self) -> int:
        return 0 if not self.noble.can_act else 1 if self.house.gout == self.court.turn else 2

    def status(self, person: Person) -> int:
        office = self.tables.offices[person.office].status if person.office else 0
        return person.status + office + (self.tables.printed.counselor_status if person.counselor else 0)

    def limit(self, seat: str) -> int:
        return self.court.houses[seat].pp // self.tables.house.pp_per_follower

    def room(self, seat: str) -> int:
        return self.limit(seat) - len(self.court.followers(seat))

    def income(self, seat: str) -> int:
        offices = (self.tables.offices[person.office] for person in self.court.members(seat) if person.office)
        return self.tables.house.estate + sum(office.income for office in offices)

    def power(self, seat: str) -> dict[str, int]:
        court, worth = self.court, self.tables.power
        noble, allies = court.noble(seat), court.allies(seat)
        royals = sum(person.rank == "royal" for person in allies)
        sources = {
            "offices": sum(self.tables.offices[person.office].power for person in (noble, *allies) if person.office),
            "royals": royals * worth.royal + (worth.monarch if court.ruler == seat else 0),
            "allies": (len(allies) - royals) * worth.ally,
            "Status": self.status(noble),
            "prestige": court.houses[seat].pp // worth.pp_per_point,
        }
        if goals := court.houses[seat].goals:
            sources["goals"] = sum(goal.points for goal in goals if is_met(court, seat, goal))
        return sources

    def title(self, person: Person) -> str:
        """A name with what the person is: "Osric Talmont, Minister of War"."""
        if person.office:
            return f"{person.name}, {self.tables.offices[person.office].name}"
        return f"{person.name}, henchman" if person.rank == "henchman" else self.court.name(person)


def look(table: CourtTable, viewer: str = PUBLIC) -> View:
    """A view of the live state, for a rule to use and drop."""
    state = table.state
    return View(
        me=viewer,
        court=state.court,
        players={key: seat.name for key, seat in table.seats.items()},
        arms={key: seat.arms for key, seat in table.seats.items() if seat.arms},
        hands={seat: len(secrets.hand) for seat, secrets in state.secrets.items()},
        secrets={seat: secrets for seat, secrets in state.secrets.items() if viewer in (seat, GM)},
        options=table.options,
        tables=table.tables,
    )


def view_of(table: CourtTable, viewer: str) -> View:
    """A view that later moves leave as it is."""
    view = look(table, viewer)
    view.court = copy_of(view.court)
    view.secrets = {seat: copy_of(secrets) for seat, secrets in view.secrets.items()}
    return view
