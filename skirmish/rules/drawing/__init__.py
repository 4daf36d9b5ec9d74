"""The table as a picture, at ten units to the inch."""
