"""Moves as lines of text, for play by post. The whole language comes from the offers; see docs/players/commands.md."""

from tabletop.commands.letters import LONGEST_LETTER, MOST_COMMANDS, read_commands
from tabletop.commands.results import Command, Problem, Reading
from tabletop.commands.usage import LANGUAGE_HELP, command_help, example_command
from tabletop.commands.writing import write_command

__all__ = [
    "LANGUAGE_HELP", "LONGEST_LETTER", "MOST_COMMANDS", "Command", "Problem", "Reading", "command_help",
    "example_command", "read_commands", "write_command",
]  # fmt: skip
