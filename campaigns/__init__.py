"""Campaigns, seats, moves, the journal and the clock. Nothing here names a game."""
