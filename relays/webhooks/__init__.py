"""Messages to Discord and Slack: public events for a campaign, and "your turn" for a player."""
