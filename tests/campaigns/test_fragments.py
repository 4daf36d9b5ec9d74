"""What is drawn once and shared must be what each reader would have been drawn alone."""

import pytest
from django.template import Context, Template, TemplateSyntaxError

from campaigns import games
from campaigns.markup.fragments import DrawnCache, drawn
from campaigns.models import Seat
from tabletop.drawing.svg import Svg
from tests.harness.party import Party
from tests.harness.secrecy import comparable

ENOUGH_MOVES = {"regalia-raid": 8}


def draw(template, visit, **values):
    return template.render(Context({"visit": visit, "view": visit.view, "campaign": visit.campaign, **values}))


def test_a_fragment_knows_nothing_of_its_reader_but_what_it_is_given(db):
    visit = Party("wager").visit("p1")
    inside = "{{ secret }}|{{ view.me }}|{{ visit.seat }}|{{ visit.asks }}|{{ campaign.secret }}|{{ given }}"
    alone = Template("{% fragment given=1 %}" + inside + "{% endfragment %}")
    public = Template("{% fragment public given=1 %}" + inside + "{% endfragment %}")
    assert draw(alone, visit, secret="mine") == "|||||1"
    assert draw(public, visit, secret="mine") == "|public||||1"


def test_a_fragment_follows_its_values_the_public_view_and_the_seats_names(db):
    def a_year_passes(game):
        game.table.state.world.year += 1

    party = Party("civilized", 2)
    template = Template("{% fragment public x=x %}{{ x }} {{ view.world.year }} {% who 'p1' %}{% endfragment %}")
    assert draw(template, party.visit("p1"), x=Svg("<g/>")).startswith("<g/> 1 ")
    assert draw(template, party.visit("p2"), x="<g/>").startswith("&lt;g/&gt; 1 ")
    party.edit(a_year_passes)
    assert draw(template, party.visit("p2"), x="<g/>").startswith("&lt;g/&gt; 2 ")
    Seat.objects.filter(campaign=party.id, key="p1").update(name="Anna")
    assert draw(template, party.visit("p2"), x="<g/>").endswith("Anna</span>")


def test_a_fragment_is_drawn_once_for_all_readers(db):
    party, drawings = Party("wager"), []
    template = Template("{% fragment public %}{{ view.me }}{% endfragment %}")
    inside = template.nodelist[0].nodelist
    inside.render = lambda context: drawings.append(context["view"].me) or "drawn"
    assert [draw(template, party.visit(seat)) for seat in party.people] == ["drawn"] * 4
    assert drawings == ["public"]


def test_a_value_without_a_name_is_refused():
    with pytest.raises(TemplateSyntaxError, match="name=value, not view"):
        Template("{% fragment view %}{% endfragment %}")


def test_the_cache_keeps_to_its_size_by_dropping_what_was_used_longest_ago():
    cache = DrawnCache(most_bytes=40_000)
    for number in range(50):
        cache.get(number, lambda: "x" * 10_000)
        cache.get("in use", lambda number=number: f"drawn at {number}")
        assert cache.size <= 40_000
    assert cache.get("in use", str) == "drawn at 0"
    assert cache.get(0, lambda: "again") == "again"


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_a_page_is_the_same_whoever_was_drawn_for_before_in_this_campaign_or_its_twin(db, game, monkeypatch):
    """The twin has other dice, and so other secrets. Those who know most are drawn for first."""
    party = Party(game.key, 2)
    twin = Party(game.key, 2, like=party, secret="7a" * 32)
    party.add_spectator()

    def page(campaign, seat):
        return comparable(campaign, campaign.browser(seat).get(campaign.url, headers={"Regnal-Live": "hidden"}).text)

    for campaign in (twin, party):
        for seat in ("gm", "p1"):
            page(campaign, seat)
        campaign.play_on(until=lambda campaign=campaign: campaign.campaign.seq > ENOUGH_MOVES.get(game.key, 5))
        for seat in ("gm", "p1"):
            page(campaign, seat)
    shared = {seat: page(party, seat) for seat in ("p1", "p2", "public")}
    monkeypatch.setattr(drawn, "get", DrawnCache(most_bytes=0).get)
    assert {seat: page(party, seat) for seat in shared} == shared
