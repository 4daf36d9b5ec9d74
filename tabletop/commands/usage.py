"""Plain-text help for an offer's command, to go in a letter."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletop.commands.chat import option_labels
from tabletop.commands.mending import illustration, mend_all
from tabletop.commands.names import Names, spelling, words_of
from tabletop.commands.writing import typed_name, write_command
from tabletop.errors import Illegal
from tabletop.fields import Allocation, Choice, Field, Flag, Group, Number, Point, Route, Rows, Subset, Text
from tabletop.offers import Move, Offer

LANGUAGE_HELP = """\
Start each command on a new line. Capitals and accents don't matter, and
you can shorten any name as long as only one thing fits. A long command
can go on over several lines. Put your own words in quotes. Add "final"
to a sealed order that you won't change. You can always send "help" or
"status". If any command is wrong, nothing in the letter is played."""

_WIDTH = 72
_MOST_CHOICES = 30


def example_command(offer: Offer) -> str:
    """A short command that the offer accepts, though it may be a poor move. Empty if it accepts none."""
    args = mend_all(offer.fields, {field.name: illustration(field) for field in offer.fields[:1]})
    try:
        return write_command(offer, Move(verb=offer.verb, args=args))
    except Illegal:
        return ""


def command_help(offer: Offer, in_full: bool = False) -> str:
    """A long list of choices is cut short, unless `in_full`."""
    lines = _wrapped(f"{offer.verb.replace('_', ' ')}: {offer.label}", 0) + _wrapped(offer.help, 1)
    lines += _fields_help(offer.fields, 1, in_full)
    if offer.fields and (example := example_command(offer)):
        lines += _wrapped(f"Example: {example}", 1)
    return "\n".join(lines)


def _wrapped(text: str, depth: int) -> list[str]:
    indent = "  " * depth
    return textwrap.wrap(text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "    ", break_on_hyphens=False)


def _fields_help(fields: Sequence[Field], depth: int, in_full: bool) -> Iterator[str]:
    names = Names((field.name, field.label) for field in fields)
    explained: list[tuple[Sequence[Field], str]] = []
    listed: list[tuple[list[str], str]] = []
    for field in fields:
        name = typed_name(names, field.name)
        optional = "" if field.required or isinstance(field, Flag) else ", optional"
        yield from _wrapped(f"{_titled(name, field.label)}{optional}: {_takes(field)}. {field.help}", depth)
        if isinstance(field, Group | Rows):
            twin = next((other for inner, other in explained if inner == field.fields), None)
            yield from (
                _wrapped(f"The same as for {twin}.", depth + 1)
                if twin
                else _fields_help(field.fields, depth + 1, in_full)
            )
            explained.append((field.fields, name))
        elif choices := _choices(field):
            twin = next((other for same, other in listed if same == choices and len(choices) > 4), None)
            yield from (
                _wrapped(f"The same as for {twin}.", depth + 1) if twin else _cut_list(choices, depth + 1, in_full)
            )
            listed.append((choices, name))


def _titled(name: str, label: str) -> str:
    return name if spelling(words_of(name)) == spelling(words_of(label)) else f"{name} ({label})"


def _count(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"


def _takes(field: Field) -> str:
    match field:
        case Number():
            return f"a number from {field.low} to {field.high}"
        case Choice():
            return "one of these"
        case Subset():
            return f"{_count(field.least, field.limit)} of these, with commas between" + ", in order" * field.ordered
        case Flag():
            return "write this word to say yes"
        case Allocation():
            return f"names, each with its amount, from {field.budget} {field.unit} in all"
        case Text():
            paragraphs = ", or paragraphs after a colon with “end” on a line below them" * field.prose
            return f"up to {field.longest:,} characters in quotes{paragraphs}"
        case Point():
            return f"a place as x/y, from 0/0 to {field.width:g}/{field.height:g}" + ", or a landmark" * bool(
                field.landmarks
            )
        case Route():
            return f"{_count(field.least, field.most)} stops with “then” between, each {_takes(field.stop)}"
        case Rows():
            return f"{_count(field.least, field.most)} of the following, one to a line or with semicolons between"
    return "its name, then these"


def _choices(field: Field) -> list[str]:
    if isinstance(field, Route):
        return _choices(field.stop)
    names = Names(option_labels(field))
    notes: dict[str, list[str]] = {key: [] for key in names.labels}
    if isinstance(field, Choice | Subset):
        notes = {option.key: [option.note] for option in field.options if not option.barred}
    elif isinstance(field, Allocation):
        notes = {
            share.key: [
                share.amounts(),
                f"now {share.held}" * bool(share.held),
                "compulsory" * share.required,
                share.note,
            ]
            for share in field.shares
        }
    return [
        ": ".join(filter(None, [_titled(typed_name(names, key), names.labels[key]), "; ".join(filter(None, note))]))
        for key, note in notes.items()
    ]


def _cut_list(choices: list[str], depth: int, in_full: bool) -> list[str]:
    shown = choices if in_full or len(choices) <= _MOST_CHOICES else choices[: _MOST_CHOICES - 10]
    rest = [f"and {len(choices) - len(shown)} more, which “help” lists"] * (len(shown) < len(choices))
    if any(": " in choice for choice in shown):
        return [line for choice in shown + rest for line in _wrapped(choice, depth)]
    return _wrapped(", ".join(shown + rest), depth)
