"""A finished campaign as a book, in one HTML file that needs nothing else."""
