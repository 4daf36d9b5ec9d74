"""Finding games and people: open games, substitutes, invitations by name, profiles, ratings and rematches."""
