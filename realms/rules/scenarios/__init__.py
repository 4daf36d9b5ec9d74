"""A GM's own world: its model, what is made up for it, its check, and the world that is laid out from it (CH10)."""
