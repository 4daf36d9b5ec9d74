"""What a member of any campaign can do besides move: keep notes, vote, resign and leave."""
