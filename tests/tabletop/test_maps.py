from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import hexes, names
from tabletop.mapmaking import countries, open_country
from tabletop.maps import HexMap
from tabletop.sites import fair_sites, scatter

quick = settings(max_examples=25, derandomize=True, deadline=None)
seeds = st.integers(0, 10**6)


def assert_fair_and_whole(world, seats):
    ground = world.map
    assert len(hexes.regions(ground.land)) == 1
    assert len(hexes.regions(ground.sea)) <= 1
    assert len(world.homes) == seats
    assert len({hex for home in world.homes for hex in home}) == seats * len(world.homes[0])
    for start, home in zip(world.starts, world.homes, strict=True):
        assert (home[0], ground.terrain[start]) == (start, "plains")
        assert len(hexes.regions(home)) == 1
        assert Counter(map(ground.terrain.get, home)) == Counter(map(ground.terrain.get, world.homes[0]))


def test_a_stored_map_is_a_letter_a_hex():
    ground = HexMap.model_validate_json('{"grid": "~~~/~pf/.hm"}')
    assert ground.terrain["C2"] == "forest"
    assert ("A3" in ground, "B3" in ground) == (False, True)
    assert list(ground.land) == ["B2", "B3", "C2", "C3"]
    assert list(ground.coast) == ["B2", "C2"]
    assert ground.neighbours("C3") == ("C2", "B3", "B2")
    assert HexMap.of(ground.terrain) == ground


def test_an_unknown_terrain_is_refused_by_hex():
    with pytest.raises(ValueError, match="“x” at B2"):
        HexMap(grid="pp/px")


def test_armies_keep_to_land():
    ground = HexMap(grid="p~p/p~p/ppp")
    assert ground.by_land("A1", "C1") == ["A2", "A3", "B3", "C3", "C2", "C1"]


@quick
@given(seeds, st.integers(1, 10), st.integers(3, 7), st.booleans())
def test_open_country_spaces_its_starts_evenly(seed, seats, spacing, sea):
    world = open_country(Random(seed), seats, spacing=spacing, sea=sea)
    assert_fair_and_whole(world, seats)
    assert bool(world.map.sea) == sea
    for start in world.starts if seats > 1 else ():
        assert min(hexes.distance(start, other) for other in world.starts if other != start) - spacing in (0, 1)
        assert all(hex in world.map.land for hex in hexes.within(start, 2))


@quick
@given(seeds, st.integers(1, 24))
def test_countries_share_all_the_land_and_each_has_a_coast(seed, seats):
    world = countries(Random(seed), seats)
    assert_fair_and_whole(world, seats)
    assert len(world.map.land) == 15 * seats
    assert all(len(world.map.coast & set(home)) >= 2 for home in world.homes)
    ports = fair_sites(Random(seed), world, coastal=True)
    assert all(port in world.map.coast and port in home[1:] for port, home in zip(ports, world.homes, strict=True))


@quick
@given(seeds, st.integers(2, 8))
def test_every_seat_is_as_near_its_town_and_resources_as_the_others(seed, seats):
    rng = Random(seed)
    world = open_country(rng, seats)
    towns = fair_sites(rng, world)
    assert len(set(map(hexes.distance, world.starts, towns))) == 1
    assert all(hexes.distance(a, b) >= 2 for a, b in combinations(world.starts + towns, 2))
    found = scatter(rng, world, ["iron", "grain", "grain"], taken=towns)
    assert not found.keys() & {*towns, *world.starts}
    shares = [
        sorted((found[hex], hexes.distance(home[0], hex)) for hex in home if hex in found) for home in world.homes
    ]
    assert len(shares[0]) == 3
    assert all(share == shares[0] for share in shares)


def test_terrain_follows_its_weights_and_lies_in_patches():
    ground = open_country(Random(1), 8, terrain={"plains": 2, "forest": 1}).map
    woods = [hex for hex in ground.land if ground.terrain[hex] == "forest"]
    assert len(woods) / len(ground.land) == pytest.approx(1 / 3, abs=0.03)
    beside = [ground.terrain[other] for hex in woods for other in ground.neighbours(hex) if other in ground.land]
    assert beside.count("forest") / len(beside) > 0.45


@pytest.mark.parametrize("make", [open_country, countries])
def test_the_seed_decides_the_map(make):
    assert make(Random(3), 4) == make(Random(3), 4) != make(Random(4), 4)
    with pytest.raises(ValueError, match="from 1 to 24 seats"):
        make(Random(3), 0)


def test_a_full_home_is_reported():
    with pytest.raises(ValueError, match="no room"):
        scatter(Random(1), countries(Random(1), 2), ["salt"] * 15)


@pytest.mark.parametrize("style", ["medieval", "ancient"])
def test_names_stay_unique_single_words_after_the_short_ones_run_out(style):
    rng, taken = Random(1), []
    for _ in range(300):
        taken.append(names.country(rng, [name.upper() for name in taken], style))
    taken.append(names.place(rng, taken, style))
    taken.append(names.house(rng, taken, style))
    taken.append(names.person(rng, "male", taken, style))
    taken.append(names.person(rng, "female", taken, style))
    assert len(set(taken)) == 304
    assert all(name.isascii() and name.isalpha() and name.istitle() for name in taken)
