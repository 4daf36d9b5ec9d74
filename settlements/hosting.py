from campaigns.games import HostedGame, Tab, register
from settlements.overview import names, score_chart
from settlements.previews.building import preview_building
from settlements.previews.court import preview_dynasty, preview_festivals, preview_results
from settlements.previews.marching import preview_marches
from settlements.record import record
from settlements.rules import RULES
from tabletop.table_battles import not_asked_of

register(
    HostedGame(
        RULES,
        app="settlements",
        tagline="Raise a dynasty, grow its towns, and hold them through the generations.",
        credit="the “Blood Royale Revisited” forum rules",
        accent="crimson",
        steady_board=True,
        record=record,
        play_context=lambda visit: {"battles": not_asked_of(visit.asks, visit.view.battles)},
        previews={
            "announce": preview_dynasty,
            "feast": preview_festivals,
            "march": preview_marches,
            "results": preview_results,
            "build": preview_building,
        },
        ending_chart=score_chart,
        names=names,
        tabs=[
            Tab("Settlements", "settlements:settlements"),
            Tab("Families", "settlements:families"),
            Tab("Replays", "settlements:replays", under="History"),
            Tab("Catalogue", "settlements:catalogue", under="Rules"),
        ],
    )
)
