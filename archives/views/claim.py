from functools import partial

from django.http import HttpRequest, HttpResponse

from accounts.entry_limits import way_in
from archives import claims
from archives.models import Claim
from campaigns.views.join import dead_invitation, let_in


@way_in
def claim(request: HttpRequest, token: str) -> HttpResponse:
    found = Claim.find(token)
    if found is None or not claims.is_open(found):
        return dead_invitation(request)
    return let_in(request, found.campaign, partial(claims.take_up, found), "archives/claim.html", claim=found)
