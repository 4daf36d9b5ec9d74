"""What this app adds to pages that others own."""

import secrets
from typing import Any

from django.template import Context

from members import notes, votes


def notes_box(page: Context) -> dict[str, Any]:
    """A pushed page has no request. It keeps the box that it has, so a move never reads anyone's notes."""
    if page.get("request") is None or page.get("play_page"):
        return {}
    return {"note": page.get("note") or notes.note_of(page["visit"]), "form_key": secrets.token_hex(8)}


def open_vote(page: Context) -> dict[str, Any] | None:
    visit = page["visit"].own
    vote, may_vote = votes.open_vote(visit.campaign), votes.has_a_vote(visit.seat)
    if vote is None:
        return {"vote": None, "may_resume": True} if may_vote and not votes.why_not(visit.campaign, "resume") else None
    return {
        "vote": vote,
        "may_vote": may_vote,
        "own_ballot": vote.ballots.get(visit.seat.key) if visit.seat else None,
        "ayes": [seat.key for seat in vote.side(visit.seats, True)],
        "noes": [seat.key for seat in vote.side(visit.seats, False)],
        "needed": vote.needed(visit.seats),
    }


def motions(page: Context) -> dict[str, Any]:
    visit = page["visit"]
    possible = [
        motion for motion in votes.MOTIONS if votes.has_a_vote(visit.seat) and not votes.why_not(visit.campaign, motion)
    ]
    return {
        "motions": [(motion, votes.EFFECTS[motion]) for motion in possible],
        "vote": votes.open_vote(visit.campaign),
        "alone": [seat for seat in visit.seats if votes.has_a_vote(seat) and not seat.away] in ([], [visit.seat]),
    }
