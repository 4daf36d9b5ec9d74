"""The check that every game's offers must pass: a legal move, written as a command, reads back as itself."""

import textwrap
from random import Random

from tabletop.commands import command_help, read_commands, write_command
from tabletop.errors import Illegal


def assert_round_trip(offer, move, offers=()):
    """`offers` are all that the seat has just then, so that one verb can't be mistaken for another."""
    offers = [offer, *(other for other in offers if other is not offer)]
    move = offer.clean(move)
    command = write_command(offer, move, offers)
    assert "\n" not in command
    letters = {
        command,
        textwrap.fill(command, 72),
        textwrap.fill(command, 72, break_long_words=False, break_on_hyphens=False).replace("\n", "\r\n"),
    }
    for letter in letters:
        reading = read_commands(letter, offers)
        assert not reading.problems, f"{letter}\n{reading.problems[0]}"
        assert [(found.offer, found.move) for found in reading.commands] == [(offer, move)], letter


def assert_offers_round_trip(offers, seed=0, samples=4):
    """Tries sampled moves of each offer, and its help. Gives the number of moves tried."""
    rng, tried = Random(seed), 0
    for offer in offers:
        assert command_help(offer)
        for number in range(samples):
            move = offer.sample(rng, zeal=(1, 0.5, 1, 0)[number % 4])
            move.final = rng.random() < 0.3
            try:
                offer.clean(move)
            except Illegal:
                continue
            assert_round_trip(offer, move, offers)
            tried += 1
    return tried
