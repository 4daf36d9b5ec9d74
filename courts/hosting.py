from campaigns.games import HostedGame, Tab, register
from courts.record import record
from courts.rules import RULES
from courts.screens import play_context, previews
from courts.screens.charts import power_chart
from courts.screens.names import names

register(
    HostedGame(
        RULES,
        app="courts",
        tagline="Scheme for offices, take bribes, fit out privateers, and put your own royal on the throne.",
        credit="Glenn Rahman",
        accent="plum",
        steady_board=True,
        record=record,
        play_context=play_context,
        previews={"council": previews.council, "plan": previews.plan},
        ending_chart=power_chart,
        names=names,
        tabs=[
            Tab("Houses", "courts:houses"),
            Tab("Fortunes", "courts:history", under="History"),
            Tab("Odds", "courts:tables", under="Rules"),
        ],
    )
)
