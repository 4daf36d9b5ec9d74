"""What every game is built from. Nothing here knows Django. Each group imports only from those below it.

Mail commands   commands/
Pictures        drawing/
Files           table_import/, spreadsheets, text_files, csv_out, scenario_files
Typed dice      notation/
Trying a game   selfplay, testing, typed_options
Optional parts  cards, roll_tables, odds, sums, hexes, maps, mapmaking, sites, names, editable, table_types, wording,
                scenario_maps
The engine      All the rest. `game` runs a game, and `rules` says what a game must provide.
"""
