import textwrap

import pytest

from postal.reading import read_message
from tabletop.commands import read_commands, write_command
from tabletop.offers import Move
from tests.postal.raw_mail import MARKED_LETTER, mail, quoted
from tests.tabletop.command_offers import CHRONICLE, OFFERS


@pytest.mark.parametrize("width", [66, 72, 78])
@pytest.mark.parametrize("letter", [MARKED_LETTER, quoted(MARKED_LETTER)], ids=["bare", "prefixed"])
def test_a_command_survives_the_post_though_its_prose_looks_like_quotes_and_signatures(width, letter):
    move = Move(verb="chronicle", args={"entry": "> Hold!\n--\nAnn\xa0said. " + "> -- " * 60 + "So."})
    body = f"Hello,\n\n{textwrap.fill(write_command(CHRONICLE, move), width)}\n\nSent from my iPhone\n\n{letter}"
    reading = read_commands(read_message(mail(body)).text, OFFERS)
    assert [command.move for command in reading.commands] == [move]
