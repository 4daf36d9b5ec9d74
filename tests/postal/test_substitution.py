from django.test import Client

from campaigns import jobs
from postal.replies import receive
from tests.clock.scenes import substitute
from tests.postal.post_office import make_due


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
