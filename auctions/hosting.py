from auctions.bill import advancement_bill, bid_bill, extras_bill
from auctions.charts import spending_chart
from auctions.links import named_things
from auctions.record import record
from auctions.rules import RULES
from auctions.sheet_seats import reseat, seat_notes
from campaigns.games import HostedGame, Tab, Tool, register

register(
    HostedGame(
        RULES,
        app="auctions",
        tagline="The heirs of Amber bid in secret for their talents, offices and treasures, then fight for the throne.",
        credit="Franklin W. Cain",
        accent="amber",
        record=record,
        previews={"bid": bid_bill, "buy": extras_bill, "advance": advancement_bill},
        steady_board=lambda view: bool(view.category) and not view.sheets,
        names=named_things,
        ending_chart=spending_chart,
        tabs=[
            Tab("Lots", "auctions:lots", lambda visit: True),
            Tab("Results", "auctions:results"),
            Tab("Sheets", "auctions:sheets"),
        ],
        tools=[Tool("Resolve a sheet of bids", "auctions:bid-sheet")],
        reseat=reseat,
        seat_notes=seat_notes,
    )
)
