"""The Regalia Raid: a miniatures skirmish on a measured table."""
