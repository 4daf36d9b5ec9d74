"""Figures and orders in a few words, for the lists beside the table."""

from skirmish.rules.plan import place_field
from skirmish.rules.state import Command
from skirmish.rules.view import RaidView, Token
from tabletop.wording import counted

DOING = {
    "go": "Going", "sneak": "Sneaking", "charge": "Charging", "hold": "Holding", "fire": "Firing",
    "dynamite": "Setting dynamite", "pull": "Pulling a fuse", "take": "Going for {prize}", "free": "Freeing captives",
    "leave": "Leaving the table", "rejoin": "Rejoining the unit",
}  # fmt: skip
POSES = {"asleep": "asleep", "out": "out", "gone": "off the table"}


def describe_command(view: RaidView, command: Command) -> str:
    words = DOING[command.do].format(prize=view.tables.scenario.special.prize.name)
    if command.route and command.do != "leave":
        link = "to" if command.do in ("go", "sneak") else "at" if command.do == "dynamite" else "by"
        words += f" {link} {place_field(view, 'to', 'To').describe(list(command.route[-1]))}"
    names = {unit.key: unit.name for unit in view.units} | {figure.key: figure.name for figure in view.figures}
    return f"{words}, at {names[command.target]}" if command.target in names else words


def describe_figure(view: RaidView, figure: Token) -> str:
    if figure.pose in ("out", "gone"):
        return POSES[figure.pose]
    notes = {
        view.tables.weapons[figure.weapon].name: True,
        "asleep": figure.pose == "asleep",
        "leader": figure.leader,
        "wounded": figure.wounded,
        "on watch": figure.posted,
        "reloading": figure.reloading,
        f"{counted(figure.sticks, 'stick')} of dynamite": figure.sticks,
        counted(figure.guns, "captured gun"): figure.guns,
        f"carrying {view.tables.scenario.special.prize.name}": figure.key == view.things.carrier,
        f"at {figure.at[0]:.0f}/{figure.at[1]:.0f}": figure.pose != "waiting",
    }
    apart = [f"apart: {describe_command(view, figure.command).lower()}"] if figure.command else []
    return ", ".join([note for note, holds in notes.items() if holds] + apart)
