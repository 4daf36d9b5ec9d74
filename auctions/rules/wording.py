from tabletop.wording import plus_or_minus

HEADINGS = {"attribute": "Attributes", "power": "Powers", "position": "Positions", "item": "Items"}


def effective_sum(amount: int, modifier: int) -> str:
    return f"{amount} {plus_or_minus(modifier)} = {amount + modifier}"


def stuff_words(points: int) -> str:
    return f"{abs(points)} {'Good' if points > 0 else 'Bad'} Stuff" if points else "Zero Stuff"
