from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from manual.pages import DOCS, INDEX, page_called, page_names


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/page.html", {"page": page_called(INDEX), "is_index": True})


def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in page_names():
        raise Http404
    return render(request, "manual/page.html", {"page": page_called(name)})


def picture(request: HttpRequest, name: str) -> FileResponse:
    for path in DOCS.glob("pictures/*.png"):
        if path.stem == name:
            return FileResponse(path.open("rb"))
    raise Http404
