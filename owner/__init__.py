"""The owner’s pages: people, reports, storage, health and settings. They show no campaign’s secrets."""
