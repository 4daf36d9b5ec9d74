import re

import pytest

from campaigns.models import Campaign
from tests.harness.party import browser_of, new_person

pytestmark = pytest.mark.django_db
TRY = "/games/regalia-raid/against-bots/"


def test_the_tutorial_is_the_first_choice_and_the_full_battle_the_second(client):
    gwen = new_person("Gwen")
    browser = browser_of(gwen)
    page = browser.post(TRY, follow=True).content.decode()
    assert "The Toll Bell against bots" in page
    assert "Fowlers" in page

    (full,) = re.findall(r'name="practice" value="([^"]*)">The full battle', browser.get("/games/").content.decode())
    client.post(TRY, {"practice": full})
    client.force_login(gwen)
    page = client.get(TRY, follow=True).content.decode()
    assert "Caravan guards" in page, "the choice outlasts signing in"

    old = Campaign.objects.get(name=full)
    page = browser.post(f"{old.get_absolute_url()}remove/", {"afresh": ""}, follow=True).content.decode()
    assert "Caravan guards" in page
    assert Campaign.objects.count() == 2
