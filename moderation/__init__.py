"""Keeping order in a campaign: muting a member, and reporting a post."""
