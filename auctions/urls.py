from django.urls import include, path

from auctions.views import bid_sheet, lots, npcs, results, sheet_seats

campaign_patterns = [
    path("lots/", lots.lots, name="lots"),
    path("lots/<str:key>/", lots.lot, name="lot"),
    path("lots/<str:key>/edit/", lots.edit_lot, name="edit-lot"),
    path("lots/<str:key>/arrange/", lots.arrange_lot, name="arrange-lot"),
    path("new-lot/<slug:category>/", lots.edit_lot, name="new-lot"),
    path("extras/", lots.edit_extras, name="edit-extras"),
    path("give-bids/", sheet_seats.give_bids, name="give-bids"),
    path("auction-results/", results.results, name="results"),
    path("auction-results.csv", results.download, name="download"),
    path("character-sheets/", results.sheets, name="sheets"),
    path("new-npc/", npcs.npc, name="new-npc"),
    path("npcs/<str:key>/", npcs.npc, name="npc"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("games/throne-war/sheet/", bid_sheet.bid_sheet, name="bid-sheet"),
    path("games/throne-war/sheet/result/", bid_sheet.use_result, name="use-result"),
]
