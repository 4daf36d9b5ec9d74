from dataclasses import replace

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from auctions import bid_form, board, links
from auctions.rules import extras, wording
from auctions.rules.advancement import trait_at
from auctions.rules.catalogue import CATEGORIES, Lot
from auctions.rules.judging import contest_options
from auctions.rules.picture import ladder_picture
from auctions.rules.sheets import Sheet, Trait
from auctions.rules.view import View
from campaigns.moveforms import Control
from campaigns.templatetags import components
from tabletop.seats import numbered_seat

register = template.Library()
register.filter("ladder", ladder_picture)
register.filter(board.placings)
register.filter(board.bills)
register.filter(board.stages)
register.filter(bid_form.sections)
register.filter(bid_form.pickings)
register.filter(contest_options)
register.filter(extras.to_spend)
register.filter(links.cast_of)
register.filter(links.scene_link)


@register.filter
def heading(category: str) -> str:
    return wording.HEADINGS[category]


@register.filter
def live(view: View, categories: str) -> list[Lot]:
    """The lots in the auction, of the categories named, or of all if none is."""
    return [lot for category in categories.split() or CATEGORIES for lot in view.live(category)]


@register.filter
def with_npcs(view: View) -> list[str]:
    return [holding.name for holding in view.holdings if not (holding.seat or holding.npc)]


@register.filter
def any_grants(view: View) -> bool:
    return any(account.granted for account in view.accounts.values())


@register.filter
def trait(sheet: Sheet, key: str) -> Trait:
    return sheet.trait(key)


@register.simple_tag(takes_context=True)
def heir(context: Context, seat: str) -> SafeString:
    """Arms and name from the view alone, for the result of a sheet of bids has no campaign."""
    names = context["view"].names
    return components.who(context, numbered_seat(list(names).index(seat), names[seat]))


@register.filter
def buy_ups(view: View, control: Control) -> list[tuple[str, str]]:
    """The values and labels for one attribute's list of rungs."""
    lot = view.catalogue.lot(str(control.at[-1]))
    held, rungs = view.own.held(lot.key), extras.rungs_above(view, lot)
    return [(str(total), f"Rank {rank}.5, at {total}: costs {total - held}") for total, rank in rungs.items()]


@register.filter
def row_each(control: Control, view: View) -> list[tuple[str, Control]]:
    """A row for each seat, so that the form stays as it is when a character is removed."""
    given = {row["to"]: row for row in control.value or ()}
    seats = enumerate(view.names)
    return [(seat, replace(control, at=(*control.at, number), value=given.get(seat, {}))) for number, seat in seats]


@register.filter
def steps_up(view: View, control: Control) -> list[str]:
    """What each total that advancement could buy on a lot would give."""
    lot, share = view.catalogue.lot(str(control.at[-1])), control.share
    assert share is not None
    steps = [f"{total} gives {trait_at(view, lot, total).words}" for total in share.exactly]
    return steps if lot.category == "power" else [*steps, f"{share.least} or more tops the ladder"]


@register.filter
def contenders(view: View) -> dict[str, Sheet]:
    """The players' sheets, and those of the NPCs who are still in the story."""
    return {**view.sheets, **{key: sheet for key, sheet in view.npc_sheets.items() if key in view.npcs}}


@register.filter
def best_in(view: View, key: str) -> float | None:
    """The best standing among the players who are still in the war, unless they are all level."""
    standings = {view.sheets[seat].trait(key).standing for seat in view.living}
    return min(standings) if len(standings) > 1 else None


@register.filter
def ticked_seats(view: View) -> list[str]:
    return [seat for seat in view.living if seat in view.ticked]


@register.filter
def held_by(view: View, key: str) -> list[str]:
    return [holding.name for holding in view.holdings if key in (holding.seat, holding.npc)]
