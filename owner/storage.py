"""How much the server keeps. The figures are coarse, so an owner who plays can't tell from them who has done what."""

import shutil
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Count, Sum

from accounts.models import Person
from campaigns.models import Campaign, Status
from pictures.decoding import MEGABYTE
from pictures.models import Picture

WORTH_NAMING = 10 * MEGABYTE


def database_size() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return int(cursor.fetchone()[0])


def figures() -> dict[str, Any]:
    by_status = dict(Campaign.objects.filter(parent=None).values_list("status").annotate(Count("pk")).order_by())
    uploads = Picture.objects.values_list("uploader", "uploader__name").annotate(total=Sum("stored"))
    heaviest = uploads.filter(total__gte=WORTH_NAMING, uploader__isnull=False).order_by("-total")[:10]
    return {
        "database": max(1, round(database_size() / MEGABYTE)),
        "free": shutil.disk_usage(settings.REGNAL_DATA).free,
        "people": Person.objects.count(),
        "campaigns": [(status.label, by_status[status]) for status in Status if status in by_status],
        "uploaders": [(pk, name, total // MEGABYTE) for pk, name, total in heaviest],
    }
