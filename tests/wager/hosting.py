from campaigns.games import HostedGame, register
from tests.tabletop.wager import WAGER

register(HostedGame(WAGER, app="wager", tagline="Odd or even.", credit="nobody", accent="teal"))
