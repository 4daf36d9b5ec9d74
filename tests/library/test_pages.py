from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.lobby import Refused
from campaigns.markup.writing import as_html
from campaigns.models import Member, Seat
from library import editing, merging, reading, sections
from library.models import Page
from tests.harness.party import Party, new_person
from tests.harness.secrecy import assert_same_sight, everything_seen
from tests.library.shelf import change, titles, write
from tests.pictures.files import uploaded
from tests.talk.chat import say

PLOT = "Known\n\n:::gm\nplotted\n:::\n\nAlso known"


@pytest.fixture
def party(db):
    party = Party("wager")
    party.add_spectator()
    return party


def readers(party, page):
    return {who for who in party.people if reading.find(party.visit(who), page.slug)}


@pytest.mark.parametrize("blind", [False, True])
def test_a_page_is_read_by_its_owner_and_its_audience_alone(db, blind):
    party = Party("wager", blind=blind)
    party.add_spectator()
    Seat.objects.filter(campaign=party.id, key__in=["p1", "p3"]).update(side="red p2")
    for writer, audience, expected in [
        ("gm", "", "gm"),
        ("gm", "p1 p2", "gm p1 p2"),
        ("gm", "side:red p2", "gm p1 p3"),
        ("gm", "*", "gm p1 p2 p3 public"),
        ("p1", "", "p1"),
        ("p1", "gm", "gm p1"),
        ("p1", "p2", "p1 p2"),
        ("p1", "side:red p2", "p1 p3"),
    ]:
        assert readers(party, write(party, writer, f"{writer} {audience}", audience=audience)) == set(expected.split())


def test_a_gm_who_plays_has_their_own_pages_and_no_other_secrets(db):
    party = Party("wager", gm_plays=True)
    party.people["co"] = new_person("Coe")
    Member.objects.create(campaign=party.campaign, person=party.people["co"], co_gm=True)
    write(party, "gm", "Own", PLOT)
    write(party, "co", "Plot")
    write(party, "p2", "Diary", audience="gm")
    write(party, "co", "Setting", PLOT, "*")
    write(party, "p2", "Boast", PLOT, "*")
    visit = party.visit("gm")
    assert {page.title: "plotted" in reading.text_for(visit, page) for page in reading.pages(visit)} == {
        "Own": True,
        "Setting": False,
        "Boast": False,
    }


def test_viewing_as_a_seat_shows_only_what_both_may_read(party):
    write(party, "p1", "Diary")
    write(party, "gm", "Plot")
    handout = write(party, "gm", "Handout", PLOT, "p1")
    Member.objects.filter(person=party.gm).update(viewing_as="p1")
    borrowed = party.visit("gm").as_chosen()
    assert reading.listed(borrowed) == [handout]
    assert reading.text_for(borrowed, handout) == "Known\n\nAlso known"


@pytest.mark.parametrize(
    "secret",
    [":::gm\nX\n:::", "::: GM\nX", ":::gm X :::", "```\n:::gm\n```\nX\n:::", ":::GM-only\nX\n:::secret\nX\n::::"],
)
def test_a_gm_section_is_cut_out_however_it_is_typed(secret):
    shown = sections.without_gm_sections(f"Known\n{secret}")
    assert shown.startswith("Known")
    assert "X" not in shown


@pytest.mark.parametrize("slip", [":::gn\nX\n:::", "::gm\nX", ":::\nX\n:::", ":::gm\na\n:::\nX\n:::"])
def test_a_mistyped_gm_section_is_refused(slip):
    with pytest.raises(Refused, match="outside any GM-only section"):
        sections.refuse_mistyped(slip)


def test_a_new_reader_gets_no_version_from_before_the_page_was_revealed(party):
    page = write(party, "gm", "Brand", "The traitor")
    change(party, "gm", page, text="A kind uncle")
    editing.reveal(party.visit("gm"), page.slug, "*")
    change(party, "gm", page, text="A kind old uncle")
    page.refresh_from_db()
    assert [each.text for each in reading.versions_for(party.visit("p1"), page)] == ["A kind uncle", "A kind old uncle"]
    assert len(reading.versions_for(party.visit("gm"), page)) == 4
    client = party.browser("p1")
    assert b"traitor" not in client.get(f"{page.get_absolute_url()}versions/1/").content
    assert client.get(f"{page.get_absolute_url()}versions/3/").status_code == 404


def test_twins_that_differ_in_hidden_pages_sections_and_links_look_the_same(db, time_machine):
    time_machine.move_to("2027-01-04 10:00Z", tick=False)
    one = Party("wager")
    twin = Party("wager", like=one)
    write(one, "gm", "Kolvir", "A mountain")
    write(one, "p2", "Diary", audience="gm p3")
    for party in (one, twin):
        page = write(party, "gm", "Amber", "Under [[Kolvir]]\n\nSee [[Diary|a diary]]", "*")
        say(party, "p2", "To [[Kolvir]], from [[Amber]]")
    page = Page.objects.get(campaign=one.id, slug=page.slug)
    change(one, "gm", page, text="Under [[Kolvir]]\n:::gm\nplotted\n:::\nSee [[Diary|a diary]]")
    editing.reveal(one.visit("gm"), Page.objects.get(title="Kolvir").slug, "p3")
    seen = [everything_seen(party, "p1") for party in (one, twin)]
    assert any(url.endswith(f"{page.slug}/versions/1/") for url in seen[0])
    assert_same_sight(*seen, "p1")
    assert "<a" not in as_html("[[Kolvir]]", one.visit("p1"))
    assert "<a" in as_html("[[kolvir]]", one.visit("p3"))


