"""Dice as people write them, and the tables that a GM rolls them on. docs/players/dice.md has the forms."""
