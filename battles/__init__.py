"""A campaign's battles: the fixtures, and the campaigns in which they are fought. See docs/gms/battles.md."""
