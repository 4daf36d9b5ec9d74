"""Small pieces of English for the journal, forms and pages. A minus sign is always a real one."""

from collections.abc import Iterable


def listed(things: Iterable[str]) -> str:
    """Such as "Ann, Bob and Cy". It is empty for no things, so that `or "nobody"` can follow."""
    *most, last = list(things) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def ordinal(rank: float) -> str:
    """A rank between two others stays a plain number: 2.5."""
    if rank != int(rank):
        return f"{rank:g}"
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(int(rank) % 10, "th")
    return f"{int(rank)}{suffix}"


def signed(number: int) -> str:
    """+2, −1 or 0."""
    return always_signed(number) if number else "0"


def always_signed(number: int) -> str:
    """+2, −1 or +0."""
    return f"{number:+}".replace("-", "−")


def plus_or_minus(number: int) -> str:
    """A term inside a sum: "+ 2" or "− 1"."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"
