from accounts.models import Person
from campaigns import games, lobby
from campaigns.change import locked
from campaigns.models import Campaign, Member
from club import agreeing, listing
from tabletop.setup import Setup
from tests.harness.party import Party, browser_of, new_person

JSON = "application/json"


def new_lobby(gm=None, name="Friday", ruleset="wager", **clock):
    setup = Setup.new(games.hosted(ruleset).rules)
    return lobby.create_campaign(gm or new_person("Gwen"), setup, name, **{"grace_minutes": 0, **clock})


def listed(campaign=None, **chosen):
    campaign = campaign or new_lobby()
    listing.put(campaign.pk, campaign.gm, **{"pitch": "Come and play.", **chosen})
    return campaign


def sit(person, campaign, **more):
    return browser_of(person).post(f"/open-games/{campaign.pk}/", {"do": "sit", **more}, follow=True)


def sitters(campaign):
    return [seat.person and seat.person.name for seat in campaign.seats.all()]


def fresh(person):
    return Person.objects.get(pk=person.pk)


def rated_party(people=None, agreed=None, bots=0, is_listed=True):
    """A `Party` that went through a lobby in which a rated game was proposed."""
    people = people or [new_person(name) for name in ("Ann", "Bob", "Cleo")]
    campaign = listed() if is_listed else new_lobby()
    with locked(campaign.pk) as draft:
        for person in people:
            Member.objects.create(campaign=campaign, person=person)
            lobby.add_seat(draft, person.name, person)
        for _ in range(bots):
            lobby.add_bot(draft)
    agreeing.choose(campaign.pk, campaign.gm, "propose")
    for person in people if agreed is None else people[:agreed]:
        agreeing.choose(campaign.pk, person, "agree")
    with locked(campaign.pk) as draft:
        lobby.start(draft, campaign.gm)
    return party_of(campaign)


def party_of(campaign):
    party, campaign = Party.__new__(Party), Campaign.objects.get(pk=campaign.pk)
    party.id, party.gm, party.url = campaign.pk, campaign.gm, campaign.get_absolute_url()
    party.people = {seat.key: seat.person for seat in campaign.seats.all() if seat.person} | {"gm": campaign.gm}
    party.api_url = f"/api/v1/campaigns/{campaign.pk}"
    return party


def finish(party, *winners):
    party.edit(lambda game: game.table.finish(list(winners), "It is over.", rule="W3"))
