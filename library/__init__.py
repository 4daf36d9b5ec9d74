"""A campaign's own pages: its setting, handouts, NPCs and gazette."""
