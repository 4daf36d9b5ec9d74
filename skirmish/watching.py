"""The replay of a whole battle, as one reel."""

from django.http import HttpRequest, HttpResponse

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from skirmish import board
from skirmish.models import BattleTurn
from skirmish.record import whole_reel
from skirmish.rules import RULES


@campaign_page(RULES.key)
def watch(request: HttpRequest, visit: Visit) -> HttpResponse:
    turns = list(BattleTurn.objects.filter(campaign=visit.campaign).defer("reel"))
    reel = whole_reel(visit, turns) if turns else None
    last = turns[-1] if turns else None
    table = board.board(visit, visit.view.scene(), last, reel, board.descriptions(visit.view))
    return show(request, visit, "skirmish/watch.html", board=table, numbers=[turn.number for turn in turns])
