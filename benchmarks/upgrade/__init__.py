"""Upgrades a real 1.0.0 server to this checkout, and plays on. See docs/testing.md."""
