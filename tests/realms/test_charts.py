import re
from types import SimpleNamespace

import pytest

from realms.overview import yearly_chart
from tests.harness.party import Party


@pytest.mark.parametrize(
    ("first_year", "labels"),
    [(None, ["1", "5", "Year"]), (-280, ["280", "276", "Year BC"]), (-2, ["2 BC", "AD 3", "Year"])],
)
def test_a_chart_gives_years_as_people_write_them(db, first_year, labels):
    party = Party("civilized", 1)
    party.edit(lambda game: setattr(game.table.state.world, "first_year", first_year))
    visit = party.visit("p1")
    country = SimpleNamespace(key=next(iter(visit.view.world.countries)))
    accounts = [SimpleNamespace(year=year, country=country, score=1000) for year in range(1, 6)]
    words = re.findall(r">([^<]+)</text>", yearly_chart(visit, accounts, "score", "Score"))
    assert set(labels) <= set(words)
    assert not [word for word in words if word.startswith(("-", "−"))]
