from django.test import Client

from accounts.models import Person
from campaigns import jobs
from postal.replies import receive
from tests.clock.scenes import seat_of, story, substitute
from tests.postal.post_office import make_due
from tests.postal.test_whole_game import MO


def test_a_replaced_player_is_told_and_then_has_no_letters_replies_or_links(table, office):
    party, old = table.party, table.letter
    office.close()
    party.play(table.ann, "stake", on={"odd": 1})
    jobs.sweep("post")
    sue = substitute(party, table.ann)
    office.open()
    make_due("send-mail")
    assert sorted((letter.to, letter.about) for letter in office.collect()) == sorted(
        [(old.to, "message"), (sue.email, "briefing")]
    )
    receive(old.reply("stake even 3"))
    assert "no longer in this campaign" in office.collect()[0].text
    assert table.stakes == {"odd": 1}
    assert Client().get(old.decision).status_code == 410


def hand_to_mo(table, seat, **changes):
    return table.party.browser("gm").post(f"{table.party.url}seat-by-mail/", MO | {"mail-seat": seat} | changes)


def test_someone_who_only_uses_mail_takes_a_seat_and_plays_by_answering_the_briefing(table, office):
    assert hand_to_mo(table, table.ann).url == f"{table.party.url}manage/"
    letters = {letter.to: letter for letter in office.collect()}
    briefing = letters.pop("mo@example.org")
    assert [(to, letter.about) for to, letter in letters.items()] == [(table.letter.to, "message")]
    assert all(words in briefing.prose for words in ["Gwen has given you a seat", "no password", "You now play Ann"])
    assert "The GM handed the seat of Ann to Mo." in story(table.party, table.bob)
    receive(briefing.reply("stake even 3"))
    mo = table.party.people[table.ann] = seat_of(table.party, table.ann).person
    assert (table.stakes, mo.has_usable_password()) == ({"even": 3}, False)


def test_a_seat_is_not_mailed_to_a_rival_or_the_gm_and_a_refusal_leaves_no_account(table, office):
    people = Person.objects.count()
    for seat, email, why in [
        (table.ann, table.first[table.bob].to, "already has a seat"),
        (table.ann, table.party.gm.email, "secrets as its GM"),
        ("p9", "mo@example.org", "Choose a seat"),
        ("", "mo@example.org", "Choose a seat"),
    ]:
        page = hand_to_mo(table, seat, **{"mail-email": email})
        assert (page.status_code, why in page.text) == (422, True)
    assert (Person.objects.count(), office.collect()) == (people, [])
    assert seat_of(table.party, table.ann).person.name == "Ann"
