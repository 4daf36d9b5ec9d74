"""The map editor's pages. docs/gms/map-editor.md says how they are used."""
