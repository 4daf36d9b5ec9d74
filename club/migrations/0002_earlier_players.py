"""Players who were replaced before the club kept a record still know their seats' secrets."""

import re
from typing import Any

from django.db import migrations
from django.db.models.functions import Substr

OWN_MOVE = re.compile(r'"actor":"([0-9a-f-]{36})","route":"(?:web|api|mail)","seat":"([^"]+)"')
REPLACED = "Your seat has been handed on"


def find_them(apps: Any, schema_editor: Any) -> None:
    """By their moves. One who never moved is known by the letter that told them, which doesn't name the seat."""
    people = {str(pk) for pk in apps.get_model("accounts", "Person").objects.values_list("pk", flat=True)}
    letters = apps.get_model("postal", "Letter").objects.filter(about="message", title=REPLACED)
    sitting = apps.get_model("club", "Sitting")
    for campaign in apps.get_model("campaigns", "Campaign").objects.exclude(status="lobby").only("pk"):
        seats = {str(person): "" for person in letters.filter(campaign=campaign).values_list("person", flat=True)}
        heads = campaign.entries.order_by("seq").values_list(Substr("body", 1, 300), flat=True)
        for head in heads.iterator():
            move = OWN_MOVE.search(head)
            if move and move[2] != "gm":
                seats[move[1]] = move[2]
        seated = {str(person) for person in campaign.seats.values_list("person", flat=True)}
        sitting.objects.bulk_create(
            sitting(campaign=campaign, person_id=person, seat=seat)
            for person, seat in seats.items()
            if person in people and person not in seated
        )


class Migration(migrations.Migration):
    dependencies = [("club", "0001_initial"), ("postal", "0001_initial")]

    operations = [migrations.RunPython(find_them, migrations.RunPython.noop)]
