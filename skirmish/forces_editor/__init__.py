"""The editor's pages for all that isn't drawn on the table: forces, objectives and special rules."""
