from campaigns.games import HostedGame, Practice, Tab, register
from skirmish import board, ending, previews
from skirmish.record import record
from skirmish.rules import RULES
from skirmish.rules.battlefield import BATTLEFIELD

register(
    HostedGame(
        RULES,
        app="skirmish",
        tagline="A miniatures skirmish on a measured table, from a ready-made scenario or one of your own.",
        credit="After King Botuve's Crown, by The Angle",
        accent="moss",
        steady_board=True,
        record=record,
        play_context=board.play_context,
        previews={"place": previews.place, "plan": previews.plan, "form_up": previews.form_up, "order": previews.order},
        ending_chart=ending.losses_chart,
        decide_at="raid-frame",
        tabs=[Tab("Report", "skirmish:report", under="History")],
        battlefield=BATTLEFIELD,
        replay_route="skirmish:watch",
        practices=[
            Practice("The Toll Bell", "Tutorial", {"scenario": "toll-bell"}),
            Practice(RULES.name, "The full battle"),
        ],
    )
)
