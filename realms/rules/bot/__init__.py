"""The bot, which plays a seat or an automated country from its view alone (CH7)."""
