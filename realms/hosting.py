from campaigns.games import HostedGame, Tab, register
from realms.desk import play_context
from realms.overview import names, score_chart
from realms.previews import marching_preview, spring_preview
from realms.record import record
from realms.rules import RULES

register(
    HostedGame(
        RULES,
        app="realms",
        tagline="Rule an ancient country, alone or with friends: build, trade, bargain, and fight on your own table.",
        credit="Will Johnson",
        accent="teal",
        record=record,
        play_context=play_context,
        previews={"govern": spring_preview, "campaign": marching_preview},
        ending_chart=score_chart,
        names=names,
        steady_board=True,
        tabs=[
            Tab("Map", "realms:map"),
            Tab("Countries", "realms:countries"),
            Tab("Treaties", "realms:treaties"),
            Tab("Chronicle", "realms:chronicle", under="History"),
        ],
    )
)
