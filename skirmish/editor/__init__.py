"""The table editor: its pages, and what its script is given. docs/table-editor.md explains it."""
