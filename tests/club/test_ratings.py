import pytest
from openskill.models import PlackettLuce

from campaigns import games
from campaigns.change import locked
from campaigns.draft import Actor
from club.models import Profile, RatedGame, Rating, Result
from history.rewind import rewind
from members import votes
from members.resigning import resign
from owner.people import suspend
from tests.archives.files import short_options
from tests.clock.scenes import manage, substitute, take_notices
from tests.club.scenes import JSON, finish, listed, rated_party
from tests.harness.party import Party, browser_of, new_person

pytestmark = pytest.mark.django_db


def points():
    return dict(Rating.objects.values_list("person__name", "points"))


def test_an_agreed_game_moves_ratings_as_openskill_does_and_the_ladder_shows_them():
    party = rated_party()
    people = [party.people[seat] for seat in ("p1", "p2", "p3")]
    finish(party, "p2")
    finish(rated_party(people[:2], is_listed=False), "p2")
    model = PlackettLuce()
    ann, bob, _ = model.rate([[model.rating()] for _ in people], ranks=[2, 1, 2])
    _, (bob,) = model.rate([ann, bob], ranks=[2, 1])
    stored = Rating.objects.get(person=people[1])
    assert (stored.mu, stored.sigma, stored.games, stored.rivals) == pytest.approx((bob.mu, bob.sigma, 2, 2))
    assert stored.points == 1000 + sum(Result.objects.filter(person=people[1]).values_list("change", flat=True))
    Profile.objects.filter(person=people[2]).update(hidden=True)
    reader = browser_of(new_person("Nina"))
    assert [each.person.name for _, each in reader.get("/ladders/wager/").context["rows"]] == ["Bob", "Ann"]
    profile = reader.get(f"/people/{people[1].pk}/").text
    assert (profile.count("Friday"), profile.count("An unlisted game")) == (1, 1)


@pytest.mark.parametrize(("how", "reason"), [({"agreed": 2}, "Cleo has not agreed"), ({"bots": 1}, "a bot has a seat")])
def test_it_is_not_rated_without_everyones_agreement_or_with_a_bot(how, reason):
    party = rated_party(**how)
    assert [name for name, subject in take_notices() if subject == "The game isn’t rated"] == ["Ann", "Bob", "Cleo"]
    finish(party, "p1")
    assert (points(), f"because {reason}" in party.browser("p1").get(party.url).text) == ({}, True)


def rule(party):
    ruling = {"reason": "A gift.", "changes": [{"verb": "grant", "args": {"to": "p1", "coins": 5}}]}
    assert party.api("gm").post(f"{party.api_url}/rulings", ruling, JSON).status_code == 200


@pytest.mark.parametrize(
    ("meddle", "reason"),
    [
        (rule, "made a ruling"),
        (lambda party: rewind(party.id, party.gm, 1, "Again."), "rewound the game"),
        (lambda party: manage(party, "seat-bot", seat="p2"), "gave away the seat"),
        (lambda party: substitute(party, "p2"), "gave away the seat"),
    ],
)
def test_a_gm_who_steps_in_calls_the_rating_off_in_the_open(meddle, reason):
    party = rated_party()
    party.play("p1", "stake")
    meddle(party)
    assert ("Cleo", "The game isn’t rated") in take_notices()
    finish(party, "p1")
    assert points() == {}
    assert reason in party.browser("p3").get(f"/people/{party.people['p1'].pk}/").text


def test_resigning_comes_last_and_a_substitute_is_not_rated():
    party = rated_party()
    resign(party.id, party.people["p1"], "web")
    substitute(party, "p1")
    finish(party, "p1")
    now = points()
    assert (sorted(now), now["Ann"] < now["Bob"] == now["Cleo"]) == (["Ann", "Bob", "Cleo"], True)
    results = {each.person.name: (each.won, each.left, each.change is None) for each in Result.objects.all()}
    assert (results["Ann"], results["Sue"]) == ((False, True, False), (True, False, True))


def test_a_rewind_from_the_end_takes_no_loss_back_and_counts_no_win_twice():
    party = rated_party()
    finish(party, "p1")
    first = points()
    rewind(party.id, party.gm, 1, "Again.")
    finish(party, "p2")
    assert (points(), Result.objects.get(won=True).person.name) == (first, "Ann")


def test_a_game_ended_by_vote_is_not_rated():
    party = rated_party()
    for seat in ("p1", "p2", "p3"):
        with locked(party.id) as draft:
            votes.cast(draft, Actor("web", party.people[seat]), "end", True, None)
    assert (points(), RatedGame.objects.get().reason) == ({}, "the players voted to end it")
    assert set(Result.objects.values_list("place", flat=True)) == {None}


def test_a_result_follows_the_games_own_standings():
    party = Party("throne-war", 4, options=short_options(games.hosted("throne-war")))
    listed(party.campaign)
    party.play_on()
    visit = party.visit("gm")
    standings = visit.hosted.rules.standings(visit.public_view)
    places = dict(Result.objects.values_list("person", "place"))
    assert places == {seat.person_id: standings.place_of(seat.key) for seat in visit.seats}


@pytest.mark.parametrize("owner_plays", [True, False])
def test_an_owner_wins_no_rating_by_suspending_a_rival(owner_plays):
    owner, bob = new_person("Olga", is_superuser=True), new_person("Bob")
    party = rated_party([owner if owner_plays else new_person("Ann"), bob, new_person("Cleo")])
    suspend(owner, bob, free_seats=True)
    finish(party, "p1")
    assert RatedGame.objects.get().state == ("void" if owner_plays else "counted")
    assert ("removed from the server" in Result.objects.get(won=True).remark) == owner_plays
