"""The cast editor: forms and a spreadsheet, both made from a game's scenario model. docs/cast.md describes it."""
