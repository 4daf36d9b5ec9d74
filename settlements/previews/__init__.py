"""What an order would do, found by playing it on a copy of the realm as its form is filled in."""
