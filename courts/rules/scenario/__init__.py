"""A GM's own court (FH10): its model, what is made up for it, its check, and the first state."""
