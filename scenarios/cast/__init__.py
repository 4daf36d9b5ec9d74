"""The cast editor: forms and a spreadsheet, both made from a game's scenario model. docs/gms/cast.md describes it."""
