"""A GM's own world: keeping it, editing it, checking it, sharing it, and playing on it."""
