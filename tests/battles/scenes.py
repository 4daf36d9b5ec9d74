from battles.models import Battle
from tests.battles.feud import Options
from tests.harness.party import Party


class Fight(Party):
    """A battle's own campaign. `people` are by its seats, with the GM."""

    def __init__(self, party, number=1):
        self.id = battle_of(party, number).child_id
        self.url, self.api_url = self.campaign.get_absolute_url(), f"/api/v1/campaigns/{self.id}"
        self.people = {seat.key: seat.person for seat in self.campaign.seats.all() if seat.person}
        self.people["gm"] = party.people["gm"]


def at_war(way="plans", at_once=1, years=2, **details):
    """Ann has marched on Bob, and with two battles at once on Cleo too."""
    party = Party("feud", options=Options(battles=way, at_once=at_once, years=years), **details)
    party.play("p1", "march")
    party.run_jobs()
    return party


def battle_of(party, number=1):
    return Battle.objects.get(campaign=party.id, number=number)


def listed(party, seat="p1"):
    return [(each["campaign"], each["settled"]) for each in party.api(seat).get(party.api_url).json()["battles"]]


def troops(party):
    return sum(party.game.table.state.troops.values())


def change_date(party, seat="gm", **posted):
    return party.browser(seat).post(f"{party.url}fixtures/date/", {"number": 1, **posted}, follow=True)
