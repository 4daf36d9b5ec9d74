from library import editing
from tests.harness.party import Party
from tests.library.shelf import change, write

TEXT = "## The letter\n**Come** to [[Kolvir]] or [[Arden]].\n:::gm\nplotted\n:::"


def test_revealing_a_page_mails_it_to_its_new_readers_alone(office):
    party = Party("wager")
    kolvir = write(party, "gm", "Kolvir", audience="p1")
    write(party, "gm", "Arden")
    page = write(party, "gm", "A summons", TEXT, "p2")
    office.collect()
    assert editing.reveal(party.visit("gm"), page.slug, "p1 p2") == 1
    ((seat, letter),) = office.letters(party).items()
    assert seat == "p1"
    assert "| The letter\n|\n| Come to Kolvir" in letter.text
    assert "<strong>Come</strong>" in letter.html
    assert f'{kolvir.get_absolute_url()}">Kolvir</a> or Arden.' in letter.html
    assert "plotted" not in letter.text + letter.html
    change(party, "gm", page, text="Stay away", announce=True)
    party.browser("p2").get(page.get_absolute_url())
    assert {seat: "Stay away" in letter.text for seat, letter in office.letters(party).items()} == {"p1": True}


def test_a_page_that_is_hidden_again_before_its_letter_goes_is_not_mailed(office):
    party = Party("wager")
    office.collect()
    editing.reveal(party.visit("gm"), write(party, "gm", "Oops", audience="*").slug, "")
    assert office.collect() == []
