"""The bid form, as each round offers it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from auctions.rules.catalogue import CATEGORIES, Catalogue, Lot, slug
from auctions.rules.limits import limits_field, merged_limits
from auctions.rules.ranking import least_bid, may_raise
from auctions.rules.state import Character
from auctions.rules.view import View
from tabletop.errors import Fault
from tabletop.fields import Allocation, Field, Flag, Number, Option, Share, Subset
from tabletop.offers import Move, Offer
from tabletop.wording import always_signed


def share_of(lot: Lot, character: Character) -> Share:
    share = Share(lot.key, lot.name, least=least_bid(lot, character), held=character.held(lot.key))
    if lot.prize:
        return replace(share, note=f"modifier {always_signed(character.modifiers.get(lot.key, 0))}", rule="T6")
    if lot.category == "attribute":
        return share
    if lot.advanced is None:
        return replace(share, most=lot.basic, required=lot.compulsory, rule="T2")
    note = "the advanced form" if share.held else "the basic form, or the advanced"
    return replace(share, exactly=() if share.held else (lot.basic,), required=lot.compulsory, note=note, rule="T2")


def raisable(lots: Sequence[Lot], character: Character) -> list[Share]:
    return [share_of(lot, character) for lot in lots if may_raise(lot, character)]


def can_raise(lots: Sequence[Lot], character: Character) -> bool:
    return any((share.cheapest() or 0) - share.held <= character.free for share in raisable(lots, character))


def bid_offer(view: View, shares: Sequence[Share], label: str) -> Offer:
    own = view.own
    compulsory = {share.key: share.cheapest() for share in shares if share.required and not share.held}
    fields: list[Field] = [Allocation("bids", "Bids", shares, own.free, help=TOTALS, rule="TH2", initial=compulsory)]
    if view.stage == "initial":
        ahead = [lot for lot in view.live("attribute", "power") if lot.contested]
    else:
        to_come = [category for category in CATEGORIES if category not in view.closed]
        ahead = [lot for lot in view.live(*to_come) if may_raise(lot, own)]
    if ahead:
        fields.append(limits_field(ahead, own, own.points))
    fields += [
        Number(
            "reserve",
            "Points to keep back",
            0,
            own.points,
            optional=True,
            help=RESERVE,
            rule="TH4",
            initial=own.reserve or None,
            emptied=0 if own.reserve else None,
        ),
        Flag("settled", LEAVE_IT, help=SETTLED, rule="TH4", opposite="resume" if own.settled else ""),
    ]
    if own.settled:
        fields.append(Flag("resume", "Wait for me again", rule="TH4"))
    positions = [lot for lot in ahead if lot.category == "position"]
    if len(positions) > 1:
        fields.append(keep_field(positions, own))
    if any(lot.picks for lot in ahead):
        fields.append(picks_field(ahead, own))
    return Offer("bid", label, fields, rule="TH2")


HIGHEST_BID = "highest_bid"
TOTALS = "Each is your new total."
RESERVE = "Your limits won't spend these. It stands until you change it."
LEAVE_IT = "Leave the raises to my limits"
SETTLED = "No round of raises will wait for you again."
KEEP = "If you win several, the best first. Otherwise you keep the one that you bid most on."


def keep_field(positions: Sequence[Lot], character: Character) -> Subset:
    options = [Option(lot.key, lot.name) for lot in positions]
    field = Subset("keep", "Position to keep", options, ordered=True, help=KEEP, rule="T14", initial=character.keeps)
    if not character.keeps:
        return field
    return replace(field, options=[*options, Option(HIGHEST_BID, "Whichever I bid most on")], emptied=[HIGHEST_BID])


def any_pick(lot: Lot) -> str:
    """The choice that withdraws the earlier picks on a lot. No slug has an underscore, so it is no pick's key."""
    return f"any_{lot.key}"


def picks_field(lots: Sequence[Lot], character: Character) -> Subset:
    options = {slug(pick): Option(slug(pick), pick, lot.name) for lot in lots for pick in lot.picks}
    ranked = [lot for lot in lots if any(slug(pick) in character.picks for pick in lot.picks)]
    withdrawals = [Option(any_pick(lot), f"Whichever {lot.name} is left") for lot in ranked]
    return Subset(
        "picks",
        "Picks",
        [*options.values(), *withdrawals],
        ordered=True,
        help="What you would pick if you won, the best first.",
        rule="T11",
        initial=character.picks,
        emptied=[option.key for option in withdrawals] or None,
    )


def merged_picks(standing: Sequence[str], given: Sequence[str], catalogue: Catalogue) -> list[str]:
    """The picks just given come first. Earlier ones stay behind them, unless they are withdrawn."""
    cleared = [lot for lot in catalogue.lots if any_pick(lot) in given]
    withdrawn = {slug(pick) for lot in cleared for pick in lot.picks}
    chosen = [key for key in given if key not in map(any_pick, cleared)]
    return list(dict.fromkeys([*chosen, *(key for key in standing if key not in withdrawn)]))


def power_faults(powers: Sequence[Lot], bought: Mapping[str, int], field: str) -> Iterator[Fault]:
    names = {lot.key: lot.name for lot in powers}
    for lot in powers:
        if lot.key in bought and lot.needs and lot.needs not in bought:
            yield Fault(f"{lot.name} needs {names[lot.needs]} too.", "TH1", (field, lot.key))


def take_order(character: Character, move: Move, round: int, catalogue: Catalogue) -> None:
    """Whatever an order leaves out stays as it was."""
    args = move.args
    for lot, amount in args.get("bids", {}).items():
        character.commit(lot, amount, round)
    character.limits = merged_limits(character.limits, args.get("limits", []))
    if args.get("reserve") is not None:
        character.reserve = args["reserve"]
    character.settled = (character.settled or args.get("settled", False)) and not args.get("resume")
    if keep := args.get("keep"):
        character.keeps = list(takewhile(lambda key: key != HIGHEST_BID, keep))
    character.picks = merged_picks(character.picks, args.get("picks", []), catalogue)
