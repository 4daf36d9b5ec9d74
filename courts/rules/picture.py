"""The court on one sheet: the throne, the nine offices, and how the houses stand."""

from collections.abc import Iterator

from courts.rules.state import HOME, Person
from courts.rules.view import View
from tabletop.drawing import palette
from tabletop.drawing.arms import CHARGES, Arms
from tabletop.drawing.svg import SERIF, Svg, document, join, move, path, shorten, tag, text, text_width

WIDTH, MARGIN, ACROSS = 480, 14, 3
PLUM, FAINT, RULE, SHEET = "#6b3380", "#675a47", "#ddd0b4", "#fffcf4"
CELL = (WIDTH - 2 * MARGIN) / ACROSS


def arms_of(view: View, seat: str) -> Arms:
    return Arms(view.arms.get(seat) or view.players[seat], list(view.players).index(seat))


def _words(
    words: str, x: float, y: float, size: float, room: float, fill: str = palette.INK, anchor: str = "middle"
) -> Svg:
    return text(shorten(words, size * 0.88, room), x, y, font_size=size, fill=fill, text_anchor=anchor)


def _badge(view: View, person: Person | None, x: float, y: float, size: float) -> Svg:
    """A house's arms, or a blank shield for a neutral, or the outline of one for nobody."""
    if person and person.house:
        return arms_of(view, person.house).at(x, y, size)
    scale = size / 116
    return path(
        "M4 4H96V52Q96 94 50 112Q4 94 4 52Z",
        RULE if person else "none",
        stroke=FAINT,
        stroke_width=4,
        stroke_dasharray=None if person else "10 12",
        transform=move(x - 50 * scale, y - size / 2, scale),
    )


def _throne(view: View) -> Iterator[Svg]:
    court, middle = view.court, WIDTH / 2
    monarch = court.people[court.monarch]
    yield path(CHARGES["crown"], palette.GOLD, stroke=palette.INK, stroke_width=1.5, transform=move(middle, 36, 1.1))
    yield _words(court.name(monarch) + (" (ill)" if court.ill else ""), middle, 80, 23, 400, PLUM)
    hold = "No house controls the throne"
    if court.ruler:
        hold = (
            f"Controlled by {court.noble(court.ruler).name}: {court.reign} of {view.tables.house.turns_to_hold} turns"
        )
        yield join(_badge(view, monarch, middle - 48, 38, 32), _badge(view, monarch, middle + 48, 38, 32))
    yield _words(hold, middle, 99, 14, 440, FAINT)
    when = f"Turn {court.turn} of {view.options.turns}" if court.turn else "Arrival"
    yield _words(when, MARGIN, 26, 14, 120, FAINT, "start")
    if court.realm:
        yield _words(court.realm.name, WIDTH - MARGIN, 26, 14, 150, FAINT, "end")
    if court.realm and (year := court.realm.year) is not None:
        yield _words(f"{-year} BC" if year < 0 else str(year), WIDTH - MARGIN, 42, 12, 150, FAINT, "end")
    royals = [court.people[key] for key in (*court.line, court.pretender)]
    step = (WIDTH - 2 * MARGIN) / len(royals)
    for place, royal in enumerate(royals):
        x = MARGIN + step * (place + 0.5)
        yield _badge(view, royal, x, 126, 22)
        yield _words(royal.name, x, 153, 14, step - 4)
        yield _words("Pretender" if royal is royals[-1] else f"Heir {place + 1}", x, 167, 11.5, step - 4, FAINT)


def _offices(view: View, top: float) -> Iterator[Svg]:
    holders = view.court.holders()
    for number, (key, office) in enumerate(view.tables.offices.items()):
        x, y, holder = MARGIN + CELL * (number % ACROSS), top + 76 * (number // ACROSS), holders.get(key)
        yield tag("rect", x=x + 3, y=y, width=CELL - 6, height=70, rx=4, fill=SHEET, stroke=RULE)
        size = min(12, max(9.5, (CELL - 16) / text_width(office.name, 1)))
        yield _words(office.name, x + CELL / 2, y + 16, size, CELL - 10, FAINT)
        yield _badge(view, holder, x + CELL / 2, y + 35, 24)
        yield _words(holder.name if holder else "Vacant", x + CELL / 2, y + 62, 14, CELL - 10)


def _houses(view: View, top: float) -> Iterator[Svg]:
    powers = view.powers
    for number, seat in enumerate(sorted(powers, key=lambda seat: -powers[seat])):
        house, y = view.court.houses[seat], top + 28 * number
        length = 130 * max(powers[seat], 0) / max(*powers.values(), 1)
        yield arms_of(view, seat).at(MARGIN + 13, y, 22)
        yield _words(view.court.noble(seat).name, MARGIN + 30, y + 5, 15, 145, anchor="start")
        yield tag("rect", x=194, y=y - 6, width=length, height=12, rx=2, fill=arms_of(view, seat).colour)
        yield _words(str(powers[seat]), 199 + length, y + 5, 15, 40, anchor="start")
        yield _words(f"{house.pp} PP · {house.ip} IP", WIDTH - MARGIN - 3, y + 5, 13.5, 110, FAINT, "end")


def _starting_houses(view: View, top: float) -> Iterator[Svg]:
    for number, (seat, house) in enumerate(view.court.houses.items()):
        x, y = MARGIN + (WIDTH / 2 - MARGIN) * (number % 2), top + 56 * (number // 2)
        if number == len(view.court.houses) - 1 and number % 2 == 0:
            x = WIDTH / 2 - 95
        yield arms_of(view, seat).at(x + 24, y, 44)
        yield _words(house.name, x + 52, y - 8, 16, 172, PLUM, "start")
        yield _words(view.court.noble(seat).name, x + 52, y + 7, 13, 172, anchor="start")
        yield _words(f"{house.pp} PP · {house.ip} IP", x + 52, y + 21, 11.5, 172, FAINT, "start")


def picture(view: View, lobby: bool = False) -> Svg:
    """For the `lobby`, it shows who the houses are, and not how they stand."""
    houses, count = 182 + 76 * -(-len(view.tables.offices) // ACROSS) + 36, len(view.court.houses)
    foot = houses + (56 * -(-count // 2) - 6 if lobby else 28 * count + 2)
    standings = join(_words("Power", 194, houses - 16, 12, 100, FAINT, "start"), _houses(view, houses))
    troubles = ", ".join(view.tables.problems[key].name for key in view.court.problems)
    return document(
        f"The court of {view.tables.place(HOME)}: the throne, the offices and the power of each house",
        (0, 0, WIDTH, foot + 16),
        tag("rect", width=WIDTH, height=foot + 16, rx=6, fill=palette.PAPER),
        _throne(view),
        _offices(view, 182),
        _starting_houses(view, houses - 4) if lobby else standings,
        _words(f"Open problems: {troubles}" if troubles else "The realm is at peace", WIDTH / 2, foot, 14, 450, PLUM),
        scale=1.25,
        font_family=SERIF,
    )
