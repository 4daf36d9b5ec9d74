"""The whole server in one file, whatever its database. See docs/hosts/backups.md."""
