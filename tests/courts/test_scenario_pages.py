from django.urls import reverse

from courts.models import Tenure
from courts.rules import RULES
from tabletop.scenario_files import shipped
from tests.harness.party import Party


def test_the_pages_and_the_record_of_a_gms_court_use_its_own_names(db):
    party = Party("fandonia", 5, scenario=shipped(RULES)["sinking-city"].scenario)
    client = party.browser("p1")
    office = reverse("courts:office", args=[party.campaign.pk, "finance"])
    assert "Master of the Mint" in client.get(office).text
    party.play_on(lambda: party.game.table.state.court.turn == 1)
    held = Tenure.objects.filter(office__key="finance").get()
    assert (held.office.name, held.name) == ("Master of the Mint", "Lazzaro Morosca")
    page = client.get(party.url).text
    assert "Hold the office of First Secretary" in page
    assert "Keeper of the Ring" in page
    assert "Minister of State" not in page
