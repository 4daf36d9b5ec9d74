"""Other people's roll tables, read as written. docs/gms/roll-tables.md has the forms."""

from tabletop.table_import.reading import read_pasted_tables, read_tables
from tabletop.table_import.tables import ImportedRow, ImportedTable

__all__ = ["ImportedRow", "ImportedTable", "read_pasted_tables", "read_tables"]
