from settlements.rules.spoils import Spoils
from tests.battles.sitting import mail


def test_a_round_can_be_typed_as_the_manual_shows(game):
    home, rival, free, steward = game.home.key, game.rival.key, game.free.key, game.steward.key
    game.free.occupier = home
    assert mail(game, "p1", f"announce {home}: host coronation")[home]["host"] == "coronation"
    game.open_festivals("coronation")
    guests = f"{steward} at {rival}; {game.spouse.key} at {rival}"
    feast = mail(game, "p1", f"feast guests {guests}; grant {free} to {steward}")
    assert (len(feast["guests"]), feast["grant"]) == (2, [{"settlement": free, "to": steward}])
    game.open_campaign()
    stop = game.beside(game.home)
    march = mail(
        game, "p1", f"march {home}: route {stop} then {game.rival.name}, stance besiege, leader {steward}, guard 1"
    )
    assert march[home] == {"route": [stop, game.rival.hex], "stance": "besiege", "leader": steward, "guard": 1}
    game.rival.held_by = home
    game.begin("campaign", Spoils())
    assert mail(game, "p1", f"spoils {rival} occupy") == {rival: "occupy"}
    game.open_settlement(turns=10)
    build = mail(game, "p1", f"build {home}: barracks 4, wagons 2, rest masonry, reserve 1")[home]
    assert (build["spend"], build["rest"], build["reserve"]) == ({"barracks": 4, "wagons": 2}, "masonry", 1)
    mail(game, "p1", f"title {game.spouse.key}, as steward")
    assert game.spouse.title == "steward"


def test_adventurers_can_be_typed_as_the_manual_shows(game):
    seat = game.game.join("Cleo").key
    mail(game, seat, "adventurers party 25 male grove; 20 female grove, ties 2 spouse 1")
    chief, wife = game.realm.people_of(seat)
    assert (game.realm.age(chief), wife.sex, chief.spouse) == (25, "female", wife.key)
