from datetime import datetime, tzinfo
from functools import lru_cache

from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tabletop.wording import counted

SPANS = (("day", 2 * 86400, 86400), ("hour", 5400, 3600), ("minute", 60, 60))


def from_now(moment: datetime, now: datetime | None = None) -> str:
    seconds = (moment - (now or timezone.now())).total_seconds()
    for unit, least, length in SPANS:
        if abs(seconds) >= least:
            span = counted(round(abs(seconds) / length), unit)
            return f"in {span}" if seconds > 0 else f"{span} ago"
    return "just now"


def time_in(zone: tzinfo, moment: datetime) -> SafeString:
    """A time in a zone, with how far off it is."""
    now = timezone.now()
    return _time(int(moment.timestamp()), zone, now.year, from_now(moment, now))


@lru_cache(maxsize=256)
def _time(timestamp: int, zone: tzinfo, this_year: int, far_off: str) -> SafeString:
    local = datetime.fromtimestamp(timestamp, zone)
    shown = dateformat.format(local, "D j M, H:i" if local.year == this_year else "D j M Y, H:i")
    page = '<time datetime="{}" title="{}">{} <span class="from-now">({})</span></time>'
    return format_html(page, local.isoformat(), zone, shown, far_off)
