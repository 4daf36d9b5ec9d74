"""Both sides, played from a view alone."""
