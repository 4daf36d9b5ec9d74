from collections.abc import Iterable

HEADINGS = {"attribute": "Attributes", "power": "Powers", "position": "Positions", "item": "Items"}


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def ordinal(rank: float) -> str:
    if rank != int(rank):
        return f"{rank:g}"
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(int(rank) % 10, "th")
    return f"{int(rank)}{suffix}"


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def effective_sum(amount: int, modifier: int) -> str:
    return f"{amount} {'−' if modifier < 0 else '+'} {abs(modifier)} = {amount + modifier}"


def stuff_words(points: int) -> str:
    return f"{abs(points)} {'Good' if points > 0 else 'Bad'} Stuff" if points else "Zero Stuff"
