"""A sheet of bids that a GM collected elsewhere: reading it, judging it, and giving the result."""
