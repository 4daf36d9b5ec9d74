"""The limits on the ways in."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from accounts.limits import Limit, client_address

Answer = TypeVar("Answer")

WRONG_PASSWORDS = "There have been too many wrong passwords."
GUESSES_AT_ONE_ACCOUNT = Limit("guesses-at-one", 5, 300, WRONG_PASSWORDS)
GUESSES_FROM_ONE_PLACE = Limit("guesses-from-one", 30, 60, WRONG_PASSWORDS)
GUESSES_FROM_ANYWHERE = Limit("guesses-from-all", 30, 300, WRONG_PASSWORDS)
# Shorter than a link's life, so whoever uses up another's letters has sent them links that still work.
LETTERS_TO_ONE_ADDRESS = Limit("letters-to", 5, 900, "That address has been sent several links. Use the latest.")
LETTERS_FROM_ONE_PLACE = Limit("letters-from", 20, 300, "Too many links have been asked for from your network.")
DEAD_LINKS = Limit("dead-links", 30, 60, "Too many links that don't work have been tried from your network.")
NEW_ACCOUNTS = Limit("new-accounts", 40, 300, "Too many forms like this one have come from your network.")


def try_password(request: HttpRequest, email: str, check: Callable[[], Answer]) -> Answer:
    """Counted before `check` runs, so that tries at the same moment can't outrun it, and given back if it passes."""
    place, email = client_address(request), email.lower()
    keys = {GUESSES_AT_ONE_ACCOUNT: f"{place} {email}", GUESSES_FROM_ONE_PLACE: place, GUESSES_FROM_ANYWHERE: email}
    spend_all(keys)
    if answer := check():
        for limit, key in keys.items():
            limit.refund(key)
    return answer


def count_letter(request: HttpRequest, email: str) -> None:
    """Whether or not the address has an account, so that the limit doesn't tell."""
    spend_all({LETTERS_FROM_ONE_PLACE: client_address(request), LETTERS_TO_ONE_ADDRESS: email.lower()})


@transaction.atomic
def spend_all(keys: dict[Limit, str]) -> None:
    """All or none: tries that one place is refused don't count against everyone else."""
    for limit, key in keys.items():
        limit.spend(key)


def way_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that is opened by a link with a token, or that makes an account."""

    @wraps(view)
    def limited(request: HttpRequest, **arguments: Any) -> HttpResponse:
        place = client_address(request)
        DEAD_LINKS.check(place)
        if "email" in request.POST:
            NEW_ACCOUNTS.spend(place)
        response = view(request, **arguments)
        if response.status_code in (404, 410):
            DEAD_LINKS.spend(place)
        return response

    # Someone who goes from such a page to a provider is brought back to it, to make their account.
    vars(limited)["is_a_way_in"] = True
    return limited
