"""The table editor: its pages, and what its script is given. docs/gms/table-editor.md explains it."""
