"""Rate limits that are counted in the database, and so hold across processes. docs/hosts/security.md lists them."""

import ipaddress
import math
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally


class Limited(Exception):
    """Its message is for the person. Pages and the API answer it with 429."""

    def __init__(self, rule: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(f"{rule} Try again in {_in_words(self.seconds)}.")


def _in_words(seconds: int) -> str:
    unit, size = ("second", 1) if seconds <= 90 else ("minute", 60) if seconds <= 90 * 60 else ("hour", 3600)
    count = math.ceil(seconds / size)
    return f"{count} {unit}{'s' * (count > 1)}"


@dataclass(frozen=True)
class Limit:
    """At most `most` uses of a key in the `seconds` after the first. A refused use doesn't lengthen the wait."""

    name: str
    most: int
    seconds: int
    rule: str

    def spend(self, key: object) -> None:
        now, tally = timezone.now(), self._tally(key)
        if not tally.filter(ends__gt=now).exists():
            Tally.objects.filter(ends__lte=now).delete()
            new = Tally(key=self._digest(key), ends=now + timedelta(seconds=self.seconds))
            Tally.objects.bulk_create([new], ignore_conflicts=True)
        if not tally.filter(uses__lt=self.most).update(uses=F("uses") + 1):
            self.check(key)

    def check(self, key: object) -> None:
        now = timezone.now()
        if spent := self._tally(key).filter(uses__gte=self.most, ends__gt=now).first():
            raise Limited(self.rule, (spent.ends - now).total_seconds())

    def refund(self, key: object) -> None:
        self._tally(key).filter(uses__gt=0).update(uses=F("uses") - 1)

    def _tally(self, key: object) -> QuerySet[Tally]:
        return Tally.objects.filter(pk=self._digest(key))

    def _digest(self, key: object) -> str:
        return salted_hmac(f"limit:{self.name}", ascii(str(key)), algorithm="sha256").hexdigest()


def limit_rows(rows: QuerySet[Any], made: str, most: int, span: timedelta, rule: str) -> None:
    """For what leaves a row anyway: at most `most` of them in any `span`. `made` names the column with their time."""
    since = timezone.now() - span
    for oldest in rows.filter(**{f"{made}__gt": since}).order_by(f"-{made}").values_list(made, flat=True)[most - 1 :]:
        raise Limited(rule, (oldest - since).total_seconds())


def client_address(request: HttpRequest) -> str:
    """Uvicorn has taken it from X-Forwarded-For if REGNAL_PROXIES sent that. One IPv6 customer has a whole /64."""
    given = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
