"""Civilized Campaigns: countries, trade, scholars and diplomacy."""
