"""When things fall due, and what is done about people who don't come. See docs/players/clock.md."""

from campaigns.clock.controls import extend, follow_settings, go_on_if_able, pause, resume
from campaigns.clock.due import is_played_at_once, locks_at, locks_at_once, next_due, overdue, run_out
from campaigns.deadlines import in_groups, is_solo, set_deadline, start_turn

__all__ = [
    "extend", "follow_settings", "go_on_if_able", "in_groups", "is_played_at_once", "is_solo", "locks_at",
    "locks_at_once", "next_due", "overdue", "pause", "resume", "run_out", "set_deadline", "start_turn",
]  # fmt: skip
