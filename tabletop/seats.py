from pydantic import Field

from tabletop.model import Model

GM = "gm"
PUBLIC = "public"


class Seat(Model):
    """A place at the table. The rules never learn who sits in it. `number` counts from 0 and sets its colour."""

    key: str
    name: str
    number: int
    side: str = ""
    retired: bool = False
    arms: str = Field("", exclude_if=lambda arms: not arms)  # A scenario's seed for its arms, in place of its name.

    @property
    def arms_seed(self) -> str:
        return self.arms or self.name


def numbered_seat(number: int, name: str = "", side: str = "") -> Seat:
    return Seat(key=f"p{number + 1}", name=name or f"Player {number + 1}", number=number, side=side)
