"""Figures and orders in a few words, for the lists beside the table."""

from math import atan2, dist, tau

from skirmish.rules.scenario import Scenario
from skirmish.rules.state import Command
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView, Token
from tabletop.wording import counted

DOING = {
    "go": "Going", "sneak": "Sneaking", "charge": "Charging", "hold": "Holding", "fire": "Firing",
    "dynamite": "Setting dynamite", "pull": "Pulling a fuse", "take": "Going for {prize}", "free": "Freeing captives",
    "leave": "Leaving the table", "rejoin": "Rejoining the unit",
}  # fmt: skip
POSES = {"asleep": "asleep", "out": "out", "gone": "off the table"}
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def describe_place(scenario: Scenario, spot: Spot) -> str:
    """By the nearest landmark, with north at the top of the table."""
    landmarks = scenario.landmarks()
    if not landmarks:
        return f"{spot[0]:.0f}/{spot[1]:.0f}"
    key, (x, y) = min(landmarks.items(), key=lambda landmark: dist(landmark[1], spot))
    terrain = scenario.terrain
    names = {each.key: each.name for each in (*terrain.quarters, *terrain.pens, *terrain.features()) if each.name}
    names |= {f"{post.key}-post": f"{post.name}'s post" for post in terrain.posts}
    name = names.get(key, key.replace("-", " "))
    name = name if name.lower().startswith("the ") else f"the {name}"
    if not (inches := round(dist((x, y), spot))):
        return name
    bearing = COMPASS[round(atan2(spot[0] - x, y - spot[1]) / tau * len(COMPASS))]
    return f'a spot {inches}" {bearing} of {name}'


def describe_command(view: RaidView, command: Command) -> str:
    words = DOING[command.do].format(prize=view.tables.scenario.prize_name)
    if command.route and command.do != "leave":
        link = "to" if command.do in ("go", "sneak") else "at" if command.do == "dynamite" else "by"
        words += f" {link} {describe_place(view.tables.scenario, command.route[-1])}"
    names = {unit.key: unit.name for unit in view.units} | {figure.key: figure.name for figure in view.figures}
    return f"{words}, at {names[command.target]}" if command.target in names else words


def describe_figure(view: RaidView, figure: Token) -> str:
    if figure.pose in ("out", "gone"):
        return POSES[figure.pose]
    tables, troop = view.tables, view.tables.scenario.troops[figure.troop]
    armour, mount = tables.armours.get(troop.armour or ""), tables.mounts.get(troop.mount or "")
    notes = {
        tables.weapons[figure.weapon].name: True,
        **{each.name: True for each in (armour, mount) if each},
        "hidden": figure.unit in view.things.hidden,
        "asleep": figure.pose == "asleep",
        "leader": figure.leader,
        "wounded": figure.wounded,
        "on watch": figure.posted,
        "reloading": figure.reloading,
        f"{counted(figure.sticks, 'stick')} of dynamite": figure.sticks,
        counted(figure.guns, "captured gun"): figure.guns,
        f"carrying {view.tables.scenario.prize_name}": figure.key == view.things.carrier,
        f"at {figure.at[0]:.0f}/{figure.at[1]:.0f}": figure.pose != "waiting",
    }
    order = describe_command(view, figure.command) if figure.command else ""
    apart = [f"apart: {order[0].lower()}{order[1:]}"] if order else []
    return ", ".join([note for note, holds in notes.items() if holds] + apart)
