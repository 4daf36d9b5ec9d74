from postal.content import Block, code, warning, words
from tabletop.commands import Problem


class Objection(Exception):
    """Why nothing in a reply is acted on, as its writer is told."""

    def __init__(self, title: str, *blocks: Block) -> None:
        super().__init__(title)
        self.title, self.blocks = title, list(blocks)
        self.details: dict[str, str] = {}  # For the refusal, in place of the answered letter's.


def mistakes(problems: list[Problem]) -> Objection:
    blocks = [words("Nothing in your letter was played. Mend this, and send all of it again.")]
    for problem in problems:
        blocks.append(warning(f"Line {problem.line}, “{problem.text}”: {problem.message}"))
        if problem.suggestion:
            blocks += [words("The nearest valid command is:"), code(problem.suggestion)]
    return Objection("there is a mistake", *blocks)
