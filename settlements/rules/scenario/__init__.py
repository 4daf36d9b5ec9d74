"""A GM’s own world: its model, filling in what was left alone, checking it, and starting a game from it."""
