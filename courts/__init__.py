"""Fandonia: nobles scheme for offices and the throne."""
