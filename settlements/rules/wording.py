from tabletop.wording import plus_or_minus


def plus(number: int, label: str) -> str:
    """A modifier inside a sum, as " − 1 outlaw", or nothing if it is 0."""
    return f" {plus_or_minus(number)} {label}" if number else ""
