"""Markdown in what the server shares between the games: orders, events and petitions."""

from django.template import Context, Template

from campaigns.markup.writing import as_words
from postal import composing
from postal.rulings import quoted
from rulings.models import Petition
from rulings.petitions import petition
from tabletop.commands import read_commands
from tabletop.fields import Text
from tabletop.offers import Offer
from tests.harness.party import Party
from tests.library.shelf import write
from tests.pictures.files import uploaded


def test_an_event_is_markdown_only_from_where_it_says(db):
    party = Party("wager")
    party.edit(lambda game: game.table.tell("Old: **plain**", rule=None))
    party.edit(lambda game: game.table.tell("*Ann* writes: ", prose="**New** ||twist||", rule=None))
    page = party.browser("p1").get(f"{party.url}journal/").text
    assert all(words in page for words in ("Old: **plain**", "*Ann* writes:", "<strong>New</strong>"))
    listed, written = composing.story(party.visit("p1"), 0)[-2:]
    assert listed.items[-2:] == ["Old: **plain**", "*Ann* writes:"]
    assert (written.kind, written.text) == ("prose", "**New** ||twist||")
    assert as_words(next(party.visit("p1").journal_backwards(1)).events[0]) == "*Ann* writes: New [Spoiler]"


def test_a_petition_is_markdown_unless_it_was_stored_as_plain_text(db):
    party = Party("wager")
    picture = uploaded(party, "p1")
    old = Petition.objects.create(campaign=party.campaign, slug="a", seat="p1", text="**old**")
    new = petition(party.id, party.people["p1"], f"**new** {picture.markdown}")
    page = party.browser("gm").get(f"{party.url}rulings/").text
    assert "**old**" in page
    assert "<strong>new</strong>" in page
    assert [quoted(party.visit("gm"), each)[1].kind for each in (old, new)] == ["words", "prose"]
    assert [party.browser(who).get(picture.get_absolute_url()).status_code for who in ("gm", "p2")] == [200, 404]


def test_one_readers_link_never_gets_into_a_shared_fragment(db):
    party = Party("wager")
    write(party, "gm", "Kolvir")
    template = Template('{% fragment %}{% prose "[[Kolvir]]" %}{% endfragment %}{% prose "[[Kolvir]]" %}')
    assert [template.render(Context({"visit": party.visit(who)})).count("<a ") for who in ("gm", "p1")] == [1, 0]


def test_a_mailed_list_or_table_is_not_taken_for_a_wrapped_paragraph():
    long = "word " * 13 + "ends"
    text = f"- {long}\n- {long}\n\n| {long} |\n| b |"
    offer = Offer("orders", "Orders", [Text("text", "Orders", prose=True, markdown=True)])
    (command,) = read_commands(f"orders:\n{text}\n\n{long}\nwrapped\nend", [offer]).commands
    assert command.move.args["text"] == f"{text}\n\n{long} wrapped"
