import pytest

from postal.models import Letter
from rulings import petitions
from tests.harness.party import Party
from tests.harness.secrecy import assert_same_sight, everything_seen
from tests.rulings.bench import decree, grant, petition


def letters_to(party, seat):
    letters = Letter.objects.filter(campaign=party.id, person=party.people[seat], about="ruling")
    return [(each.title, [(block.text, block.items) for block in each.blocks]) for each in letters]


@pytest.mark.slow
def test_secret_petitions_and_rulings_look_the_same_to_everyone_else_whatever_they_hold(office):
    one = Party("wager", 3)
    other = Party("wager", 3, like=one)
    other.people["public"] = one.add_spectator()
    other.campaign.members.create(person=other.people["public"])
    petitions.withdraw(petition(one, "p2"), one.people["p2"])
    petition(one, "p2")
    decree(one, grant("p1", 5), reason="You may.", confided=[], petition=petition(one, "p1", "A loan?"))
    decree(other, reason="A word for Bob.", confided=["p2"])
    office.collect()
    for seat in ("p3", "public"):
        seen = [everything_seen(party, seat, most=12) for party in (one, other)]
        assert {"/campaigns/ID/rulings/", "/campaigns/ID/journal/"} <= set(seen[0])
        assert_same_sight(*seen, seat)
    assert letters_to(one, "p3") == letters_to(other, "p3") != []
    assert letters_to(one, "p1") != letters_to(other, "p1")
