"""Blood Royale: dynasties that grow settlements on a hex map."""
