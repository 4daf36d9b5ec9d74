"""Search across a campaign’s talk, library and journal. `search.finding.find` answers for one reader."""
