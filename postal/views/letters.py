from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from postal.models import Letter

LETTERS_A_PAGE = 10


@campaign_page(in_lobby=True)
def letters(request: HttpRequest, visit: Visit) -> HttpResponse:
    theirs = Letter.objects.filter(campaign=visit.campaign, person=visit.person).defer("picture").order_by("-pk")
    page = Paginator(theirs, LETTERS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, visit, "postal/letters.html", letters=page, open_prompts=[ask.prompt for ask in visit.asks])
