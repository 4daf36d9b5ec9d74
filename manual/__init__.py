"""The players' and GMs' pages of the manual, served from the same files that are read in the repository."""
