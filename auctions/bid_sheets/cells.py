"""What one cell says, in the ways that people write it."""

import re
import unicodedata

from auctions.rules.catalogue import Catalogue, Lot, slug
from tabletop.fields.base import quoted

NOTHING = re.compile(r"[-–—−_.:\s]*|n/?a|none|null|nil|no|no bid|pass", re.IGNORECASE)
FILLER = {"the", "bid", "bids", "pt", "pts", "point", "points", "initial"}
AMOUNT = re.compile(
    r"\+?([0-9]{1,9}|[0-9]{1,3}(?:[ ,.'][0-9]{3}){1,2})(?:[.,]0{1,2}|[.,]0{4,}|\.)?\s*(?:p|pts?|points?)?\.?"
)


def is_empty(cell: str) -> bool:
    return bool(NOTHING.fullmatch(cell))


def amount_in(cell: str) -> int:
    """0 is no bid. Raises ValueError with words for the user."""
    text = unicodedata.normalize("NFKC", cell).casefold().removeprefix("'")
    text = text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text
    if is_empty(text):
        return 0
    text = _without_exponent(text)
    if re.match(r"[1-9][0-9]{0,2}[.,]000(?![0-9.,])", text):
        raise ValueError(f"{quoted(cell)} could be thousands or decimals. Write the number in plain digits.")
    if found := AMOUNT.fullmatch(text):
        return int(re.sub(r"\D", "", found[1]))
    if text.startswith("="):
        raise ValueError(f"{quoted(cell)} is a formula with no saved result. Type the number instead.")
    raise ValueError(f"{quoted(cell)} is not a bid. A bid is a whole number of points, or an empty cell.")


def _without_exponent(text: str) -> str:
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?0?[0-9]", text):
        return f"{float(text.replace(',', '.')):.12g}"
    return text


def name_key(cell: str) -> str:
    """The same for one player's rows, however the name was typed in each."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")


def round_in(cell: str) -> int:
    words = slug(re.sub(r"[.,]0+$", "", _without_exponent(cell[:40])))
    if words in ("", "initial", "initial-bids", "first"):
        return 1
    found = re.fullmatch(r"(?:round|rnd|rd|r)?-?([0-9]{1,2})(?:st|nd|rd|th)?(?:-round)?", words)
    if not found or not int(found[1]) or cell.startswith("-"):
        raise ValueError(f"{quoted(cell)} is not a round. Round 1 is the initial bids, and raises are 2 to 99.")
    return int(found[1])


def heading_key(cell: str) -> str:
    """The same for "Trump Decks", "trump_deck" and "Trump deck bid (pts)"."""
    words = slug(re.sub(r"[(\[][^)\]]{0,40}[)\]]", "", cell[:200])).split("-")
    return "".join(word.removesuffix("s") for word in words if word not in FILLER)


def spellings(catalogue: Catalogue) -> dict[str, Lot]:
    return {heading_key(name): lot for lot in catalogue.lots for name in (*lot.aliases, lot.name, lot.key)}