def test_two_edits_at_once_are_both_kept(party):
    page = write(party, "gm", "Gazette", "One\n\nTwo\n\nThree", "*", readers_edit=True)
    assert not change(party, "p1", page, base=1, text="One!\n\nTwo\n\nThree")
    assert change(party, "p2", page, base=1, text="One\n\nTwo\n\nThree\n\nFour")
    assert Page.objects.get().text == "One!\n\nTwo\n\nThree\n\nFour"


def test_a_clash_shows_both_texts_and_a_second_save_goes_through(party):
    page = write(party, "gm", "Gazette", "One", "*", readers_edit=True)
    change(party, "p1", page, text="<b>Theirs</b>")
    client, sent = party.browser("p2"), {"title": "Gazette", "kind": "other", "text": "Mine", "base": 1}
    answer = client.post(f"{page.get_absolute_url()}edit/", sent)
    assert answer.status_code == 409
    assert all(words in answer.text for words in ("Mine</textarea>", "&lt;b&gt;Theirs", 'name="base" value="2"'))
    for _ in range(2):
        assert client.post(f"{page.get_absolute_url()}edit/", sent | {"base": 2}).status_code == 302
    assert [each.text for each in page.versions.order_by("number")] == ["One", "<b>Theirs</b>", "Mine"]


def test_an_edit_is_stopped_if_the_page_was_revealed_or_saved_meanwhile(party):
    page, visit = write(party, "gm", "Plot", "One"), party.visit("gm")
    editing.reveal(visit, page.slug, "*")
    with pytest.raises(editing.Overtaken, match="Who can read"):
        change(party, "gm", page, base=1, text="One, and a secret")
    with pytest.raises(editing.Overtaken, match="same moment"):
        editing.edit(visit, page, replace(editing.wording_of(visit, page), text="Two"), 2)


@given(*[st.lists(st.sampled_from(["a", "b", "c", ""]), max_size=6)] * 3, st.integers(0, 6), st.integers(0, 6))
def test_a_merge_keeps_what_each_added(base, mine, theirs, my_place, their_place):
    mine.insert(my_place, "mine")
    theirs.insert(their_place, "theirs")
    try:
        lines = merging.merged(*map("\n".join, (base, mine, theirs))).split("\n")
    except merging.Clash:
        return
    assert lines.count("mine") == lines.count("theirs") == 1


def test_a_merge_never_moves_the_ends_of_a_gm_section():
    with pytest.raises(merging.Clash):
        merging.merged(":::gm\na\nb\nc\nd", ":::gm\na\nb\nc\nsecret\nd", "a\nb\nc\nd")


def test_a_page_that_readers_edit_has_no_gm_sections(party):
    with pytest.raises(Refused, match="can’t have GM-only"):
        editing.reveal(party.visit("gm"), write(party, "gm", "Plot", PLOT).slug, "*", readers_edit=True)
    with pytest.raises(Refused, match="can’t have GM-only"):
        write(party, "gm", "Gazette", PLOT, "*", readers_edit=True)


def test_only_a_title_that_the_writer_can_see_is_taken(party):
    write(party, "gm", "Kolvir")
    write(party, "p1", "Kolvir")
    with pytest.raises(Refused, match="already a page"):
        write(party, "p1", "KOLVIR")
    assert titles(party, "p1") == ["Kolvir"]


def test_a_picture_is_seen_by_those_who_read_the_part_that_shows_it(party):
    picture = uploaded(party, "gm")
    page = write(party, "gm", "Map", f":::gm\n{picture.markdown}", "p1")

    def sees(who):
        return party.browser(who).get(picture.get_absolute_url()).status_code == 200

    assert not sees("p1")
    with pytest.raises(Refused, match="no picture"):
        write(party, "p1", "Stolen", portrait=picture.key)
    change(party, "gm", page, portrait=picture.key)
    assert (sees("p1"), sees("p2")) == (True, False)
    editing.delete(party.visit("gm"), page.slug)
    assert not sees("p1")


def test_a_gm_cant_put_a_secret_in_a_players_page_where_its_writer_would_read_it(party):
    page = write(party, "p1", "My past", PLOT, "gm")
    for text in (f"{PLOT}\n:::gm\nShe is adopted\n:::", PLOT.replace("plotted", "plotted, and is adopted")):
        with pytest.raises(Refused, match="reads its GM-only sections too"):
            change(party, "gm", page, text=text)
    assert "the GM alone" not in party.browser("gm").get(f"{page.get_absolute_url()}edit/").text
    change(party, "gm", page, text=PLOT.replace("Also", "Well"))
    assert Page.objects.get().text == PLOT.replace("Also", "Well")
