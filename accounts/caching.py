from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


@async_only_middleware
def never_stored(get_response: Handler) -> Handler:
    """No cache keeps an answer, unless its view has said that one may."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        response = await get_response(request)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    return middleware
