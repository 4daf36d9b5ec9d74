"""Play by post: letters out, replies in."""
