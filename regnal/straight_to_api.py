"""The API knows its callers by their tokens, so it skips the middleware for cookies, sessions and forms."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

View = Callable[[HttpRequest], HttpResponse]


def straight_to_api(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return get_response(request)
        try:
            route = request.resolver_match = resolve(request.path_info)
        except Resolver404:
            return get_response(request)
        response: HttpResponse = route.func(request, *route.args, **route.kwargs)
        return response

    return middleware
