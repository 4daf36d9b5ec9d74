from django.http import HttpResponse
from django.utils.http import content_disposition_header


def csv_download(filename: str, content: bytes) -> HttpResponse:
    """`content` comes from `tabletop.csv_out.csv_bytes`, so that no text in it can become a formula."""
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)
