from dataclasses import replace

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from auctions import bid_form, board
from auctions.rules import extras, wording
from auctions.rules.catalogue import CATEGORIES, Lot
from auctions.rules.judging import contest_options
from auctions.rules.picture import ladder_picture
from auctions.rules.sheets import Sheet, Trait, on_paper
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
register.filter(on_paper)
register.filter(extras.to_spend)


@register.filter
def heading(category: str) -> str:
    return wording.HEADINGS[category]


@register.filter
def live(view: View, categories: str) -> list[Lot]:
    """The lots in the auction, of the categories named, or of all if none is."""
    return [lot for category in categories.split() or CATEGORIES for lot in view.live(category)]


@register.filter
def with_npcs(view: View) -> list[str]:
    return [holding.name for holding in view.holdings if holding.seat is None]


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
    """A row for each living character, numbered by seat, so that a draft still fits after someone is removed."""
    given = {row["to"]: row for row in control.value or ()}
    seats = [(number, seat) for number, seat in enumerate(view.names) if seat in view.living]
    return [(seat, replace(control, at=(*control.at, number), value=given.get(seat, {}))) for number, seat in seats]
