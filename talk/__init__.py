"""Threads of talk. `talk.posting.post` is the one way to write in one, and `talk.readers` says who may read it."""
