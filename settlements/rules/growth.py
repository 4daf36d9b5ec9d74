"""Growth, and the slots that it brings and takes away."""

from settlements.rules.facts import tell
from settlements.rules.family import is_adult
from settlements.rules.ledger import LOWEST_GROWTH, Term, grown, growth_terms
from settlements.rules.people import fall_out
from settlements.rules.state import RoyalTable, Settlement
from settlements.rules.upgrades import finished, in_slots, pay_towards, public_table, slots
from tabletop.news import bad, good, minor, notable
from tabletop.sums import total
from tabletop.wording import always_signed, counted


def roll_growth(table: RoyalTable, town: Settlement) -> None:
    realm = table.state.realm
    terms, before = growth_terms(realm, table.tables, town, realm.turns), town.growth
    die = table.d6(f"growth of {town.name}")
    town.growth = grown(town, terms, die)
    working = [f"{before} growth before", *map(str, [*terms, Term("the die", -die, "B2")]), f"= {town.growth}"]
    if before + total(terms) - die < LOWEST_GROWTH:
        working[-1] += f", since growth never falls below {LOWEST_GROWTH}"
    change, room = always_signed(town.growth - before), counted(slots(town.growth), "slot")
    text = f"The growth of {town.name} is now {town.growth} ({change}), which gives it {room}."
    usual = minor if town.occupier else notable
    news = usual(f"The growth of {town.name} is now {town.growth} ({change})", f"growth-{town.key}")
    if slots(town.growth) != slots(before):
        weight, fate = (good, "gains") if town.growth > before else (bad, "loses")
        news = weight(f"{town.name} {fate} a slot: its growth is now {town.growth} ({change})")
    tell(table, text, "B22" if town.occupier else "B2", towns=[town], working=working, dice=[die], news=news)


def raze(table: RoyalTable, town: Settlement, key: str, rule: str) -> None:
    """The ruler's own doing: no plunder, and whatever repercussions the finished development brings (B8)."""
    realm, tables = table.state.realm, table.tables
    upgrade, court = tables.upgrades[key], realm.courts[town.key]
    stood = key in finished(tables, town)
    del town.upgrades[key]
    lost = min(upgrade.razing_growth * stood, town.growth - LOWEST_GROWTH)
    town.growth -= lost
    ruler = realm.ruler(court)
    tell(
        table,
        f"{ruler.name} razes the {upgrade.name} of {town.name}{f', at a cost of {lost} growth' * bool(lost)}.",
        rule,
        towns=[town],
        loss=True,
        news=notable(),
    )
    if stood and upgrade.razing_feud:
        adults = [who for who in realm.members(court) if who is not ruler and is_adult(realm, tables, who)]
        holders = [who for who in adults if who.title and tables.titles[who.title].needs == key]
        if aggrieved := holders or [who for who in adults if who.title] or adults:
            fall_out(table, aggrieved[0], ruler, f"who razed the {upgrade.name}", rule)


def lose_slots(table: RoyalTable, town: Settlement, chosen: list[str]) -> None:
    """Empty slots go first. A choice has its repercussions, which may cost another slot; chance has none (B9)."""
    while len(standing := in_slots(table.tables, town)) > slots(town.growth):
        if key := next((key for key in chosen if key in standing), None):
            raze(table, town, key, "B9")
        else:
            roll = table.roll(1, len(standing), f"what {town.name} loses")
            upgrade = table.tables.upgrades[standing[roll - 1]]
            del town.upgrades[standing[roll - 1]]
            text = f"{town.name} has lost a slot, and its {upgrade.name} falls into ruin."
            working = [f"{face}: {table.tables.upgrades[key].name}" for face, key in enumerate(standing, 1)]
            tell(
                table,
                text,
                "B22" if town.occupier else "B9",
                towns=[town],
                working=working,
                dice=[roll],
                loss=True,
                news=bad(),
            )


def open_slots(table: RoyalTable, town: Settlement, kept: int) -> None:
    """Roll for each new slot that the ruler has neither built on nor kept (B7, B13)."""
    tables = table.tables
    empty = slots(town.growth) - len(in_slots(tables, town))
    new = min(slots(town.growth) - town.decided, empty)
    town.decided = slots(town.growth)
    if kept and new > 0:
        tell(table, f"{town.name} keeps {counted(min(kept, new), 'new slot')} for its ruler.", "B7", towns=[town])
    for _ in range(new - kept):
        if choices := public_table(tables, town):
            roll = table.roll(1, len(choices), f"a public slot in {town.name}")
            upgrade = tables.upgrades[choices[roll - 1]]
            pay_towards(tables, town, choices[roll - 1])
            working = [
                f"The table of the {tables.faiths[town.faith].name}: "
                + ", ".join(f"{face} {tables.upgrades[key].name}" for face, key in enumerate(choices, 1))
            ]
            text = f"The people of {town.name} fill a new slot: {upgrade.name}."
            tell(
                table,
                text,
                "B22" if town.occupier else "B13",
                towns=[town],
                working=working,
                dice=[roll],
                news=notable(),
            )
